// News leaves a session's page as its reader had it, and brings the tab's title along.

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
