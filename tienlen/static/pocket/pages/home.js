// The first screen. The evenings are listed from their cards at once, and the core then adds them up.

import { byId, element } from "../../dom.js";
import { pocket } from "../../home.js";
import { fill, gettext } from "../../phrases.js";
import { drawBalances, sums } from "./balances.js";
import { dayOf, showProblem, whyNot } from "./common.js";

const FIRST_SHOWN = 5;
const LARGEST_FILE = 3_000_000;
const { all, offline, settings } = pocket;

function drawTonight() {
  const evening = all.find(({ id }) => id === settings.tonight.read());
  if (!evening) return;
  const box = byId("tonight");
  box.querySelector("h2").textContent = `${evening.card.title} · ${dayOf(evening.card)}`;
  box.querySelector("p").textContent = evening.card.players.join(", ");
  box.querySelector("a").setAttribute("href", `/sessions/${evening.id}/record/`);
  box.hidden = false;
  byId("start").classList.remove("primary");
}

function row({ id, card, copied, revision }, n) {
  const games = element("span", { className: "whole" }, fill(gettext("Games: {count}"), { count: card.games }));
  const uncopied = card.games && copied !== revision ? element("span", { className: "badge warning" }, gettext("No copy saved")) : null;
  const players = element("span", { id: `players-${id}` }, card.players.join(", "));
  const link = element("a", {}, element("strong", {}, card.title), element("span", { className: "quiet" }, `${dayOf(card)} · `, games), players, uncopied);
  link.setAttribute("href", `/sessions/${id}/`);
  return element("li", { hidden: n >= FIRST_SHOWN }, link);
}

function drawEvenings() {
  byId("first").hidden = all.length > 0;
  byId("played").hidden = !all.length;
  byId("evenings").replaceChildren(...all.map(row));
  byId("all-evenings").hidden = all.length <= FIRST_SHOWN;
  byId("all-evenings").onclick = () => {
    for (const each of byId("evenings").children) each.hidden = false;
    byId("all-evenings").hidden = true;
  };
}

async function addUp(evenings, isRetry = false) {
  const answer = await pocket.askQuietly("evenings/", { method: "POST", cards: evenings.map(({ card }) => card) });
  if (answer.status !== 200) return byId("balances").replaceChildren(element("p", {}, whyNot(answer)));
  const overview = JSON.parse(answer.body);
  if (overview.stale.length && !isRetry) return addUp(await withNewCards(evenings, overview.stale), true);
  drawBalances(byId("balances"), overview.players);
  for (const { id, players } of overview.evenings) {
    const results = players.map(({ name, won, points }) => element("span", { className: "whole" }, `${name} `, ...sums([...won, ...points])));
    if (results.length) byId(`players-${id}`).replaceChildren(...results.flatMap((result) => [" · ", result]).slice(1));
  }
}

/** Those that an earlier release made are made again from the text. */
async function withNewCards(evenings, stale) {
  for (const evening of evenings.filter(({ id }) => stale.includes(id))) {
    const answer = await pocket.askQuietly(`sessions/${evening.id}/card/`);
    if (answer.status === 200) await pocket.evenings.renewCard(evening, JSON.parse(answer.body));
  }
  const now = await pocket.evenings.allEvenings();
  return now.filter(({ id }) => byId(`players-${id}`));
}

function drawOffline() {
  for (const line of byId("offline").children) line.hidden = line.dataset.state !== offline.state;
  byId("update").hidden = !offline.update;
}

const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result.split(",")[1] ?? ""), onerror: reject });
    reader.readAsDataURL(file);
  });

async function open(source) {
  const answer = await pocket.visit(source);
  if (answer.next) pocket.go(answer.next);
  else showProblem(whyNot(answer));
}

byId("file").onchange = async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const data = file.size > LARGEST_FILE ? null : await base64Of(file).catch(() => null);
  // The same file can then be chosen again.
  target.value = "";
  if (data === null) showProblem(gettext("That file cannot be read, or is too large to be an evening."));
  else open({ data });
};

byId("open-link").onsubmit = (event) => {
  event.preventDefault();
  open({ link: event.target.elements.link.value });
};

for (const key of document.querySelectorAll("[name=language]")) {
  key.onclick = () => {
    settings.chosenLanguage.write(key.value);
    pocket.go("/");
  };
}

byId("update").querySelector("button").onclick = pocket.takeUpdate;
offline.onchange = drawOffline;
drawOffline();
drawTonight();
drawEvenings();
if (all.length) {
  addUp(all);
  pocket.evenings.isPersistent().then((is) => (byId("evictable").hidden = is));
}
