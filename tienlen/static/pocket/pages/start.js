// The site's start form, filled in from the last evening, and sent to the core.

import { byId, element } from "../../dom.js";
import { pocket } from "../../home.js";
import { gettext } from "../../phrases.js";
import { pastPlayers, showProblem, whyNot } from "./common.js";
import { askAbout, offerPlayers } from "./start-names.js";

const SHORT_NAME = 12;

const form = byId("start");
const field = (name) => form.elements.namedItem(name);
const seats = [...form.querySelectorAll(".seat-names input")];
const cards = pocket.all.map(({ card }) => card);
const options = JSON.parse(byId("options").textContent);
// One id for this form, so that a second tap starts no second evening.
const id = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

function chooseRules(rules) {
  const offered = [...form.querySelectorAll("[name=preset]")].find(({ value }) => value === rules);
  if (offered?.closest("#id_preset")) return Object.assign(offered, { checked: true });
  // The chosen rules are always in sight.
  const name = offered?.parentElement.querySelector("strong").textContent ?? gettext("As last time");
  offered?.parentElement.remove();
  const input = element("input", { type: "radio", name: "preset", value: rules });
  byId("id_preset").prepend(element("label", { className: "tile" }, input, element("span", {}, name)));
  input.checked = true;
}

function fillIn({ players, rules, stake, direction }) {
  const clockwise = direction === "anticlockwise" ? [players[0], ...players.slice(1).reverse()] : players;
  for (const [n, name] of clockwise.entries()) {
    seats[n].value = name;
    seats[n].closest("details")?.setAttribute("open", "");
  }
  form.querySelector(".seat-names").classList.toggle("long", players.some((name) => name.length > SHORT_NAME));
  chooseRules(rules);
  field("stake").value = stake;
  field("direction").value = direction;
}

function rulesChosen() {
  const changes = options.filter((option) => field(option).value !== "");
  const kept = field("preset").value.split(", ").filter((part) => !changes.includes(part.split("=")[0]));
  return [...kept, ...changes.map((option) => `${option}=${field(option).value}`)].join(", ");
}

function fields() {
  const sent = new URLSearchParams({ id, rules: rulesChosen(), rotation: field("style").value, currency: form.dataset.currency, draw_dealer: 1 });
  for (const name of ["stake", "every", "direction"]) sent.append(name, field(name).value);
  sent.append("name", field("name").value.trim() || field("name").defaultValue);
  for (const { value } of seats) if (value.trim()) sent.append("players", value.trim());
  for (const row of field("waiting").value.split("\n")) if (row.trim()) sent.append("waiting", row.trim());
  return sent;
}

/** The same fields, with each name as this phone already writes it. */
async function withNamesMeant(sent) {
  const isName = (key) => key === "players" || key === "waiting";
  const typed = [...sent].filter(([key]) => isName(key)).map(([, name]) => ["typed", name]);
  const answer = await pocket.ask("names/", { method: "POST", body: `${new URLSearchParams(typed)}`, cards });
  const meant = new Map();
  // If the core is not working, starting the table says so.
  for (const match of answer.status === 200 ? JSON.parse(answer.body) : []) meant.set(match.typed, match.near.length ? await askAbout(match) : match.name);
  return new URLSearchParams([...sent].map(([key, value]) => [key, (isName(key) && meant.get(value)) || value]));
}

form.onsubmit = async (event) => {
  event.preventDefault();
  pocket.evenings.askToPersist();
  const answer = await pocket.ask("sessions/new/", { method: "POST", body: `${await withNamesMeant(fields())}` });
  if (answer.status >= 300) return showProblem(whyNot(answer));
  // Back then leads to the list, and not to a form that would start another table.
  pocket.go(`/sessions/${JSON.parse(answer.body).id}/record/`, { replace: true });
};

if (cards.length) fillIn(cards[0]);
offerPlayers(pastPlayers(cards), seats);
