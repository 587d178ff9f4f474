// Draws what the review says of the game, and waits for one that is under way.

import { button, byId, element, redraw } from "../dom.js";
import { carry } from "../home.js";
import { fill, gettext } from "../phrases.js";
import { signed } from "./figures.js";

const POLL_MS = 1000;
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
  if (state === "working") wait(game, renew, POLL_MS);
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
    const now = await carry(game.source).then((response) => response.json()).catch(() => game);
    if (poll !== mine) return;
    if (now.review.state !== "working") return renew(now);
    drawProgress(now.review);
    wait(game, renew, now.review.percent ? POLL_MS : Math.min(1.2 * pause, SLOWEST_POLL_MS));
  }, pause);
  poll = mine;
}
