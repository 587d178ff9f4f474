// Steps through positions that the server has already worked out.

import { button, byId, element, ignoreSecondTap, measure, redraw } from "../dom.js";
import { carry, here, setAddress } from "../home.js";
import { findLastIndex } from "../lists.js";
import { fill, gettext } from "../phrases.js";
import { detourAsked, detourOf } from "./detours.js";
import { follow, stopFollowing } from "./follow.js";
import { drawGraph } from "./graph.js";
import { drawReview } from "./review.js";
import { samePlace } from "./same-place.js";
import { drawTable } from "./table.js";
import { drawTrying } from "./trying.js";

const SWIPE_PX = 40;

const fetched = new Map();
let game;
/** What the review has on show in place of the game: see detours.js. */
let detour = null;
let at = 0;
let view = here().searchParams.get("view") ?? "all";
/** Whether the game on show is kept up to date, which it stays when the table goes on to the next. */
let following = false;
let autoplay = null;
let addressTimer;

const steps = () => (detour ?? game).steps;
const atEnd = () => at === steps().length - 1;
const isLive = () => following && !game.over && atEnd();
const viewOnShow = () => detour?.view ?? view;
const positionOf = (line) => findLastIndex(game.steps, (step) => step.line <= line);

/** Like a finding, a slip gives away cards, so only the view of all hands marks it. */
const slipAt = (position) => !detour && view === "all" && game.review?.slips.find(({ step }) => step === position);
/** A mark tells only of its own player's cards. */
const markAt = (position) => !detour && game.review?.marks.find(({ step, seat }) => step === position && ["all", `${seat}`].includes(view));

function open(opened, position = 0, aside = null) {
  following = Boolean(opened.follow);
  byId("taken-back").hidden = true;
  show(opened, position, aside);
  if (following) follow(game, renew);
  else stopFollowing();
}

/** Whoever is at the end stays at the end, and whoever has stepped back stays on their step. */
function renew(news) {
  const gone = news.number !== game.number;
  byId("taken-back").hidden = !gone;
  byId("taken-back").textContent = gone ? fill(gettext("Game {number} was taken back."), game) : "";
  for (const source of fetched.keys()) if (source !== news.previous) fetched.delete(source);
  if (gone) show(news, Infinity);
  else if (!detour) show(news, atEnd() ? Infinity : samePlace(game.steps, at, news.steps));
  else {
    const same = detourOf(news, detour.kind, detour.step);
    show(news, same ? at : detour.step, same);
  }
}

function show(shown, position, aside = null) {
  game = shown;
  detour = aside;
  fetched.set(game.source, game);
  redraw(byId("view"), game.seats, () => [
    ...[...byId("view").options].slice(0, 2),
    ...game.seats.map((player, seat) => new Option(fill(gettext("As {player} saw it"), { player }), seat)),
  ]);
  byId("view").value = view;
  view = byId("view").value ||= "all";
  byId("title").textContent = fill(gettext("Game {number}"), game);
  byId("audit")?.setAttribute("href", game.audit);
  for (const side of ["previous", "next"]) {
    byId(`${side}-game`).disabled = !game[side];
    if (game[side]) neighbour(game[side]);
  }
  // Its height is the same at every step, so that the buttons below it keep still.
  const twoNotes = game.review?.marks.some((mark) => game.review.slips.some(({ step }) => step === mark.step));
  byId("caption").classList.toggle("tall", Boolean(twoNotes));
  drawReview(game, { goTo: goToNote, take: takeDetour, renew });
  go(position);
}

/** Goes to a play that the review has something to say about. */
function goToNote(step) {
  detour = null;
  if (!markAt(step)) view = "all";
  go(step);
  turnTo(markAt(step) ? "show-better" : "show-line");
}

function takeDetour(kind, step) {
  setAutoplay(false);
  detour = detourOf(game, kind, step);
  go(detour.start);
  turnTo(kind === "try" ? "trying" : "next");
}

/** Back to the table, where other buttons are now under the finger. */
function turnTo(id) {
  byId(id).focus({ preventScroll: true });
  scrollTo(0, 0);
  ignoreSecondTap(byId("viewer").parentElement);
}

function leaveDetour() {
  if (detour) goToNote(detour.step);
}

/** Fetched ahead of need, so that a step to the next game waits for nothing. */
function neighbour(source) {
  if (!fetched.has(source)) {
    const loading = carry(source).then((response) => response.json());
    fetched.set(source, loading.catch(() => void fetched.delete(source)));
  }
  return fetched.get(source);
}

function go(position) {
  at = Math.max(0, Math.min(position, steps().length - 1));
  drawTable(byId("table"), game, steps()[at], viewOnShow());
  drawWords(byId("caption"), said(steps()[at], at), at);
  drawGraph(game, at, detour ? null : view, go);
  drawList();
  drawDetour();
  drawLive();
  if (atEnd()) setAutoplay(false);
  // Safari throws if the address changes more than a few times a second.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(showAddress, 150);
}

