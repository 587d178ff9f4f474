// A list of players to tick. Searching only hides rows, so their ticks are still sent.

/** As `engine.spelling.bare` does for each row's `data-search`. */
const bare = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/đ/g, "d").replace(/’/g, "'");

const wordsOf = (text) => bare(text).split(/[^\p{L}\p{N}]+/u).filter(Boolean);

// The first that finds anybody is used, since a short name such as An is a part of many others.
const WAYS_TO_MATCH = [
  (word, typed) => word === typed,
  (word, typed) => word.startsWith(typed),
  (word, typed) => word.includes(typed),
];

function start(picker) {
  const search = picker.querySelector("[type=search]");
  const rows = Array.from(picker.querySelectorAll("label"), (label) => ({
    label,
    box: label.control,
    words: wordsOf(label.dataset.search),
  }));
  const shown = () => rows.filter(({ label }) => !label.hidden);

  function count() {
    picker.querySelector("output").value = rows.filter(({ box }) => box.checked).length;
  }

  function filter() {
    const typed = wordsOf(search.value);
    const tests = WAYS_TO_MATCH.map((matches) => (row) => typed.every((each) => row.words.some((word) => matches(word, each))));
    const isFound = tests.find((test) => rows.some(test));
    for (const row of rows) row.label.hidden = !isFound?.(row);
    picker.querySelector(".nobody").hidden = shown().length > 0;
  }

  search.addEventListener("input", filter);
  // Enter must not send the form. It ticks the one who was found, and is ready for the next name.
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const found = shown();
    if (found.length !== 1) return;
    found[0].box.checked = true;
    search.value = "";
    filter();
    count();
  });
  for (const button of picker.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      for (const { box } of shown()) box.checked = button.value === "all";
      count();
    });
  }
  picker.addEventListener("change", count);
  // After Back, the browser puts the ticks in again with no event.
  addEventListener("pageshow", count);
  filter();
}

document.querySelectorAll(".picker").forEach(start);
