// The server changes the draft and draws it. This pairs two taps into a swap, and keeps the page steady.

import { byId } from "../dom.js";

const DOUBLE_TAP_MS = 500;

/** How the draft was left, to be shown again when a panel closes. */
let left = { scrolled: 0, playsOpen: false };

const pressed = () => [...document.querySelectorAll('[data-seat][aria-pressed="true"]')];

function pick(player) {
  player.setAttribute("aria-pressed", player.getAttribute("aria-pressed") !== "true");
  const seats = pressed().map((each) => each.dataset.seat);
  if (seats.length !== 2) return;
  const send = Object.assign(byId("send"), { name: "tap", value: `swap ${seats.join(" ")}` });
  send.click();
  send.removeAttribute("name");
}

function count(button) {
  const input = button.parentElement.querySelector("input");
  const now = Number(input.value.replace(",", ".").replace("−", "-"));
  if (Number.isNaN(now)) return;
  const next = "step" in button.dataset ? now + Number(button.dataset.step) : -now;
  input.value = Number(next.toFixed(4));
}

function sayNoAnswer() {
  byId("no-answer").hidden = false;
  for (const player of pressed()) player.setAttribute("aria-pressed", false);
}

addEventListener("click", ({ target }) => {
  if (target.matches("[data-seat]")) pick(target);
  else if (target.matches(".stepper button")) count(target);
});

// Safari would pass over the hidden first button, and press one that removes or saves.
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("#correct input")) return;
  event.preventDefault();
  (event.target.closest(".own-reason")?.querySelector("button") ?? byId("send")).click();
});

addEventListener("htmx:beforeSwap", ({ detail }) => {
  // A refusal comes as this page too. Anything else must not take the draft's place.
  detail.shouldSwap = detail.serverResponse.includes('id="correct"');
  detail.isError = false;
  byId("no-answer").hidden = detail.shouldSwap;
  if (!detail.shouldSwap) sayNoAnswer();
  if (byId("plays")) left = { scrolled: scrollY, playsOpen: byId("plays").open };
});

addEventListener("htmx:afterSwap", () => {
  const form = byId("correct");
  // The second tap of a double tap must not land on what has just appeared.
  const { style } = form.parentElement;
  style.pointerEvents = "none";
  setTimeout(() => style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
  const plays = byId("plays");
  if (plays && left.playsOpen) plays.open = true;
  const isNews = form.querySelector(".meanwhile");
  scrollTo(0, plays && left.playsOpen && !isNews ? left.scrolled : 0);
  form.querySelector(".questions h2")?.focus({ preventScroll: true });
  form.querySelector(".refused, .errorlist")?.scrollIntoView({ block: "center" });
});

addEventListener("htmx:sendError", sayNoAnswer);
addEventListener("htmx:timeout", sayNoAnswer);
