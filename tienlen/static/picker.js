// A list of players to tick. Searching only hides rows, so their ticks are still sent.

/** As `engine.spelling.bare` does for each row's `data-search`. */
const bare = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/đ/g, "d").replace(/’/g, "'");

function start(picker) {
  const search = picker.querySelector("[type=search]");
  const rows = Array.from(picker.querySelectorAll("label"), (label) => ({
    label,
    box: label.control,
    text: bare(label.dataset.search),
  }));
  const shown = () => rows.filter(({ label }) => !label.hidden);

  function count() {
    picker.querySelector("output").value = rows.filter(({ box }) => box.checked).length;
  }

  function filter() {
    const words = bare(search.value).split(/\s+/);
    for (const { label, text } of rows) label.hidden = !words.every((word) => text.includes(word));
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
