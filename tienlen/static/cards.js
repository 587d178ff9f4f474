// Cards are numbered as in engine/cards.py: the pack, the unseen card, then each rank with no suit.

import { element } from "./dom.js";
import { fill, gettext } from "./phrases.js";

export const UNSEEN = 52;
const RANKS = "3 4 5 6 7 8 9 10 J Q K A 2".split(" ");

/** The card of this rank, counted from 0 for a 3, whose suit was not noted. */
export const rankOnly = (rank) => UNSEEN + 1 + rank;

export const isExact = (card) => card < UNSEEN;

/** Null for the unseen card. */
export const rankOf = (card) => (card === UNSEEN ? null : card > UNSEEN ? card - rankOnly(0) : Math.floor(card / 4));

export const rankLabel = (rank) => RANKS[rank];

const rank = (card) => rankLabel(rankOf(card));

export const written = (card) => (card === UNSEEN ? "??" : rank(card) + (card > UNSEEN ? "?" : "♠♣♦♥"[card % 4]));

/** For a sentence. Half-seen cards are put in words, as in engine/messages/wording.py. */
export function cardsInWords(cards) {
  const seen = cards.filter((card) => card !== UNSEEN).map((card) => (isExact(card) ? written(card) : rank(card)));
  const count = cards.length - seen.length;
  const unseen = count === 1 ? gettext("one unseen card") : count && fill(gettext("{count} unseen cards"), { count });
  return [seen.join(" "), unseen].filter(Boolean).join(" + ");
}

function picture(className, label, text) {
  const card = element("span", { className: `card ${className}` }, element("b", {}, text));
  card.setAttribute("role", "img");
  card.setAttribute("aria-label", label);
  return card;
}

export const back = (label, text = "") => picture("face-down", label, text);

/** As much of the card as was seen. */
export function face(card) {
  if (card === UNSEEN) return back(gettext("a card that nobody saw"), "?");
  if (card > UNSEEN) return picture("rank-only", fill(gettext("{rank}, suit not noted"), { rank: rank(card) }), rank(card));
  return picture(`suit-${"SCDH"[card % 4]}`, written(card), rank(card));
}
