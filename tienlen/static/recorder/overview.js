// The banner and the score sheet. Whatever the waiting taps have outdated is hidden, or says so.

import { byId, element, redraw } from "../dom.js";
import { pocket } from "../home.js";
import { fill, gettext } from "../phrases.js";
import { notePlace } from "../sheet.js";
import { LATECOMER } from "./latecomer.js";
import { toast } from "./toast.js";

/** On the site taps wait for the network, and in the pocket app for its engine to start. */
const WAITING = {
  plays: pocket ? gettext("The plays will be checked in a moment.") : gettext("The plays are checked when they are sent."),
  dealer: pocket ? gettext("Who deals and leads will show in a moment.") : gettext("Who deals and leads will show when the taps are sent."),
  totals: pocket ? gettext("{count} waiting, and not in the totals") : gettext("{count} unsent, and not in the totals"),
};

export function overviewPanel(outbox, tabs, ask) {
  let finished = null;

  byId("to-correct").onclick = () => {
    tabs.back();
    if (byId("recorder").dataset.tab === "plays") tabs.show("result");
    toast(gettext("Tap the game on the sheet, and then Correct."));
  };

  byId("recorder").addEventListener("click", (event) => {
    const link = event.target.closest("a");
    const canLeave = pocket || outbox.link === "online";
    // On their own page, the seats would change before the games that wait.
    const seatsWait = link?.id === "to-seats" && (!canLeave || outbox.queue.length > 0);
    if (!link || (canLeave && !seatsWait)) return;
    event.preventDefault();
    if (!seatsWait) toast(gettext("That needs the network. Go on tapping, and do it when the taps have been sent."));
    else askLatecomer(outbox.table);
  });

  // The sheet has no height while another tab is showing.
  new ResizeObserver(measureTotals).observe(byId("sheet-box"));

  function askLatecomer({ seats, taps, extras, described }) {
    const begun = taps.some((tap) => tap.kind !== "next") || extras.noted.length > 0 || (described && outbox.state.under_way);
    if (begun) toast(gettext("Seats can change once this game has its result."));
    else if (seats) ask(LATECOMER, false);
    else tabs.back();
  }

  function drawBanner(table) {
    const { state, unsure } = outbox;
    const outdated = !table.described || (unsure && (table.undone > 0 || table.played || table.swaps.length < state.swaps.length));
    // The server's templates made this HTML, and escaped every name in it.
    if (!outdated) return redraw(byId("summary"), state.summary, () => element("div", { innerHTML: state.summary }).children);
    const given = table.duties.filter((duty) => duty.count && !table.swaps.includes(duty));
    const duties = table.played ? [] : table.duties.filter((duty) => !given.includes(duty)).map((duty) => duty.prompt);
    const unknown = table.played ? WAITING.plays : WAITING.dealer;
    redraw(byId("summary"), [duties, unknown], () => {
      const list = element("ol", { className: "duties" }, ...duties.map((text) => element("li", {}, text)));
      return [element("div", { className: "felt" }, duties.length ? list : element("p", {}, unknown))];
    });
  }

  function drawSheet() {
    const { sheet, state } = outbox;
    const box = byId("sheet-box");
    if (box.shown === sheet?.tag) return;
    box.shown = sheet?.tag;
    const restore = notePlace();
    box.innerHTML = sheet?.html ?? "";
    restore();
    for (const link of box.querySelectorAll("a[href*='/correct/']")) link.search = "from=recorder";
    // The next dealer and the latest game are at the top.
    if (state.finished !== finished) byId("overview").scrollTop = 0;
    finished = state.finished;
  }

  function measureTotals() {
    const height = byId("sheet-box").querySelector("thead")?.offsetHeight;
    if (height) byId("overview").style.setProperty("--totals", `${height}px`);
  }

  function whyOld() {
    const { state, queue, link, held, mending } = outbox;
    if (queue.length && (link !== "online" || held || mending)) {
      return fill(WAITING.totals, { count: queue.length });
    }
    if (link === "online" || pocket) return "";
    return state.finished ? fill(gettext("The totals are as last heard, after game {game}."), { game: state.finished }) : "";
  }

  return function draw(table) {
    const { queue, sheet } = outbox;
    drawBanner(table);
    const noted = table.extras.noted.map((note) => note.said);
    byId("noted").hidden = !noted.length;
    byId("overview").classList.toggle("begun", noted.length > 0);
    redraw(byId("noted"), noted, () => noted.map((text) => element("li", {}, text)));
    drawSheet();
    const old = whyOld();
    Object.assign(byId("unsent"), { textContent: old, hidden: !old, disabled: !queue.length });
    byId("sheet-box").classList.toggle("outdated", Boolean(old) && queue.length > 0);
    for (const link of byId("pages").querySelectorAll("[data-may]")) link.hidden = !sheet?.may[link.dataset.may];
  };
}
