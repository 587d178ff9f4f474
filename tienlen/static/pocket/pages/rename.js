// Mends a name in every evening. Given another player's name, the two become one.

import { byId, element } from "../../dom.js";
import { pocket } from "../../home.js";
import { fill, gettext } from "../../phrases.js";
import { pastPlayers, showProblem, whyNot } from "./common.js";

const form = byId("rename");
const post = (path, fields, more) => pocket.ask(path, { method: "POST", body: `${new URLSearchParams(fields)}`, ...more });

function ask(question) {
  byId("joins").firstElementChild.textContent = question;
  [byId("joins").hidden, byId("save").hidden, byId("problem").hidden] = [!question, Boolean(question), true];
}

async function rename(old, plan) {
  for (const id of plan.evenings) {
    const answer = await post(`sessions/${id}/rename/`, { old, new: plan.new });
    if (answer.status >= 300) return showProblem(whyNot(answer));
  }
  pocket.go("/", { replace: true });
}

form.oninput = () => ask("");

form.onsubmit = async (event) => {
  event.preventDefault();
  const old = byId("old").value;
  const cards = (await pocket.evenings.allEvenings()).map(({ card }) => card);
  const answer = await post("renaming/", { old, new: byId("new").value }, { cards });
  if (answer.status !== 200) return showProblem(whyNot(answer));
  const plan = JSON.parse(answer.body);
  if (!plan.joins) return rename(old, plan);
  ask(fill(gettext("{new} has played here too. Add the figures of {old} to theirs? This cannot be undone."), { old, new: plan.new }));
  byId("join").onclick = ({ detail }) => detail > 1 || rename(old, plan);
};

const names = pastPlayers(pocket.all.map(({ card }) => card)).sort((a, b) => a.localeCompare(b, "vi"));
byId("old").append(element("option"), ...names.map((value) => element("option", { value }, value)));
byId("known-players").append(...names.map((value) => element("option", { value })));
