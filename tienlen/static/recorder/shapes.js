// A shape is `width` cards of each of `length` ranks in a row. The core says which the rules have.

import { rankOnly } from "../cards.js";
import { fill, gettext } from "../phrases.js";

export const SINGLE = { width: 1, length: 1, twos: true };
export const TWO = 12;

const SETS = [gettext("Single"), gettext("Pair"), gettext("Triple"), gettext("Quad")];
const RUNS = { 1: gettext("Run of {count}"), 2: gettext("{count} pairs"), 4: gettext("{count} quads") };

export const shapeName = ({ width, length }) => (length === 1 ? SETS[width - 1] : fill(RUNS[width], { count: length }));

export const shapeId = ({ width, length }) => `${width}x${length}`;

export const sizeOf = ({ width, length }) => width * length;

export const canEndIn = ({ length, twos }, rank) => rank + 1 >= length && (twos || rank !== TWO);

/** The shape's cards up to this rank. The last of them are `known`, and the others have no suit. */
export function cardsUpTo(shape, rank, known = []) {
  const { width, length } = shape;
  const ranks = Array.from({ length: sizeOf(shape) - known.length }, (_, n) => rank - length + 1 + Math.floor(n / width));
  return [...ranks.map(rankOnly), ...known];
}
