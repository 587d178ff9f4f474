// Steps through positions that the server has already worked out.

import { button, byId, element, measure, redraw } from "../dom.js";
import { findLastIndex } from "../lists.js";
import { fill, gettext } from "../phrases.js";
import { drawReview } from "./review.js";
import { drawTable } from "./table.js";

const SWIPE_PX = 40;

const fetched = new Map();
let game;
/** The slip whose winning line is on show in place of the game. */
let slip = null;
let at = 0;
let view = new URLSearchParams(location.search).get("view") ?? "all";
let autoplay = null;
let addressTimer;

const steps = () => (slip ?? game).steps;
const viewOnShow = () => (slip ? "all" : view);
const positionOf = (line) => findLastIndex(game.steps, (step) => step.line <= line);

/** Like a finding, a slip gives away cards, so only the view of all hands marks it. */
const slipAt = (step) => (slip || view !== "all" ? undefined : game.review.slips.find(({ line }) => line === step.line));

function open(opened, position = 0, winningLine = null) {
  game = opened;
  slip = winningLine;
  fetched.set(game.source, game);
  const seatViews = game.seats.map((player, seat) => new Option(fill(gettext("As {player} saw it"), { player }), seat));
  byId("view").replaceChildren(...[...byId("view").options].slice(0, 2), ...seatViews);
  byId("view").value = view;
  view = byId("view").value ||= "all";
  byId("title").textContent = fill(gettext("Game {number}"), game);
  byId("audit")?.setAttribute("href", game.audit);
  for (const side of ["previous", "next"]) {
    byId(`${side}-game`).disabled = !game[side];
    if (game[side]) neighbour(game[side]);
  }
  drawReview(game, goToSlip, (renewed) => open(renewed, at));
  go(position);
}

function goToSlip({ line }) {
  slip = null;
  view = byId("view").value = "all";
  go(positionOf(line));
  byId("show-line").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function showLine() {
  slip = slipAt(steps()[at]);
  go(0);
  byId("next").focus();
}

function leaveLine() {
  if (slip) goToSlip(slip);
}

/** Fetched ahead of need, so that a step to the next game waits for nothing. */
function neighbour(source) {
  if (!fetched.has(source)) {
    const loading = fetch(source).then((response) => response.json());
    fetched.set(source, loading.catch(() => void fetched.delete(source)));
  }
  return fetched.get(source);
}

function go(position) {
  at = Math.max(0, Math.min(position, steps().length - 1));
  drawTable(byId("table"), game, steps()[at], viewOnShow());
  byId("caption").replaceChildren(...said(steps()[at]));
  drawList();
  drawDetour();
  if (at === steps().length - 1) setAutoplay(false);
  // Safari throws if the address changes more than a few times a second.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(showAddress, 150);
}

function said(step) {
  if (slip) return [step === slip.steps[0] ? gettext("The winning line starts here.") : step.text];
  const { secret } = step;
  const slipped = slipAt(step);
  const saw = view === "all" || !secret || secret.seats.some((seat) => `${seat}` === view);
  const findings = view === "all" ? step.findings : [];
  return [
    saw ? step.text : secret.text,
    ...(step.comment ? [element("small", {}, step.comment)] : []),
    ...findings.map((finding) => element("small", { className: "finding" }, finding)),
    ...(slipped ? [element("small", { className: "slip" }, slipped.mark)] : []),
  ];
}

function drawDetour() {
  byId("viewer").classList.toggle("supposed", Boolean(slip));
  byId("offer").hidden = !slipAt(steps()[at]);
  byId("detour").hidden = !slip;
  byId("detour-title").textContent = slip?.title ?? "";
  byId("view").disabled = Boolean(slip);
}

function drawList() {
  const list = byId("steps");
  redraw(list, [game.number, game.review.state, slip?.line, view], () =>
    steps().map((step, position) => {
      const label = [element("span", {}, position || ""), element("span", {}, ...said(step))];
      const className = `${step.lead ? "lead" : ""} ${slipAt(step) ? "slipped" : ""}`;
      return element("li", { className }, button(label, () => go(position)));
    }),
  );
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = list.children[at];
  row.firstChild.setAttribute("aria-current", "step");
  list.scrollTop = row.offsetTop - list.clientHeight / 2;
}

function showAddress() {
  const query = `?at=${at}${slip ? `&slip=${slip.step}` : ""}${view === "all" ? "" : `&view=${view}`}`;
  history.replaceState(null, "", game.address + query);
  const embed = byId("embed");
  if (embed) embed.value = `<iframe src="${embed.dataset.site}${game.embed}${query}" width="400" height="640"></iframe>`;
}

function setAutoplay(on) {
  clearInterval(autoplay);
  if (on && at === steps().length - 1) go(0);
  autoplay = on ? setInterval(() => go(at + 1), Number(byId("speed").value)) : null;
  byId("autoplay").setAttribute("aria-pressed", on);
}

function nextLead() {
  const found = steps().findIndex((step, position) => step.lead && position > at);
  return found < 0 ? Infinity : found;
}

async function toGame(side) {
  if (!game[side]) return;
  const found = await neighbour(game[side]);
  if (found) open(found);
  else byId("caption").replaceChildren(gettext("That game could not be loaded. Check the network and try again."));
}

const moves = {
  first: () => go(0),
  "previous-trick": () => go(findLastIndex(steps(), (step, position) => step.lead && position < at)),
  previous: () => go(at - 1),
  next: () => go(at + 1),
  "next-trick": () => go(nextLead()),
  last: () => go(Infinity),
  "previous-game": () => toGame("previous"),
  "next-game": () => toGame("next"),
  "leave-line": leaveLine,
};

for (const [id, move] of Object.entries(moves)) byId(id).onclick = move;
byId("show-line").onclick = showLine;
byId("autoplay").onclick = () => setAutoplay(!autoplay);
byId("speed").onchange = () => setAutoplay(Boolean(autoplay));
byId("view").onchange = () => {
  view = byId("view").value;
  go(at);
};

addEventListener("keydown", (event) => {
  if (event.target.closest("input, select") || event.altKey || event.ctrlKey || event.metaKey) return;
  const id = Object.keys(moves).find((each) => byId(each).getAttribute("aria-keyshortcuts") === event.key);
  if (!id) return;
  event.preventDefault();
  moves[id]();
});

byId("table").onpointerdown = (start) => {
  byId("table").onpointerup = (end) => {
    byId("table").onpointerup = null;
    const distance = end.clientX - start.clientX;
    if (Math.abs(distance) > SWIPE_PX) go(at - Math.sign(distance));
  };
};

measure(byId("table"));

const first = JSON.parse(byId("game").textContent);
const asked = new URLSearchParams(location.search);
// `instead` and `line` count the lines of the whole session. Saved links have them; new ones count steps.
const instead = first.review.slips.find(({ line, step }) => `${step}` === asked.get("slip") || `${line}` === asked.get("instead"));
open(first, Math.trunc(asked.get("at")) || 0, instead);
if (Number(asked.get("line")) && !slip) go(positionOf(Number(asked.get("line"))));
byId("starting").remove();
