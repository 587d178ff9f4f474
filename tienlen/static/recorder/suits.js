// Adds suits to a play that has only ranks, or takes a wrong one away.

import { face, rankOf, rankOnly, UNSEEN, written } from "../cards.js";
import { button, element } from "../dom.js";

export const cardsText = (cards) => cards.map(written).join(" ");

/** A row for each card that was seen. A tap on the suit that it has takes the suit away. */
export function suitPicker(played, onchange) {
  const cards = [...played];

  function row(rank, index) {
    const choices = [0, 1, 2, 3].map((suit) => 4 * rank + suit);
    const light = () => keys.map((key, suit) => key.setAttribute("aria-pressed", choices[suit] === cards[index]));
    const keys = choices.map((card) =>
      button(face(card), () => {
        cards[index] = cards[index] === card ? rankOnly(rank) : card;
        light();
        onchange([...cards]);
      }),
    );
    light();
    return element("div", {}, ...keys);
  }

  return element("div", { className: "suits" }, ...cards.map((card, index) => (card === UNSEEN ? null : row(rankOf(card), index))));
}
