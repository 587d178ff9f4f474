import { byId } from "../../dom.js";
import { pocket } from "../../home.js";
import { gettext } from "../../phrases.js";
import { showProblem, warnOfWaitingTaps, whyNot } from "./common.js";

byId("read-only").hidden = Boolean(pocket.evening);
for (const link of document.querySelectorAll("[data-own]")) link.hidden = !pocket.evening;
warnOfWaitingTaps();

byId("keep").onclick = async () => {
  byId("keep").disabled = true;
  pocket.evenings.askToPersist();
  const answer = await pocket.ask("open/", { method: "POST", body: "keep=1", ...pocket.settings.visiting.read()[pocket.id] });
  byId("keep").disabled = false;
  if (answer.status !== 200) return showProblem(whyNot(answer));
  if (answer.wasStored) return showProblem(gettext("This evening is on this phone already, and was left as it is. To replace it, delete it first."));
  await pocket.evenings.noteCopy(answer.save);
  pocket.go(`/sessions/${answer.save.id}/`, { replace: true });
};
