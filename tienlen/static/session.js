// A session's page: news leaves it as its reader had it, and a tap elsewhere closes its menu.

import { notePlace } from "./sheet.js";

let restore = null;

addEventListener("htmx:beforeSwap", (event) => {
  if (!event.detail.shouldSwap) return;
  const restorePlace = notePlace();
  const menuOpen = document.getElementById("menu").open;
  restore = () => {
    document.getElementById("menu").open = menuOpen;
    restorePlace();
  };
});

addEventListener("htmx:afterSwap", () => {
  restore?.();
  restore = null;
  document.title = document.title.replace(/.*(?= · )/, () => document.querySelector("h1").textContent);
});

addEventListener("click", (event) => {
  if (!event.target.closest("#menu")) document.getElementById("menu").open = false;
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.getElementById("menu").open = false;
});
