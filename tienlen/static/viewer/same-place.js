// Keeps a reader's place in a game whose steps have changed.

/** The position in `after` of step `at` of `before`. If that step has gone, it is the one in its place. */
export function samePlace(before, at, after) {
  const distance = (position) => Math.abs(position - at);
  const nearestFirst = after.map((_, position) => position).sort((a, b) => distance(a) - distance(b));
  const matches = (position, back) => after[position - back]?.key === before[at - back]?.key;
  // Passes look alike, so one is known by the steps before it.
  const inContext = nearestFirst.find((position) => [0, 1, 2].every((back) => matches(position, back)));
  const alone = nearestFirst.find((position) => distance(position) <= 2 && matches(position, 0));
  return inContext ?? alone ?? at;
}
