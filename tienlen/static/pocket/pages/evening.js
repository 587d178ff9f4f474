import { byId, element } from "../../dom.js";
import { pocket } from "../../home.js";
import { showProblem, warnOfWaitingTaps, whyNot } from "./common.js";

const source = () => pocket.settings.visiting.read()[pocket.id];

for (const link of document.querySelectorAll("[data-own]")) link.hidden = !pocket.evening;
warnOfWaitingTaps();

/** How a link or a file stands to the phone's own copy of its evening, if there is one. */
async function compare(body = "") {
  const about = await pocket.askQuietly(`sessions/${pocket.id}/kept-as/`);
  if (about.status !== 200) return showProblem(whyNot(about));
  const own = `/sessions/${JSON.parse(about.body).id}/`;
  const answer = await pocket.ask(`${own}copy/`, { method: "POST", body, ...source() });
  if (answer.save) return pocket.go(own, { replace: true });
  byId("read-only").hidden = answer.status !== 404;
  byId("kept").hidden = answer.status !== 200;
  if (answer.status === 404) return;
  if (answer.status !== 200) return showProblem(whyNot(answer));
  const { standing, said } = JSON.parse(answer.body);
  byId("compared").replaceChildren(...said.map((sentence) => element("p", {}, sentence)));
  byId("own").setAttribute("href", own);
  Object.assign(byId("take"), { hidden: standing !== "newer", disabled: false });
}

byId("take").onclick = () => {
  byId("take").disabled = true;
  compare("take=1");
};

byId("keep").onclick = async () => {
  byId("keep").disabled = true;
  pocket.evenings.askToPersist();
  const answer = await pocket.ask("open/", { method: "POST", body: "keep=1", ...source() });
  byId("keep").disabled = false;
  if (answer.status !== 200) return showProblem(whyNot(answer));
  if (answer.wasStored) return compare();
  await pocket.evenings.noteCopy(answer.save);
  pocket.go(`/sessions/${answer.save.id}/`, { replace: true });
};

if (!pocket.evening) compare();
