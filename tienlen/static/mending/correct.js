// The core changes the draft and draws it. This carries each tap there, pairs two taps into a swap,
// and keeps the page steady.

import { byId, ignoreSecondTap } from "../dom.js";
import { carry, goTo, here } from "../home.js";
import { showChosen } from "./pack.js";

const PATIENCE_MS = 15000;
const SAVED = 204;

/** How the draft was left, to be shown again when a panel closes. */
let left = { scrolled: 0, playsOpen: false };

const pressed = () => [...document.querySelectorAll('[data-seat][aria-pressed="true"]')];

function pick(player) {
  player.setAttribute("aria-pressed", player.getAttribute("aria-pressed") !== "true");
  const seats = pressed().map((each) => each.dataset.seat);
  if (seats.length === 2) send({ name: "tap", value: `swap ${seats.join(" ")}` });
}

function count(button) {
  const input = button.parentElement.querySelector("input");
  const now = Number(input.value.replace(",", ".").replace("−", "-"));
  if (Number.isNaN(now)) return;
  const next = "step" in button.dataset ? now + Number(button.dataset.step) : -now;
  input.value = Number(next.toFixed(4));
}

/** A tap is dropped while another is on its way, and once the correction is saved. */
async function send({ name, value, formNoValidate }) {
  const form = byId("correct");
  if (form.hasAttribute("aria-busy") || !(formNoValidate || form.reportValidity())) return;
  const body = new URLSearchParams(new FormData(form));
  if (name) body.append(name, value);
  form.setAttribute("aria-busy", true);
  const { status, html } = await post(body).catch(() => ({ html: "" }));
  if (status === SAVED) return goTo(document.querySelector(".heading .back").getAttribute("href"));
  // A refusal comes as this page too. Anything else must not take the draft's place.
  const next = new DOMParser().parseFromString(html, "text/html").getElementById("correct");
  byId("no-answer").hidden = next !== null;
  if (next) return show(next);
  form.removeAttribute("aria-busy");
  for (const player of pressed()) player.setAttribute("aria-pressed", false);
}

async function post(body) {
  // The timer is left running, because the body can hang too.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await carry(here().href, { method: "POST", headers: { "X-Requested-With": "script" }, body, signal: patience.signal });
  return { status: response.status, html: await response.text() };
}

function show(form) {
  if (byId("plays")) left = { scrolled: scrollY, playsOpen: byId("plays").open };
  byId("correct").replaceWith(form);
  showChosen();
  ignoreSecondTap(form.parentElement);
  const plays = byId("plays");
  if (plays && left.playsOpen) plays.open = true;
  const isNews = form.querySelector(".meanwhile");
  scrollTo(0, plays && left.playsOpen && !isNews ? left.scrolled : 0);
  form.querySelector(".questions h2")?.focus({ preventScroll: true });
  form.querySelector(".refused, .errorlist")?.scrollIntoView({ block: "center" });
}

addEventListener("click", (event) => {
  const button = event.target.closest("#correct button");
  if (button?.type === "submit") {
    event.preventDefault();
    send(button);
  } else if (button?.matches("[data-seat]")) pick(button);
  else if (button?.matches(".stepper button")) count(button);
});

// Safari would pass over the hidden first button, and press one that removes or saves.
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("#correct input")) return;
  event.preventDefault();
  send(event.target.closest(".own-reason")?.querySelector("button") ?? {});
});

// Back can bring the page out of the browser's memory just as it was left, with its tap on the way.
addEventListener("pageshow", () => byId("correct")?.removeAttribute("aria-busy"));