/** A sentence, and then its notes, each with its class. */
function said(step, position) {
  const [{ secret }, seen] = [step, viewOnShow()];
  const saw = seen === "all" || !secret || secret.seats.some((seat) => `${seat}` === seen);
  const findings = seen === "all" ? step.findings : [];
  return [
    saw ? step.text : secret.text,
    ...[step.recorded, step.comment].filter(Boolean).map((note) => ["", note]),
    ...findings.map((finding) => ["finding", finding]),
    ...[markAt(position), slipAt(position)].filter(Boolean).map(({ mark }) => ["slip", mark]),
  ];
}

/** Words that have not changed are left alone, so that a screen reader does not say them again. */
function drawWords(parent, [sentence, ...notes], position) {
  redraw(parent, [sentence, notes, position], () => [sentence, ...notes.map(([className, note]) => element("small", { className }, note))]);
}

function drawLive() {
  byId("live").hidden = !following || Boolean(detour) || (game.over && !game.next);
  byId("live").classList.toggle("on", isLive());
  const words = game.over ? gettext("The next game has begun.") : isLive() ? gettext("Following the game.") : gettext("The game is still going on.");
  redraw(byId("live-state"), words, () => [words]);
  byId("to-latest").hidden = game.over || isLive();
  byId("watch-next").hidden = !game.over;
  byId("watch-next").textContent = fill(gettext("Watch game {number}"), { number: game.number + 1 });
}

function drawDetour() {
  const trying = detour?.kind === "try";
  document.body.classList.toggle("trying", trying);
  byId("viewer").classList.toggle("supposed", Boolean(detour) && !trying);
  const offers = { "show-line": slipAt(at), "show-better": markAt(at), try: markAt(at) || markAt(at + 1) };
  for (const [id, offered] of Object.entries(offers)) byId(id).hidden = !offered;
  byId("offer").hidden = !Object.values(offers).some(Boolean);
  byId("detour").hidden = !detour;
  byId("detour-title").textContent = detour?.title ?? "";
  byId("detour-note").textContent = detour?.note ?? "";
  Object.assign(byId("view"), { value: viewOnShow(), disabled: Boolean(detour) });
  drawTrying(trying ? detour.mark : null, () => takeDetour("better", detour.step));
}

function drawList() {
  const list = byId("steps");
  // Rows are kept, so that a play which arrives takes away neither the focus nor the scroll.
  while (list.children.length > steps().length) list.lastElementChild.remove();
  steps().forEach((step, position) => {
    const row = list.children[position] ?? list.appendChild(emptyRow(position));
    row.className = `${step.lead ? "lead" : ""} ${slipAt(position) || markAt(position) ? "slipped" : ""}`;
    drawWords(row.firstChild.lastChild, said(step, position), position);
  });
  const [marked, row] = [list.querySelector("[aria-current]"), list.children[at]];
  if (marked === row.firstChild) return;
  marked?.removeAttribute("aria-current");
  row.firstChild.setAttribute("aria-current", "step");
  list.scrollTop = row.offsetTop - list.clientHeight / 2;
}

function emptyRow(position) {
  return element("li", {}, button([element("span", {}, position || ""), element("span")], () => go(position)));
}

function showAddress() {
  // With no position, a link or an embedded view opens a live game at its latest play.
  const parts = [!isLive() && `at=${at}`, detour && `${detour.kind}=${detour.step}`, view !== "all" && `view=${view}`].filter(Boolean);
  const query = parts.length ? `?${parts.join("&")}` : "";
  setAddress(game.address + query);
  byId("ask")?.setAttribute("action", game.review?.ask + query);
  const embed = byId("embed");
  if (embed) embed.value = `<iframe src="${embed.dataset.site}${game.embed}${query}" width="400" height="640"></iframe>`;
}

function setAutoplay(on) {
  clearInterval(autoplay);
  if (on && atEnd()) go(0);
  autoplay = on ? setInterval(() => go(at + 1), Number(byId("speed").value)) : null;
  byId("autoplay").setAttribute("aria-pressed", on);
}

function nextLead() {
  const found = steps().findIndex((step, position) => step.lead && position > at);
  return found < 0 ? Infinity : found;
}

async function toGame(side, position = 0) {
  if (!game[side]) return;
  const found = await neighbour(game[side]);
  if (found) open(found, position);
  else drawWords(byId("caption"), [gettext("That game could not be loaded. Check the network and try again.")], at);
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
  "leave-line": leaveDetour,
};

for (const [id, move] of Object.entries(moves)) byId(id).onclick = move;
byId("show-line").onclick = () => takeDetour("slip", at);
byId("show-better").onclick = () => takeDetour("better", at);
byId("try").onclick = () => takeDetour("try", markAt(at) ? at : at + 1);
byId("to-latest").onclick = moves.last;
byId("watch-next").onclick = () => toGame("next", Infinity);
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
const asked = here().searchParams;
const aside = detourAsked(first, asked);
const start = aside?.start ?? (first.follow && !first.over ? Infinity : 0);
open(first, asked.has("at") ? Math.trunc(asked.get("at")) || 0 : start, aside);
// Saved links have a `line` of the whole session. New ones count steps.
if (Number(asked.get("line")) && !detour) go(positionOf(Number(asked.get("line"))));
byId("starting").remove();
