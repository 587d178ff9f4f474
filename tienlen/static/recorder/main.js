import { showTimeLeft } from "../clock.js";
import { byId } from "../dom.js";
import { pocket } from "../home.js";
import { lastOf } from "../lists.js";
import { fill, gettext } from "../phrases.js";
import { ignoreDoubleTaps } from "./double-taps.js";
import { earlierDialog } from "./earlier.js";
import { keepForNoNetwork } from "./keep.js";
import { numbersPanel } from "./numbers.js";
import { offersPanel } from "./offers.js";
import { Outbox } from "./outbox.js";
import { overviewPanel } from "./overview.js";
import { playsPanel } from "./plays.js";
import { questionsPanel } from "./questions.js";
import { isUndo, standing } from "./queue.js";
import { resultPanel } from "./result.js";
import { gameName, sentence } from "./sentences.js";
import { hideToast, toast } from "./toast.js";
import { nextGameTap, unknownsPanel } from "./unknowns.js";
import { waitingDialog } from "./waiting.js";

const WAYS = ["result", "numbers", "plays"];
const LINKS = { online: gettext("Saved"), offline: pocket ? gettext("Starting…") : gettext("Offline"), denied: gettext("Stopped") };
const UNSENT = pocket ? gettext("{count} waiting") : gettext("{count} unsent");
const UNDO_LATER = pocket ? gettext("To undo any more, wait until the taps are counted.") : gettext("To undo any more needs the network.");

const main = byId("recorder");
const outbox = new Outbox(main.dataset.log);
const tabs = makeTabs();
const unknowns = unknownsPanel(outbox);
const plays = playsPanel(outbox, endGame);
const halves = { result: resultPanel(outbox), numbers: numbersPanel(outbox), questions: questionsPanel(outbox, tabs), plays };
const earlier = earlierDialog(outbox);
const panels = [
  plays.draw,
  halves.result.draw,
  halves.numbers.draw,
  offersPanel(outbox, halves.questions.begin, () => tabs.show("more")),
  overviewPanel(outbox, tabs, halves.questions.begin),
  waitingDialog(outbox, { show: tabs.show, pick: plays.pick, showPlays: earlier.open }),
  earlier.draw,
  drawFrame,
  drawClock,
];

function makeTabs() {
  const keys = [...byId("tabs").children];
  let home = null;
  let game = null;
  /** The game that was next when the pad gave way to the sheet. */
  let afterPlays = null;

  function select(tab) {
    main.dataset.tab = tab;
    if (WAYS.includes(tab)) home = tab;
    if (home !== "result") afterPlays = null;
    for (const key of keys) key.setAttribute("aria-pressed", key.dataset.tab === tab);
  }

  function show(tab) {
    select(tab);
    draw();
  }

  /** A phone that joins in mid-game opens on the cards, and one whose game has ended on its result. */
  function follow(table) {
    const { state, queue } = outbox;
    if (!home) select(table.played || (table.described && state.under_way) ? "plays" : "result");
    // A result's game was left behind at the tap, so its answer must not take the cards away.
    const ended = (game && table.game > game && !queue.length) || (state.done && !state.under_way);
    if (ended && main.dataset.tab === "plays") {
      select("result");
      afterPlays = table.game;
    }
    if (afterPlays && table.game && table.game !== afterPlays) {
      const reopened = table.game < afterPlays;
      afterPlays = null;
      if (reopened && main.dataset.tab === "result") select("plays");
    }
    byId("play-on").hidden = !afterPlays || state.done;
    if (afterPlays) byId("play-on").textContent = fill(gettext("Record game {game} play by play"), { game: afterPlays });
    if (state.done && main.dataset.tab === "numbers") select("result");
    game = table.game;
  }

  for (const key of keys) key.onclick = () => show(key.dataset.tab);
  byId("play-on").onclick = () => show("plays");
  return { show, follow, back: () => show(home) };
}

/** With no network, only a result tells the phone who gives what in the next game. */
function endGame() {
  const { state, table } = outbox;
  if (!state.handover.some((duty) => duty.cards)) return outbox.add(nextGameTap(table.game && table.game + 1));
  unknowns.keepGame();
  tabs.show("result");
}

