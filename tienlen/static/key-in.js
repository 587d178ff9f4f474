// The box in which a table's games are keyed in.

const FEWEST_ROWS = 4;
const MOST_ROWS = 6;

const box = document.querySelector("[data-send-on-blank-line] textarea");

function fit() {
  box.rows = Math.min(Math.max(box.value.split("\n").length, FEWEST_ROWS), MOST_ROWS);
}

/** Typing then replaces it. */
function selectLine(number) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  box.scrollTop = (box.scrollHeight * (number - 0.5)) / lines.length - box.clientHeight / 2;
}

function sendOnBlankLine(event) {
  if (event.key !== "Enter" || box.selectionStart < box.value.length || !/\S\s*\n$/.test(box.value)) return;
  event.preventDefault();
  box.form.querySelector("button:not([type=button])").click();
}

if (box) {
  box.addEventListener("input", fit);
  box.addEventListener("keydown", sendOnBlankLine);
  box.form.addEventListener("click", ({ target }) => target.dataset.line && selectLine(Number(target.dataset.line)));
  fit();
  if (box.dataset.refusedLine) selectLine(Number(box.dataset.refusedLine));
}
