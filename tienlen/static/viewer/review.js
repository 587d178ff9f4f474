// Draws what the review says of the game, and waits for one that is still to come.

import { button, byId, element, redraw } from "../dom.js";
import { fill, gettext } from "../phrases.js";
import { signed } from "./figures.js";
import { readAgain } from "./follow.js";

/** By the review's state. The worker comes to a game by itself, so one that nobody asked for is awaited too. */
const POLL_MS = { working: 1000, possible: 5000 };
/** A review may wait for hours, while a hall is playing. */
const SLOWEST_POLL_MS = 30_000;
const NONE = { summary: [], ending: [], slips: [], marks: [], players: [] };

let poll;

const paragraphs = (texts) => texts.map((text) => element("p", {}, text));

/** `goTo` is called with a step, `take` with a detour's kind and step, and `renew` with the game once its review moves on. */
export function drawReview(game, { goTo, take, renew }) {
  const { state, ending, slips, marks, players, ask, can_ask } = game.review ?? NONE;
  byId("review").hidden = !state;
  drawProgress(game.review ?? NONE);
  redraw(byId("marks"), [game.number, marks], () =>
    marks.map((mark) => {
      const tryIt = button(gettext("Try it yourself"), () => take("try", mark.step));
      return element("li", {}, button(fill(gettext("Step {step}: {mark}"), mark), () => goTo(mark.step)), tryIt);
    }),
  );
  byId("splits").hidden = !players.length;
  redraw(byId("split-rows"), players, () => players.map(splitRow));
  byId("ending").hidden = !ending.length;
  redraw(byId("ending-summary"), ending, () => paragraphs(ending));
  redraw(byId("slips"), [game.number, slips], () =>
    slips.map((slip) => element("li", {}, button(fill(gettext("Step {step}: {mark} {cost}"), slip), () => goTo(slip.step)))),
  );
  if (byId("ask")) Object.assign(byId("ask"), { action: ask, hidden: !can_ask });
  clearTimeout(poll);
  poll = null;
  if (state in POLL_MS) wait(game, renew, POLL_MS[state]);
}

function drawProgress({ state, summary, ending, percent }) {
  const own = summary.filter((text) => !ending.includes(text));
  redraw(byId("review-summary"), own, () => paragraphs(own));
  Object.assign(byId("review-progress"), { hidden: state !== "working", value: percent ?? 0 });
}

function splitRow({ name, deal, play, result }) {
  const cell = (figure) => element("td", { className: `number ${figure > 0 ? "won" : figure < 0 ? "lost" : ""}` }, signed(figure));
  return element("tr", {}, element("th", { scope: "row" }, name), ...[deal, play, result].map(cell));
}

function wait(game, renew, pause) {
  const mine = setTimeout(async () => {
    const now = await readAgain(game);
    if (poll !== mine) return;
    if (now && now.review.state !== game.review.state) return renew(now);
    if (now) drawProgress(now.review);
    wait(game, renew, now?.review.percent ? POLL_MS.working : Math.min(1.2 * pause, SLOWEST_POLL_MS));
  }, pause);
  poll = mine;
}
