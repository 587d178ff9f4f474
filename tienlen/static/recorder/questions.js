// Fills the gaps of an offer's line, one question at a time. An answer is `said` and `written`.

import { cardsInWords, UNSEEN } from "../cards.js";
import { button, byId, element, redraw } from "../dom.js";
import { lastOf } from "../lists.js";
import { fill, gettext } from "../phrases.js";
import { isSameName, LATECOMER, latecomerFacts } from "./latecomer.js";
import { Pad } from "./pad.js";
import { gameName, quoted } from "./sentences.js";
import { toast } from "./toast.js";

const TYPED = ["reason", "name"];

const joined = (answers, between) => ({
  said: answers.map((answer) => answer.said).join(between),
  written: answers.map((answer) => answer.written).join(", "),
});

const named = ({ name, written }) => ({ said: name, written });

/** A line breaks between the things in a lot, before it breaks within one. */
const lot = (said) => element("span", { className: "lot" }, ...said.split(/ (?=\+ )/).flatMap((each, n) => [n ? " " : "", element("span", {}, each)]));

export function questionsPanel(outbox, tabs) {
  const form = byId("questions");
  const pad = new Pad(form, drawAnswer);
  /** `target` is the game as it stood when the offer was tapped, whatever happens meanwhile. */
  let offer, target, afterwards, step, several;
  /** For each question asked so far, its step and the answers that it gave. */
  let asked = [];

  const answers = () => asked.flatMap((each) => each.answers);
  const chop = () => (offer.name === "chop" ? answers().slice(0, 2).map((each) => each.said) : undefined);

  function begin(chosen, isOver) {
    const { table } = outbox;
    [offer, afterwards, target, asked, step] = [chosen, isOver, isOver ? table.ended : table, [], null];
    byId("asked-for").textContent = `${gameName(target.game)} · ${offer.label}`;
    tabs.show("questions");
    askNext();
  }

  function askNext() {
    const next = offer.steps[asked.length];
    if (!next) return finish();
    const likely = !asked.length && target.extras.likely[offer.name];
    if (!likely) return ask(next);
    const choices = likely.map((group) => joined(group.map((seat) => named(target.seats[seat])), ", "));
    if (choices.length === 1 && next.kind === "player") return answer(choices[0]);
    ask({ ...next, kind: "choice", choices });
  }

  function answer(...given) {
    asked.push({ step, answers: given });
    askNext();
  }

  function undo() {
    if (several.pop()) drawAnswer();
    else if (lastOf(asked)?.step) ask(asked.pop().step);
    else tabs.back();
  }

  function finish(again = false) {
    const counted = target.extras.noted.find((note) => note.chop && JSON.stringify(note.chop) === JSON.stringify(chop()));
    if (counted && !again) return ask({ kind: "counted", prompt: fill(gettext("Already counted: {what} Is this another chop?"), { what: counted.said }) });
    const filled = (gaps, part) => fill(gaps, { ...answers().map((each) => each[part]), extra: offer.extra?.[part] });
    const [said, line] = [filled(offer.said, "said"), filled(offer.line, "written")];
    const kind = offer.name === "gift" ? "gift" : "extra";
    const ends = offer.ends && !afterwards;
    tabs.back();
    const staysInView = offer.noted && !afterwards && byId("recorder").dataset.tab !== "plays";
    if (!staysInView) toast(`${gameName(target.game)}: ${said}`);
    const facts = offer === LATECOMER ? latecomerFacts(answers(), target.everyone) : { noted: offer.noted, chop: chop(), again };
    outbox.add({ kind, offer: offer.name, game: target.game, line, said, ends, afterwards, ...facts });
  }

  function ask(next) {
    const { kind, prompt, unseen } = next;
    [step, several] = [next, []];
    pad.decks = outbox.state.decks;
    pad.pick([]);
    byId("question").textContent = prompt;
    byId("answers").className = kind === "pair" ? "pairs" : "options many";
    byId("answers").replaceChildren(...keys());
    form.querySelector(".pad").hidden = kind !== "cards";
    byId("add-unseen").hidden = !unseen;
    byId("done").hidden = !["several", "players", "cards", ...TYPED].includes(kind);
    Object.assign(byId("reason"), { value: "", hidden: !TYPED.includes(kind), maxLength: kind === "name" ? 80 : 300, placeholder: next.hint ?? "" });
    // A phone's keyboard would cover the answers that can be tapped.
    const types = TYPED.includes(kind) && (!next.choices || matchMedia("(pointer: fine)").matches);
    byId(types ? "reason" : "question").focus();
    const counted = offer.name === "chop" && kind === "pair" ? target.extras.noted.filter((note) => note.chop) : [];
    byId("counted").hidden = !counted.length;
    redraw(byId("counted").lastElementChild, counted, () => counted.map((note) => element("li", {}, note.said)));
    drawAnswer();
  }

  function keys() {
    const { kind, otherwise, choices = [] } = step;
    const players = target.seats.map(named);
    if (kind === "pair") return target.seats.map(pairsOf);
    if (kind === "player") return players.map((player) => key(player, answer));
    if (kind === "players") return players.map((player) => key(player, toggle));
    if (kind === "counted") return [button(gettext("No, it is that one"), tabs.back), button(gettext("Yes, count both"), () => finish(true))];
    const other = otherwise ? [button(otherwise.label, () => ask(otherwise))] : [];
    return [...choices.map((choice) => key(choice, kind === "several" ? add : answer)), ...other];
  }

  function key(choice, act) {
    const made = button(choice.price ? [lot(choice.said), element("b", { className: "price" }, choice.price)] : choice.said, () => act(choice));
    return Object.assign(made, { value: choice.written });
  }

  function pairsOf(first) {
    const keyFor = (second) => {
      const made = button(second.short, () => answer(named(first), named(second)));
      made.setAttribute("aria-label", `${fill(step.row, [first.name])} ${second.name}`);
      return made;
    };
    const others = target.seats.filter((seat) => seat !== first);
    return element("div", {}, element("span", {}, fill(step.row, [first.short])), element("div", {}, ...others.map(keyFor)));
  }

  function add(choice) {
    several.push(choice);
    drawAnswer();
  }

  function toggle(choice) {
    several = several.includes(choice) ? several.filter((each) => each !== choice) : [...several, choice];
    drawAnswer();
  }

  function gathered() {
    const reason = byId("reason").value.trim();
    if (pad.text) return { said: cardsInWords(pad.cards), written: pad.text };
    if (several.length) return joined(several, step.kind === "players" ? ", " : " + ");
    if (step.kind === "name" && target.seats.some(({ name }) => isSameName(name, reason))) return null;
    return reason ? { said: reason, written: quoted(reason) } : null;
  }

  function drawAnswer() {
    const pair = asked.find((each) => each.step?.kind === "pair");
    const earlier = pair ? `${fill(pair.step.row, [pair.answers[0].said])} ${pair.answers[1].said}` : answers().map((each) => each.said).join(" · ");
    byId("so-far").textContent = [earlier, !TYPED.includes(step.kind) && gathered()?.said].filter(Boolean).join(": ");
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
    if (gathered()) answer(gathered());
  };

  return { begin, undo, begun: () => true };
}
