import { showTimeLeft } from "../clock.js";
import { byId, element, redraw } from "../dom.js";
import { lastOf } from "../lists.js";
import { fill, gettext } from "../phrases.js";
import { heldDialog } from "./held.js";
import { cachePage, keepPage } from "./keep.js";
import { offersPanel } from "./offers.js";
import { Outbox } from "./outbox.js";
import { playsPanel } from "./plays.js";
import { resultPanel } from "./result.js";
import { standing } from "./unsent.js";

const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PX = 24;
const TOAST_MS = 4000;
const WHY_STOPPED = {
  closed: gettext("This session is closed. An organiser can reopen it."),
  denied: gettext("This phone may no longer record here. Scan the table’s new code, or sign in. Unsent taps are kept."),
};

const main = byId("recorder");
const outbox = new Outbox(main.dataset.log);
const tabs = makeTabs();
const result = resultPanel(outbox);
const panels = [tabs.open, drawFrame, drawClock, playsPanel(outbox), result.draw, offersPanel(outbox, tabs), heldDialog(outbox)];
let finished = outbox.state?.finished;

function makeTabs() {
  const keys = [...byId("tabs").children];
  let home = null;

  function show(tab) {
    main.dataset.tab = tab;
    if (tab === "result" || tab === "plays") home = tab;
    for (const key of keys) key.setAttribute("aria-pressed", key.dataset.tab === tab);
  }

  /** A phone that joins in mid-game opens on the cards. */
  function open() {
    const { state, queue } = outbox;
    if (!home) show(state.under_way || queue.some((tap) => tap.cards) ? "plays" : "result");
  }

  for (const key of keys) key.onclick = () => show(key.dataset.tab);
  return { show, open, back: () => show(home) };
}

function toast(text) {
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS);
}

function drawFrame() {
  const { state, queue, link, unsure } = outbox;
  const sync = byId("sync");
  byId("title").textContent = state.title;
  byId("undo").disabled = !state.undo && !state.no_undo && !queue.length;
  const idle = link === "online" ? gettext("Saved") : gettext("Offline");
  sync.textContent = queue.length ? fill(gettext("{count} unsent"), { count: queue.length }) : idle;
  sync.className = link === "online" ? "" : "behind";
  byId("unsent").hidden = !unsure;
  byId("unsent").lastElementChild.replaceChildren(...queue.map((tap) => element("li", {}, tap.line)));
  // The server's templates made this HTML, and escaped every name in it.
  redraw(byId("summary"), state.summary, () => element("div", { innerHTML: state.summary }).children);
  // A table that is done can still add a chop to its last game, or undo it.
  byId("result").classList.toggle("quick-only", Boolean(state.done));
  byId("tabs").querySelector("[data-tab=plays]").hidden = state.done && !state.under_way;
  if (state.done && !state.under_way && main.dataset.tab === "plays") tabs.show("result");
  if (state.finished > finished && main.dataset.tab === "plays" && !queue.length) tabs.show("result");
  finished = state.finished;
}

function drawClock() {
  const endsAt = outbox.state?.endsAt;
  byId("clock").hidden = !endsAt;
  if (endsAt) showTimeLeft(byId("clock"), endsAt, gettext("Last game"));
}

function draw() {
  const why = outbox.link === "denied" ? "denied" : outbox.state?.closed && !outbox.state.done && "closed";
  Object.assign(byId("stopped"), { hidden: !why, textContent: WHY_STOPPED[why] ?? "" });
  if (outbox.state) for (const panel of panels) panel();
}

/** A second tap on one spot is dropped, even if another button has moved under the finger. */
function ignoreDoubleTaps() {
  let last = { timeStamp: -Infinity };
  addEventListener(
    "click",
    (event) => {
      if (!event.detail || event.target.closest(".pad, input")) {
        last = { timeStamp: -Infinity };
        return;
      }
      const near = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP_PX;
      if (near && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        last = event;
      }
    },
    { capture: true },
  );
}

byId("undo").onclick = () => {
  if (!outbox.queue.length && outbox.state.no_undo) return toast(outbox.state.no_undo);
  const what = outbox.queue.length ? lastOf(standing(outbox))?.line : outbox.state.undo;
  outbox.add({ line: "undo" });
  if (what) toast(fill(gettext("Undone: {what}"), { what }));
};

byId("typing").onsubmit = (event) => {
  event.preventDefault();
  const line = byId("typed").value.trim();
  if (!line || !outbox.state) return;
  byId("typed").value = "";
  outbox.add({ line });
};

addEventListener("keydown", (event) => {
  const letter = event.key.length === 1 && event.key !== " " && !event.ctrlKey && !event.metaKey;
  if (letter && byId("held").hidden && !event.target.closest("input")) byId("typed").focus();
});

outbox.addEventListener("change", draw);
outbox.addEventListener("news", ({ detail }) => {
  result.startAgain();
  toast(fill(gettext("Recorded elsewhere: {what}"), { what: detail.join(" ") }));
});

ignoreDoubleTaps();
if (matchMedia("(pointer: fine)").matches) byId("typed").focus();
draw();
setInterval(drawClock, 1000);
outbox.run();
byId("starting").remove();
// Recording works without these, so a browser that refuses is not worth a message.
outbox.addEventListener("polled", () => cachePage().catch(() => {}), { once: true });
if (isSecureContext) addEventListener("load", () => keepPage().catch(() => {}));
