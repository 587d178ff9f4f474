// Draws one position: the seats round the table, their hands and the pile.

import { back, face } from "../cards.js";
import { element } from "../dom.js";
import { gettext } from "../phrases.js";

/** `view` is "all", "table" or a seat's number. */
export function drawTable(root, game, step, view) {
  const count = game.seats.length;
  const pileRow = Math.ceil(count / 4) + 1;
  const pile = drawPile(step);
  pile.style.gridRow = pileRow;
  const seats = game.seats.map((_, seat) => {
    const drawn = drawSeat(game, seat, step, view === "all" || view === `${seat}`);
    const { row, side } = chair(seat, count);
    drawn.style.gridRow = row < pileRow ? row : row + 1;
    if (side) drawn.style.gridColumn = (side === "down") === (game.direction === "clockwise") ? 2 : 1;
    else drawn.classList.add("alone");
    return drawn;
  });
  root.classList.toggle("crowded", count > 4);
  root.replaceChildren(...seats, pile);
}

/** Seats go down one side of the table and back up the other. One with no side sits at an end. */
function chair(seat, count) {
  const odd = count % 2;
  if (count === 2 || (seat === 0 && odd)) return { row: seat + 1 };
  if (seat === 0) return { row: 1, side: "up" };
  return seat <= count / 2 ? { row: seat + odd, side: "down" } : { row: count + 1 - seat, side: "up" };
}

function drawPile({ pile, bomb }) {
  const plays = pile.map((cards, n) => {
    const look = n < pile.length - 1 ? "beaten" : bomb ? "bomb" : "top";
    return element("div", { className: `cards ${look}` }, ...cards.map(face));
  });
  const drawn = element("div", { className: "pile" }, ...plays);
  drawn.style.setProperty("--count", Math.max(1, ...pile.map((cards) => cards.length)));
  return drawn;
}

function drawSeat(game, seat, step, faceUp) {
  const place = step.places[seat];
  const toPlay = step.turn === seat;
  const doing = toPlay ? gettext("to play") : step.passed[seat] ? gettext("passed") : "";
  const note = place || doing;
  const hand = step.hands[seat];
  const shown = faceUp ? hand : step.shown[seat];
  const cards = [
    ...shown.map(face),
    ...hand.slice(shown.length).map(() => back(gettext("a hidden card"))),
    // Played cards keep their room, so that the buttons below stay under the thumb.
    ...game.steps[0].hands[seat].slice(hand.length).map(() => element("span", { className: "card played" })),
  ];
  return element(
    "div",
    { className: toPlay ? "seat turn" : "seat" },
    element("p", {}, element("strong", { title: game.seats[seat] }, game.short[seat]), element("span", {}, note)),
    element("div", { className: "cards" }, ...cards),
  );
}
