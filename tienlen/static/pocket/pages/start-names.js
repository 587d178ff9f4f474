// The start form's names: past players to tap, and “Did you mean…” for a name that is nearly one's.

import { button, byId, element, redraw } from "../../dom.js";
import { fill, gettext } from "../../phrases.js";

const MOST_OFFERED = 8;

/** While a seat in sight is empty, a tap on a name fills it. */
export function offerPlayers(names, seats) {
  const box = byId("past-players");
  const emptySeat = () => seats.find((seat) => !seat.value.trim() && !seat.closest("details:not([open])"));

  function seat(name) {
    emptySeat().value = name;
    draw();
  }

  function draw() {
    const offered = emptySeat() ? names.filter((name) => !seats.some(({ value }) => value.trim() === name)).slice(0, MOST_OFFERED) : [];
    box.hidden = !offered.length;
    redraw(box, offered, () => offered.map((name) => button(name, () => seat(name))));
  }

  byId("known-players").append(...names.map((value) => element("option", { value })));
  seats[0].closest(".seat-names").append(box);
  for (const type of ["input", "click"]) byId("start").addEventListener(type, draw);
  byId("start").addEventListener("toggle", draw, true);
  draw();
}

/** Resolves to the name that was meant. A change to the form takes the question away unanswered. */
export function askAbout({ typed, near }) {
  const box = byId("did-you-mean");
  return new Promise((resolve) => {
    const answer = (name) => () => {
      box.hidden = true;
      resolve(name);
    };
    const known = near.map((name) => Object.assign(button(name, answer(name)), { className: "known" }));
    box.querySelector("legend").textContent = fill(gettext("“{typed}”: did you mean…"), { typed });
    box.querySelector("div").replaceChildren(...known, button(gettext("No, a new player"), answer(typed)));
    box.hidden = false;
    box.scrollIntoView({ block: "nearest" });
    byId("start").oninput = () => (box.hidden = true);
  });
}
