// Draws the review of the ending, and waits for one that is under way.

import { button, byId, element, redraw } from "../dom.js";
import { carry } from "../home.js";
import { fill, gettext } from "../phrases.js";

const POLL_MS = 1000;

let poll;

/** `goTo` is called with a slip that was chosen, and `renew` with the game once its review moves on. */
export function drawReview(game, goTo, renew) {
  const { state, summary, slips, ask } = game.review ?? { summary: [], slips: [] };
  byId("review").hidden = !state;
  redraw(byId("review-summary"), summary, () => summary.map((text) => element("p", {}, text)));
  redraw(byId("slips"), [game.number, slips], () =>
    slips.map((slip) => element("li", {}, button(fill(gettext("Step {step}: {mark} {cost}"), slip), () => goTo(slip)))),
  );
  byId("slips").hidden = !slips.length;
  byId("hindsight").hidden = state !== "done";
  if (byId("ask")) Object.assign(byId("ask"), { action: ask, hidden: state !== "possible" });
  clearTimeout(poll);
  poll = null;
  if (state === "working") wait(game, renew);
}

function wait(game, renew) {
  const mine = setTimeout(async () => {
    const now = await carry(game.source).then((response) => response.json()).catch(() => game);
    if (poll !== mine) return;
    if (now.review.state === "working") wait(game, renew);
    else renew(now);
  }, POLL_MS);
  poll = mine;
}
