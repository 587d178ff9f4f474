// Another sheet or header changes what there is to choose from, so it is read again at once.
document.addEventListener("change", ({ target }) => {
  if (target.matches(".file-table :is(#sheet, #header)")) {
    target.closest(".file-table").querySelector("[value=read]").click();
  }
});
