// The rarer things to record. The server offers a line with gaps, and a question for each gap.

import { UNSEEN } from "../cards.js";
import { button, byId, redraw } from "../dom.js";
import { fill } from "../phrases.js";
import { Pad } from "./pad.js";

export const quoted = (text) => `"${text.replace(/[\\"]/g, "\\$&")}"`;

export function offersPanel(outbox, tabs) {
  const form = byId("questions");
  const pad = new Pad(form, drawAnswer);
  let offer, answers, several;

  function begin(chosen) {
    [offer, answers] = [chosen, []];
    tabs.show("questions");
    ask();
  }

  function step() {
    const next = offer.steps[answers.length];
    // With taps unsent, the server's short list of likely answers may be out of date.
    return outbox.queue.length && next.everyone ? { ...next.everyone, prompt: next.prompt } : next;
  }

  function answer(value) {
    answers.push(value);
    if (answers.length < offer.steps.length) return ask();
    tabs.back();
    outbox.add({ line: fill(offer.line, answers) });
  }

  function ask() {
    const { kind, prompt, choices = [], unseen, obvious } = step();
    if (obvious && choices.length === 1) return answer(choices[0][1]);
    several = [];
    pad.decks = outbox.state.decks;
    pad.pick([]);
    byId("question").textContent = prompt;
    byId("answers").replaceChildren(
      ...choices.map((choice) => button(choice[0], () => (kind === "choice" ? answer(choice[1]) : add(choice)))),
    );
    form.querySelector(".pad").hidden = kind !== "cards";
    byId("add-unseen").hidden = !unseen;
    byId("done").hidden = kind === "choice";
    Object.assign(byId("reason"), { value: "", hidden: kind !== "reason" });
    byId(kind === "reason" ? "reason" : "question").focus();
    drawAnswer();
  }

  function add(choice) {
    several.push(choice);
    drawAnswer();
  }

  function gathered() {
    const reason = byId("reason").value.trim();
    return pad.text || several.map((choice) => choice[1]).join(", ") || (reason && quoted(reason));
  }

  function drawAnswer() {
    byId("so-far").textContent = pad.text || several.map((choice) => choice[0]).join(" + ");
    byId("done").disabled = !gathered();
  }

  byId("reason").oninput = drawAnswer;
  byId("cancel").onclick = tabs.back;
  byId("add-unseen").onclick = () => {
    pad.pick([...pad.cards, UNSEEN]);
    drawAnswer();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    answer(gathered());
  };

  return function draw() {
    const open = outbox.state.offers.filter((each) => each.now || outbox.unsure);
    for (const [id, offers] of [["offers", open], ["quick", open.filter((each) => each.quick)]]) {
      redraw(byId(id), offers, () => offers.map((each) => button(each.label, () => begin(each))));
    }
  };
}
