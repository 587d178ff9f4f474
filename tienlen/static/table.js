// Comforts for the start form and the seats. Both pages work without them.

const clear = document.getElementById("clear-seats");
if (clear) {
  const seats = [...document.querySelectorAll(".seat-names input")];
  clear.hidden = !seats.some((seat) => seat.value);
  clear.addEventListener("click", () => {
    for (const seat of seats) seat.value = "";
    seats[0].focus();
  });
}

// A phone's Go key would start the table with the names so far.
for (const seat of document.querySelectorAll(".seat-names .pairs input[type=text]")) {
  seat.enterKeyHint = "next";
  seat.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const next = seat.parentElement.nextElementSibling?.querySelector("input");
    if (next) next.focus();
    else seat.blur();
  });
}

// One player moves at a time: the one tapped or typed last.
const move = document.getElementById("move");
move?.addEventListener("input", ({ target }) => {
  if (target.name === "player") move.querySelector("[name=name]").value = "";
  else for (const player of move.querySelectorAll("[name=player]")) player.checked = false;
});
