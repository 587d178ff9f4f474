// The play on top as the phone knows it: the core's, or the last of those that wait.

import { rankOf, UNSEEN } from "../cards.js";
import { lastOf } from "../lists.js";
import { isUndo, standing } from "./queue.js";
import { shapeId, TWO } from "./shapes.js";

/** After a typed line, an undo or a mend, until the core answers. */
const UNKNOWN = { cards: [], shapes: [], rank: null };

/** Null before the first play. `redo` is set while the play is the last tap, and says how to tap it again. */
export function topPlay({ state, pending, mending }, table) {
  let top = table.undone ? UNKNOWN : table.described ? recorded(state) : null;
  for (const tap of table.taps) top = after(top, tap);
  const last = lastOf(standing(pending));
  const isLastTap = !mending && (!last || (!isUndo(last) && last === top?.tap));
  return top && { ...top, redo: isLastTap ? top.redo : null };
}

function recorded({ top, seats, redo }) {
  return top && { shapes: [], ...top, player: seats[top.seat], redo: redo && { ...redo, seat: top.seat } };
}

function after(top, tap) {
  if (!tap.kind || tap.kind === "mend") return UNKNOWN;
  if (tap.kind !== "play") return top;
  if (!tap.cards?.length) return top && { ...top, closed: top.closed || tap.line === "all pass" };
  const { cards, shapes = [], verb, seat, ahead } = tap;
  const rank = rankOf(lastOf(cards)) ?? (verb === "leads" ? null : top?.rank);
  return { cards, shapes, rank, tap, closed: verb?.startsWith("stacks"), player: tap.seated?.[seat], redo: verb === undefined ? null : { verb, seat, ahead } };
}

const mayBeTwos = ({ rank, cards }, twosLeft) => rank === TWO || (lastOf(cards) === UNSEEN && twosLeft >= cards.length);

export const isBombShape = (shape, rules) => Object.values(rules.bombs).some(({ on_twos }) => on_twos.includes(shapeId(shape)));

/** The shapes that the rules' table lets bomb it. */
export function bombsOn(top, rules, twosLeft) {
  const ids = (top?.shapes ?? []).flatMap((shape) => rules.bombs[shapeId(shape)]?.[mayBeTwos(top, twosLeft) ? "on_twos" : "on_any"] ?? []);
  // On a closed trick, a higher one of the same shape would be taken for a lead.
  if (top?.closed && top.bomb) ids.push(...top.shapes.map(shapeId));
  return rules.shapes.filter((shape) => ids.includes(shapeId(shape)));
}
