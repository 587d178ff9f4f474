// The taps that mend a game. Each names a line by its place and by what this phone saw there.
//
// A move is `{ at, player, what }`, where `what` is "pass", "out" or the cards. No cards at all
// stand for an unseen play, of as many as its trick asks for.

import { cardsInWords, written } from "../cards.js";
import { lastOf } from "../lists.js";
import { fill, gettext } from "../phrases.js";
import { quoted } from "./sentences.js";

const SAID = { pass: gettext("{player} passes."), out: gettext("{player} has gone out.") };

const cardsOf = (what) => what.map(written).join(" ");

const lineOf = ({ player, what }) => `${player.written}: ${SAID[what] ? what : cardsOf(what) || "x"}`;

export function inWords({ player, what }) {
  if (SAID[what]) return fill(SAID[what], { player: player.name });
  return fill(what.length ? gettext("{player} plays {cards}.") : gettext("{player} plays, unseen."), { player: player.name, cards: cardsInWords(what) });
}

export function mendTaps({ number, lines }) {
  const tap = (move, how, said, now = null) => ({
    kind: "mend",
    game: number,
    at: move.at,
    line: [`mend ${move.at}`, quoted(lineOf(move)), how, now && lineOf(now)].filter(Boolean).join(" "),
    said: fill(said, { what: inWords(now ?? move), player: move.player.name }),
  });
  return {
    change: (move, changes) => tap(move, "to", gettext("Mended: {what}"), { ...move, ...changes }),
    before: (move, missed) => tap(move, "before", gettext("Put in: {what}"), missed),
    remove: (move) => tap(move, "remove", gettext("Removed: {what}")),
    shift: (move) => tap(move, "shift", gettext("Put in: {player}’s missed play. Those after it moved on by a player.")),
    forgetSwaps: () => ({ kind: "mend", game: number, at: 0, line: "mend swaps", said: gettext("Mended: the swapped cards are now unseen.") }),
    /** With `move`, it goes straight after that play, since the order of going out decides the places. */
    out(player, move = null) {
      const out = { player, what: "out" };
      if (move && move.at !== lastOf(lines).at) return tap(move, "after", gettext("Put in: {what}"), out);
      return { kind: "out", game: number, line: lineOf(out), said: inWords(out) };
    },
  };
}
