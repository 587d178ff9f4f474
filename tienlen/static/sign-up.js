// The organiser's list of sign-ups: one tap ticks a page of junk, and another unticks it.

document.querySelector("[data-tick-all]")?.addEventListener("click", ({ target }) => {
  const boxes = Array.from(target.form.querySelectorAll("[name=sign_up]"));
  const ticked = boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = !ticked;
});