function drawFrame(table) {
  const { state, queue, mending } = outbox;
  const { tab } = main.dataset;
  byId("title").textContent = state.done && !mending ? gettext("Finished") : gameName(table.game);
  byId("undo").disabled = !state.undo && !state.no_undo && !queue.length && !halves[tab]?.begun();
  // A table that is done can still add a chop to its last game, or undo it.
  main.classList.toggle("done", Boolean(state.done));
  byId("tabs").querySelector("[data-tab=plays]").hidden = state.done && !state.under_way;
  byId("tabs").querySelector("[data-tab=numbers]").hidden = state.done;
  const mayAsk = WAYS.includes(tab) && !(tab === "result" && halves.result.showsEntered());
  main.classList.toggle("asking", mayAsk && unknowns.draw(table, tab));
}

function drawClock() {
  const endsAt = outbox.state?.endsAt;
  byId("clock").hidden = !endsAt;
  if (endsAt) showTimeLeft(byId("clock"), endsAt, gettext("Last game"));
}

function whyDenied() {
  if (pocket) return gettext("This evening is no longer on this phone.");
  if (outbox.denial === "set_aside") return gettext("This session has been set aside. An organiser can bring it back.");
  return location.pathname.startsWith("/t/")
    ? gettext("This table’s code has been replaced or withdrawn. Scan the new one with this phone.")
    : gettext("This phone has been signed out, or its code replaced. Sign in, or scan the table’s new code.");
}

function whyStopped() {
  const { link, state, queue, survivesReload } = outbox;
  if (link === "denied") return queue.length && !pocket ? `${whyDenied()} ${gettext("Unsent taps are kept, and go in then.")}` : whyDenied();
  if (state?.closed && !state.done) return gettext("This session is closed. An organiser can reopen it.");
  return !survivesReload && outbox.unsure ? gettext("This browser stores nothing. Keep this page open until the taps are sent.") : "";
}

function draw() {
  const { state, queue, link, held } = outbox;
  Object.assign(byId("stopped"), { hidden: !whyStopped(), textContent: whyStopped() });
  byId("sync").textContent = queue.length ? fill(UNSENT, { count: queue.length }) : LINKS[link];
  byId("sync").className = link === "online" && !held ? "" : "behind";
  if (!state) return;
  const { table } = outbox;
  tabs.follow(table);
  for (const panel of panels) panel(table);
}

function undo() {
  const { state, queue, table, unsure, mending } = outbox;
  const half = halves[main.dataset.tab];
  if (half?.begun()) {
    half.undo();
    return draw();
  }
  if (mending) return outbox.mendAt(null);
  const last = lastOf(standing(queue));
  const isWaiting = last && !isUndo(last);
  if (!queue.length && state.no_undo) return toast(state.no_undo);
  // The server has said what one undo would take back, and no more.
  if (unsure && !isWaiting && (table.undone || !state.undo)) return toast(UNDO_LATER);
  const what = isWaiting ? sentence(last) : !table.undone && state.undo;
  const game = isWaiting ? last.game : !table.undone && state.game - (state.ended ? 1 : 0);
  const said = what && !isWaiting ? `${gettext("Undone:")} ${what}` : gettext("The tap before is undone.");
  outbox.add({ kind: "undo", line: "undo", game: game || null, said });
  if (what) toast(`${gettext("Undone:")} `, what);
}

byId("undo").onclick = undo;

byId("typing").onsubmit = (event) => {
  event.preventDefault();
  const line = byId("typed").value.trim();
  if (!line || !outbox.state) return;
  byId("typed").value = "";
  hideToast();
  if (isUndo({ line })) undo();
  else outbox.add({ line });
};

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || document.querySelector(".veil:not([hidden])") || event.target.closest("input")) return;
  const pressesButton = [" ", "Enter"].includes(event.key) && event.target.closest("button, a") && event.target.dataset.tab !== "numbers";
  if (main.dataset.tab === "numbers" && !pressesButton && halves.numbers.keyboard(event.key)) event.preventDefault();
  else if (event.key.length === 1 && event.key !== " ") byId("typed").focus();
});

outbox.addEventListener("change", draw);
// A typed line names no game, and may have gone to the one before that in the heading.
outbox.addEventListener("added", () => toast(fill(gettext("Added to game {game}."), { game: outbox.state.finished })));
outbox.addEventListener("news", ({ detail }) => toast(fill(gettext("Recorded elsewhere: {what}"), { what: detail.join(" ") })));

ignoreDoubleTaps();
document.addEventListener("click", hideToast, { capture: true });
if (matchMedia("(pointer: fine)").matches) byId("typed").focus();
draw();
setInterval(drawClock, 1000);
outbox.run();
byId("starting").remove();
if (!pocket) keepForNoNetwork(outbox);
