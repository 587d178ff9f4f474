// What the unsent taps say about the game, as far as that can be told with no rules.

import { findLastIndex } from "../lists.js";

const endsGame = (tap) => /^(result|game|void|misdeal)\b|: wins instantly$/i.test(tap.line);

export const isUndo = (tap) => /^undo$/i.test(tap?.line);

/** The taps that no later one takes back. */
export function standing({ queue }) {
  const taps = [];
  for (const tap of queue) {
    if (isUndo(tap)) taps.pop();
    else taps.push(tap);
  }
  return taps;
}

export const inLaterGame = (outbox) => standing(outbox).some(endsGame);

export function sinceGameBegan(outbox) {
  const taps = standing(outbox);
  return taps.slice(findLastIndex(taps, endsGame) + 1);
}

export function underWay(outbox) {
  const tapped = sinceGameBegan(outbox).some((tap) => tap.cards);
  return tapped || (outbox.state.under_way && !inLaterGame(outbox));
}
