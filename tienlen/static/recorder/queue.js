// The waiting taps as plain values. Each function returns a new list.
//
// A tap has its `line`, the `game` that it is for, a `key`, and its `order` among the others.
// `seated` is who was at the table when it was made.
// `kind`, `said` and `cards` show it to people. A typed line has none of these three, and no game.

import { lastOf } from "../lists.js";

// randomUUID is withheld over plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const isUndo = (tap) => /^undo$/i.test(tap?.line);

export const endsGame = (tap) => (tap.kind ? Boolean(tap.ends) : /^(result|scores|void|misdeal)\b|: wins instantly$/i.test(tap.line));

/** Without each tap that an undo takes back. Any undo that is left is of a tap which was sent. */
export function standing(queue) {
  const taps = [];
  for (const tap of queue) {
    if (isUndo(tap) && taps.length && !isUndo(lastOf(taps))) taps.pop();
    else taps.push(tap);
  }
  return taps;
}

export function appended(queue, tap) {
  const last = lastOf(queue);
  // A tap that may have reached the server can only be undone there.
  if (isUndo(tap) && last && !last.tried && !isUndo(last)) return queue.slice(0, -1);
  return [...queue, { ...tap, key: newKey(), order: Math.max(Date.now(), (last?.order ?? 0) + 1) }];
}

export function inserted(queue, index, tap, { replace }) {
  const { order } = queue[index];
  const made = { ...tap, key: newKey(), order: replace ? order : (order + (queue[index - 1]?.order ?? order - 1)) / 2 };
  const later = queue.slice(replace ? index + 1 : index);
  // What follows a forgotten result was really in the next game.
  const pushed = endsGame(made) && made.game ? later.findIndex((each) => each.game === made.game && !each.afterwards) : -1;
  return [...queue.slice(0, index), made, ...(pushed < 0 ? later : renumbered(later, pushed, 1))];
}

export const renumbered = (queue, from, by) => queue.map((tap, n) => (n >= from && tap.game ? { ...tap, game: tap.game + by } : tap));

export function restored(queue, taps) {
  const onItsWay = queue.filter((tap) => tap.tried);
  return [...onItsWay, ...[...queue.slice(onItsWay.length), ...taps].sort((a, b) => a.order - b.order)];
}
