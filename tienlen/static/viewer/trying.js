// "Try it yourself". The review lists every legal choice with its verdict, so this only looks one up.

import { face } from "../cards.js";
import { button, byId, element, ignoreSecondTap, redraw } from "../dom.js";
import { fill, gettext } from "../phrases.js";
import { roughly } from "./figures.js";

const VERDICTS = {
  best: ["success", gettext("That is the model’s choice too.")],
  close: ["success", gettext("That is about as good as the model’s choice.")],
  costly: ["warning", gettext("There is a better play.")],
  unknown: ["", gettext("That depends on suits that were not noted, so it cannot be judged.")],
};

const key = (cards) => [...cards].sort((a, b) => a - b).join();

/** `mark` is null when nothing is being tried. */
export function drawTrying(mark, showBetter) {
  byId("trying").hidden = !mark;
  redraw(byId("trying-hand"), mark, () => (mark ? begin(mark, showBetter) : []));
}

/** Returns the cards to choose from. */
function begin(mark, showBetter) {
  const cards = mark.hand.map((card, n) => button(face(card), () => choose(n)));
  const isChosen = (n) => cards[n].getAttribute("aria-pressed") === "true";
  const chosen = () => mark.hand.filter((_, n) => isChosen(n));
  const answer = (choice) => {
    byId("trying-verdict").replaceChildren(...verdict(mark, choice, showBetter));
    byId("trying-verdict").scrollIntoView({ block: "nearest" });
    ignoreSecondTap(byId("viewer"));
  };
  function choose(n) {
    cards[n]?.setAttribute("aria-pressed", !isChosen(n));
    byId("trying-play").disabled = !chosen().length;
    byId("trying-verdict").replaceChildren();
  }
  for (const card of cards) card.setAttribute("aria-pressed", false);
  choose(null);
  byId("trying-title").textContent = fill(gettext("What would you do in {player}’s place?"), mark);
  byId("trying-play").onclick = () => answer(chosen());
  byId("trying-pass").disabled = mark.choices.every((choice) => choice.cards.length);
  byId("trying-pass").onclick = () => answer([]);
  return cards;
}

function verdict(mark, cards, showBetter) {
  const notice = (tone, ...lines) => element("div", { className: `notice ${tone}` }, ...lines.map((line) => element("p", {}, line)));
  const choice = mark.choices.find((each) => key(each.cards) === key(cards));
  if (!choice) return [notice("error", gettext("Those cards cannot be played here."))];
  const [tone, words] = VERDICTS[choice.verdict];
  if (choice.loss === null) return [notice(tone, words)];
  const lines = [
    element("strong", {}, words),
    choice.verdict === "best" ? mark.reason : fill(gettext("Your choice costs about {loss} places."), { loss: roughly(choice.loss) }),
    key(cards) === key(mark.played.cards)
      ? gettext("It is the one that was made in the game.")
      : fill(gettext("In the game: {text} That cost about {loss}."), { text: mark.played.text, loss: roughly(mark.loss) }),
  ];
  return [notice(tone, ...lines), element("div", { className: "actions" }, button(gettext("Show the better play"), showBetter))];
}
