// What is asked on the way to a mend. A step is a `title`, perhaps a `note`, and the `parts` to show.

import { cardsInWords, face, rankOf, rankOnly, UNSEEN } from "../cards.js";
import { button, element } from "../dom.js";
import { lastOf } from "../lists.js";
import { fill, gettext } from "../phrases.js";
import { inWords } from "./mends.js";
import { RankPad } from "./ranks.js";
import { suitPicker } from "./suits.js";

const options = (...keys) => element("div", { className: "options many" }, ...keys.filter(Boolean));
const primary = (label, onclick) => Object.assign(button(label, onclick), { className: "wide primary" });
const isSame = (cards, others) => String(cards) === String(others);

/** `go` opens a further step, and `send` ends with a tap. */
export function mendingSteps({ game, taps, state, go, send }) {
  function who(title, then, but = []) {
    const players = game.players.filter((player) => !but.includes(player));
    return { title, parts: [options(...players.map((player) => button(player.name, () => then(player))))] };
  }

  /** `shape` is that of the play which it replaces or follows, so that a rank alone is enough. */
  function whatCards(player, then, shape = null) {
    const root = element("div");
    const pad = new RankPad(root, ({ cards }) => then(cards));
    pad.draw({ rules: state.pad, top: null, decks: state.decks });
    const known = state.pad.shapes.find(({ width, length }) => width === shape?.width && length === shape?.length);
    if (known && known.width * known.length > 1) pad.choose("leads", known);
    const unseen = primary(gettext("I did not see the cards"), () => (pad.twos.length || (pad.shape && pad.shape !== known) ? pad.missed() : then([])));
    return { title: fill(gettext("What did {player} play?"), { player: player.name }), parts: [unseen, root] };
  }

  /** That of the last play which was seen in its trick, up to this move. */
  function shapeAt(move) {
    for (const { what, leads } of game.lines.filter(({ at }) => at <= move.at).reverse()) {
      if (Array.isArray(what) && !what.includes(UNSEEN)) {
        const length = new Set(what.map(rankOf)).size;
        return { length, width: what.length / length };
      }
      if (leads) break;
    }
    return null;
  }

  function missedBefore(move) {
    const step = who(gettext("Whose play was missed?"), (player) => go(whatCards(player, (what) => send(taps.before(move, { player, what })), shapeAt(move))));
    const shifted = fill(gettext("{player}’s, and this one was the next player’s"), { player: move.player.name });
    const shift = Array.isArray(move.what) ? [Object.assign(button(shifted, () => send(taps.shift(move))), { className: "wide" })] : [];
    return { ...step, note: fill(gettext("It came before: {what}"), { what: inWords(move) }), parts: [...step.parts, ...shift] };
  }

  function play(move) {
    const { player, what } = move;
    const change = (cards) => send(taps.change(move, { what: cards }));
    const ranks = what.map((card) => (card === UNSEEN ? card : rankOnly(rankOf(card))));
    const unseen = what.map(() => UNSEEN);
    let suited = what;
    const save = Object.assign(primary(gettext("Save these suits"), () => change(suited)), { disabled: true });
    const suits = suitPicker(what, (cards) => {
      suited = cards;
      save.disabled = isSame(cards, what);
    });
    const isLast = !game.lines.some((later) => later.at > move.at && later.player === player && later.what !== "pass");
    const holdsCards = !game.over && !state.seats[game.players.indexOf(player)].out;
    return [
      ...(isSame(what, unseen) ? [element("div", { className: "felt" }, element("div", { className: "cards" }, ...what.map(face)))] : [suits, save]),
      options(
        button(gettext("Other cards"), () => go(whatCards(player, change, shapeAt(move)))),
        button(gettext("Another player"), () => go(who(gettext("Who played it?"), (other) => send(taps.change(move, { player: other })), [player]))),
        !isSame(what, ranks) && button(gettext("Not sure of the suits"), () => change(ranks)),
        !isSame(what, unseen) && button(gettext("Not sure of the cards"), () => change(unseen)),
        button(gettext("A play was missed before it"), () => go(missedBefore(move))),
        isLast && holdsCards && button(gettext("They went out with it"), () => send(taps.out(player, move))),
        button(gettext("It was a pass"), () => send(taps.change(move, { what: "pass" }))),
        button(gettext("Remove"), () => send(taps.remove(move))),
      ),
    ];
  }

  function pass(move) {
    const change = (what) => send(taps.change(move, { what }));
    return [
      primary(gettext("They did play, and I missed it"), () => change([])),
      options(
        button(gettext("They played these cards…"), () => go(whatCards(move.player, change, shapeAt(move)))),
        button(gettext("A play was missed before it"), () => go(missedBefore(move))),
        button(gettext("Remove"), () => send(taps.remove(move))),
      ),
    ];
  }

  /** Places and frozen players hang on the moment, so it is never guessed. */
  function wentOut(player) {
    const moves = game.lines.filter(({ what }) => what !== "pass");
    const last = lastOf(moves.filter((move) => move.player === player));
    if (!last || last === lastOf(moves)) return send(taps.out(player, last));
    const then = button(fill(gettext("With their last recorded play: {cards}"), { cards: cardsInWords(last.what) }), () => send(taps.out(player, last)));
    const now = button(gettext("Just now, with a play that I missed"), () => send(taps.out(player)));
    go({ title: fill(gettext("When did {player} go out?"), { player: player.name }), parts: [element("div", { className: "options" }, then, now)] });
  }

  const out = (move) => [primary(gettext("They still hold cards"), () => send(taps.remove(move)))];

  return {
    move: (move) => ({ title: inWords(move).replace(/\.$/, ""), parts: ({ pass, out }[move.what] ?? play)(move) }),
    swaps: () => ({
      title: gettext("A swap was wrong"),
      note: gettext("Swapped cards are hidden until the game is over. Forget them now, and correct the game afterwards if you like."),
      parts: [primary(gettext("Forget the swapped cards"), () => send(taps.forgetSwaps()))],
    }),
    whoIsOut: () => ({
      ...who(gettext("Who has gone out?"), wentOut, game.players.filter((_, seat) => state.seats[seat].out)),
      note: gettext("The plays are kept, and the audit says that some are missing."),
    }),
  };
}
