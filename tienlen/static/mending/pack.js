// The pack in a play's panel, where a card may be known by its rank alone, or not at all.

import { element } from "../dom.js";

/** A rank's key counts its taps in the boxes that are hidden after it. */
const boxesOf = (tally) => [...tally.nextElementSibling.children];
const countOf = (tally) => boxesOf(tally).filter((box) => box.checked).length;

function setCount(tally, count) {
  for (const [n, box] of boxesOf(tally).entries()) box.checked = n < count;
}

function dropOneUnseen(pack) {
  const last = [...pack.querySelectorAll('[data-rank=""] :checked')].pop();
  if (last) last.checked = false;
}

// A card that is better known takes the place of one that was half seen, so a suit is added in one tap.

function tapRank(tally, pack) {
  const count = (countOf(tally) + 1) % (boxesOf(tally).length + 1);
  setCount(tally, count);
  if (count) dropOneUnseen(pack);
}

function tapCard(rank, pack) {
  const tally = pack.querySelector(`.tally[data-rank="${rank}"]`);
  if (countOf(tally)) setCount(tally, countOf(tally) - 1);
  else dropOneUnseen(pack);
}

/** The pack is taller than a phone, so the play as it stands is shown above the buttons. */
export function showChosen() {
  const pack = document.querySelector(".pack.half-seen");
  if (!pack) return;
  for (const tally of pack.querySelectorAll(".tally")) {
    tally.setAttribute("aria-pressed", countOf(tally) > 0);
    tally.querySelector("output").value = countOf(tally) > 1 ? `×${countOf(tally)}` : "";
  }
  const keys = [...pack.querySelectorAll(":checked")].map((box) => box.closest("label") ?? box.parentElement.previousElementSibling);
  const order = (key) => Number(key.dataset.rank || Number.MAX_SAFE_INTEGER);
  const cards = keys.sort((one, other) => order(one) - order(other)).map((key) => key.querySelector(".card").cloneNode(true));
  const chosen = element("p", { className: "chosen told" }, ...cards);
  chosen.setAttribute("aria-hidden", true);
  document.querySelector(".chosen")?.remove();
  document.querySelector("#correct .dock").prepend(chosen);
}

addEventListener("click", ({ target }) => {
  const pack = target.closest(".pack.half-seen");
  if (!pack) return;
  const { rank } = target.closest("[data-rank]")?.dataset ?? {};
  if (target.closest(".tally")) tapRank(target.closest(".tally"), pack);
  else if (target.checked && rank) tapCard(rank, pack);
  showChosen();
});
