// What only the server could work out, and the phone has to ask while taps wait.

import { button, byId, redraw } from "../dom.js";
import { fill, gettext } from "../phrases.js";
import { gameName } from "./sentences.js";

export function nextGameTap(game, seats) {
  const players = seats?.map((seat) => seat.name).join(", ");
  const said = players ? fill(gettext("A new game, with {players}."), { players }) : gettext("A new game.");
  const line = seats ? `Game with ${seats.map((seat) => seat.written).join(", ")}` : "Game";
  return { kind: "next", line, game, seats, said };
}

/** Whoever stays keeps their seat, and the others take those that are free. */
function inOrderOfPlay(playing, before) {
  const among = (players, { name }) => players.some((player) => player.name === name);
  const newcomers = playing.filter((player) => !among(before, player));
  return [...before.map((player) => (among(playing, player) ? player : newcomers.shift())), ...newcomers].filter(Boolean);
}

export function unknownsPanel(outbox) {
  let picked = [];
  /** The last waiting play when somebody said that its game is the one to be given a result. */
  let goesOnAfter = null;

  const lastKey = () => outbox.pending.map((tap) => tap.key).pop();

  function whoPlays({ game, everyone, seatsBefore }) {
    const seats = outbox.state.seats.length;
    const byAbsence = everyone.length - seats <= seats;

    function pick(name) {
      picked = picked.includes(name) ? picked.filter((each) => each !== name) : [...picked, name];
      if (picked.length < (byAbsence ? everyone.length - seats : seats)) return outbox.redraw();
      const playing = everyone.filter((player) => picked.includes(player.name) !== byAbsence);
      picked = [];
      outbox.add(nextGameTap(game, inOrderOfPlay(playing, seatsBefore)));
    }

    const prompt = byAbsence ? gettext("Who sits out game {game}?") : gettext("Who plays game {game}?");
    return { prompt: fill(prompt, { game }), answers: everyone.map(({ name }) => [name, () => pick(name)]) };
  }

  function whichGame({ game }) {
    const same = () => {
      keepGame();
      outbox.redraw();
    };
    return {
      prompt: fill(gettext("Game {game} may have been played to its end. Which game is this result for?"), { game }),
      answers: [
        [gameName(game), same],
        [gameName(game + 1), () => outbox.add(nextGameTap(game + 1))],
      ],
    };
  }

  function keepGame() {
    goesOnAfter = lastKey();
  }

  function question(table, tab) {
    if (!outbox.unsure || !table.game) return null;
    if (!table.seats) return whoPlays(table);
    return table.played && tab !== "plays" && goesOnAfter !== lastKey() ? whichGame(table) : null;
  }

  /** Returns whether there is a question. */
  function draw(table, tab) {
    const asked = question(table, tab);
    if (table.seats) picked = [];
    if (!asked) return false;
    byId("unknown-prompt").textContent = asked.prompt;
    const options = byId("unknown-answers");
    redraw(options, [asked.prompt, asked.answers], () => asked.answers.map(([label, act]) => button(label, act)));
    for (const key of options.children) key.setAttribute("aria-pressed", picked.includes(key.textContent));
    return true;
  }

  return { draw, keepGame };
}
