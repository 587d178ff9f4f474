// A tournament's pages: the clock, the big screen's turning lists and printing.

import { showTimeLeft } from "./clock.js";
import { gettext } from "./phrases.js";

const TURN_MS = 10_000;

const endings = new WeakMap();

function showClock(clock) {
  if (!endings.has(clock)) endings.set(clock, Date.now() + Date.parse(clock.dateTime) - Date.parse(clock.dataset.now));
  showTimeLeft(clock, endings.get(clock), gettext("Time is up"));
}

/** The page shown depends only on the time, so it holds when new results replace the list. */
function turn(list) {
  const step = 0.85 * list.clientHeight;
  const pages = 1 + Math.ceil((list.scrollHeight - list.clientHeight) / step);
  list.scrollTop = (Math.floor(Date.now() / TURN_MS) % pages) * step;
}

// Somebody who scrolls a list by hand gets a while to read it, and then it turns again.
let readingUntil = 0;
for (const byHand of ["wheel", "touchmove", "keydown"]) {
  addEventListener(byHand, () => (readingUntil = Date.now() + 2 * TURN_MS), { passive: true });
}

function tick() {
  document.querySelectorAll(".clock").forEach(showClock);
  if (Date.now() > readingUntil) document.querySelectorAll(".turning").forEach(turn);
}

tick();
setInterval(tick, 250);

// A bracket that is wider than the page starts with its latest round in sight.
const latest = Array.from(document.querySelectorAll(".bracket .published")).pop();
if (latest) {
  const bracket = latest.parentElement;
  bracket.scrollLeft = latest.getBoundingClientRect().right - bracket.getBoundingClientRect().right;
}

const SCROLLING = ".turning, .bracket";
let scrolled = [];
addEventListener("htmx:beforeSwap", () => {
  scrolled = Array.from(document.querySelectorAll(SCROLLING), (list) => [list.scrollLeft, list.scrollTop]);
});
addEventListener("htmx:afterSwap", () => {
  document.querySelectorAll(SCROLLING).forEach((list, index) => {
    [list.scrollLeft, list.scrollTop] = scrolled[index] ?? [0, 0];
  });
  tick();
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());
