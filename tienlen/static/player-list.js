// Whoever edits a row that was left out means to include it.
document.addEventListener("input", ({ target }) => {
  if (target.matches(".list-rows > li > input")) {
    target.parentElement.querySelector("[type=checkbox]").checked = true;
  }
});
