// What a review can put on the table in place of the game. Each has steps of its own, and a view.

import { fill, gettext } from "../phrases.js";

const KINDS = { slip: ["slips", winningLine], better: ["marks", betterPlay], try: ["marks", attempt] };

/** Null if the review has nothing of that kind at that step of the game. */
export function detourOf(game, kind, step) {
  const [list, make] = KINDS[kind];
  const found = game.review?.[list].find((each) => each.step === step);
  return found ? { kind, step, ...make(found, game) } : null;
}

/** The one that an address asks for. Saved links name a slip by its line, as `instead`. */
export function detourAsked(game, asked) {
  const saved = game.review?.slips.find(({ line }) => `${line}` === asked.get("instead"));
  if (saved) return detourOf(game, "slip", saved.step);
  const kind = Object.keys(KINDS).find((each) => asked.has(each));
  return kind ? detourOf(game, kind, Number(asked.get(kind))) : null;
}

const bare = (step) => ({ ...step, recorded: "", comment: "", findings: [] });

function winningLine({ title, steps }) {
  const [first, ...rest] = steps.map(bare);
  return {
    title,
    note: gettext("Not what was played. This is hindsight with every hand open."),
    view: "all",
    steps: [{ ...first, text: gettext("The winning line starts here."), secret: null }, ...rest],
    start: 0,
  };
}

function betterPlay({ step, seat, better, reason }, game) {
  const player = game.seats[seat];
  const before = { ...bare(game.steps[step - 1]), text: fill(gettext("{player} is to play."), { player }), secret: null, turn: seat };
  const own = (values, value) => values.map((each, other) => (other === seat ? value : each));
  const [beaten, passed] = better.lead ? [[], before.passed.map(() => false)] : [before.pile.slice(-1), own(before.passed, false)];
  const laid = { pile: [...beaten, better.cards], bomb: false, passed, hands: own(before.hands, better.kept) };
  const after = { ...before, ...(better.cards.length ? laid : { passed: own(before.passed, true) }), text: better.text, comment: reason, turn: null };
  return {
    title: fill(gettext("A better play for {player}"), { player }),
    note: gettext("Not what was played. A model chose it from what this player could see."),
    view: `${seat}`,
    steps: [before, after],
    start: 1,
  };
}

function attempt(mark, game) {
  const steps = game.steps.slice(0, mark.step).map(bare);
  steps[mark.step - 1].turn = mark.seat;
  return {
    title: gettext("Try it yourself"),
    note: fill(gettext("You see what {player} saw."), mark),
    view: `${mark.seat}`,
    steps,
    start: mark.step - 1,
    mark,
  };
}
