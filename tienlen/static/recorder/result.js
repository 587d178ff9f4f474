// A result: tap the players as they went out, or the winner and then each number of cards left.

import { button, byId, redraw } from "../dom.js";
import { lastOf } from "../lists.js";
import { fill, gettext } from "../phrases.js";

/** No game is as short as this, and no finger is slower to tap the last player too. */
const ENTERED_MS = 10_000;

export function resultPanel(outbox) {
  let tapped = [];
  let counts = [];
  /** The table that those taps were made on. */
  let tappedOn = {};
  /** The game just ended, which stays on the buttons for a moment. A tap on one of its `rest` still belongs to it. */
  let entered = null;

  const order = (table) => [...table.settled.first, ...tapped];

  function remaining(table) {
    const placed = [...order(table), ...table.settled.last];
    return table.seats.map((_, seat) => seat).filter((seat) => !placed.includes(seat));
  }

  function startAgain() {
    [tapped, counts, entered] = [[], [], null];
    outbox.redraw();
  }

  function send(game, entries, said, places) {
    [tapped, counts] = [[], []];
    outbox.add({ kind: "result", game, line: `Result ${entries.join(", ")}`, said, places, ends: true });
  }

  function tapPlayer(name) {
    const { table, state, mending } = outbox;
    if (entered?.rest.includes(name)) return passOver(name);
    const seat = table.seats?.findIndex((each) => each.name === name) ?? -1;
    entered = null;
    if (seat < 0) return outbox.redraw();
    tapped = tapped.includes(seat) ? tapped.slice(0, tapped.indexOf(seat)) : [...tapped, seat];
    if (state.result.most_left || remaining(table).length > 1) return outbox.redraw();
    const players = [...order(table), ...remaining(table), ...table.settled.last].map((each) => table.seats[each]);
    const places = players.map((player) => player.name);
    const prompt = fill(gettext("Game {game} is entered: {player} is last."), { game: table.game, player: lastOf(places) });
    if (!mending) showEntered({ game: table.game, names: table.seats.map((each) => each.name), places, prompt, rest: [lastOf(places)], toCome: 1 });
    const said = places.map((player, n) => `${state.result.places[n]} ${player}`).join(" · ");
    send(table.game, players.map((player) => player.written), said, table.settled.last.length > 1 ? null : places);
  }

  function showEntered(result) {
    entered = result;
    setTimeout(() => entered === result && startAgain(), ENTERED_MS);
  }

  function passOver(name) {
    const { rest, toCome } = entered;
    if (toCome > 1) showEntered({ ...entered, rest: outbox.state.result.most_left ? rest : rest.filter((each) => each !== name), toCome: toCome - 1 });
    else entered = null;
    outbox.redraw();
  }

  /** The game has ended under half a result, and the finger is on its way to the other half. */
  function showOvertaken({ game, names, settled }) {
    const unplaced = names.filter((_, seat) => ![...tapped, ...settled.first].includes(seat));
    // Taps that were meant for numbers can land on anybody.
    const rest = outbox.state.result.most_left ? names : unplaced;
    const prompt = fill(gettext("Game {game} has its result already."), { game });
    showEntered({ game, names, places: [], prompt, rest, toCome: unplaced.length - counts.length });
  }

  function tapCount(count) {
    const { table } = outbox;
    counts.push(count);
    if (counts.length < remaining(table).length) return outbox.redraw();
    const winner = table.seats[tapped[0]];
    const others = remaining(table).map((seat, n) => ({ ...table.seats[seat], left: counts[n] }));
    const left = others.map(({ name, left }) => `${name} ${left}`).join(", ");
    const said = fill(gettext("{player} won. Cards left: {left}."), { player: winner.name, left });
    const ranked = [winner, ...[...others].sort((a, b) => a.left - b.left)];
    // Only the server knows how a tie is broken.
    const places = new Set(counts).size === counts.length ? ranked.map((player) => player.name) : null;
    send(table.game, [winner.written, ...others.map(({ written, left }) => `${written} (${left})`)], said, places);
  }

  byId("start-again").onclick = startAgain;

  function draw(table) {
    // Half a result means nothing once the game, its seats or the places already taken have changed.
    const { first, last } = table.settled;
    const on = { game: table.game, names: table.seats?.map((seat) => seat.name), settled: { first, last }, mending: Boolean(outbox.mending) };
    if (tapped.length && !tappedOn.mending && table.ended?.game === tappedOn.game) showOvertaken(tappedOn);
    if (JSON.stringify(on) !== JSON.stringify(tappedOn)) [tapped, counts] = [[], []];
    tappedOn = on;
    if (entered && (table.ended?.game !== entered.game || outbox.mending)) entered = null;
    byId("start-again").hidden = !tapped.length;
    if (entered) {
      drawPlayers(entered.prompt, entered);
    } else if (!table.seats) {
      drawPlayers("", { names: [], places: [] });
    } else if (outbox.state.result.most_left && tapped.length) {
      drawCounts(table.seats[remaining(table)[counts.length]].name);
    } else {
      const names = table.seats.map((seat) => seat.name);
      const prompt = order(table).length ? gettext("Who went out next?") : gettext("Who went out first?");
      const fixed = [...table.settled.first, ...table.settled.last];
      drawPlayers(prompt, { names, places: order(table).map((seat) => names[seat]), fixed });
    }
  }

  function drawCounts(player) {
    const most = outbox.state.result.most_left;
    byId("result-prompt").textContent = fill(gettext("How many cards has {player} left?"), { player });
    byId("finishers").className = "options numbers many";
    redraw(byId("finishers"), most, () => Array.from({ length: most }, (_, n) => button(`${n + 1}`, () => tapCount(n + 1))));
  }

  function drawPlayers(prompt, { names, places, fixed = [] }) {
    const options = byId("finishers");
    byId("result-prompt").textContent = prompt;
    options.className = `options${names.length > 4 ? " many" : ""}${entered ? " entered" : ""}`;
    redraw(options, names, () => names.map((name) => button(name, () => tapPlayer(name))));
    for (const [seat, key] of [...options.children].entries()) {
      const place = outbox.state.result.places[places.indexOf(names[seat])];
      key.dataset.place = key.title = place ?? "";
      key.setAttribute("aria-label", names[seat]);
      key.setAttribute("aria-pressed", Boolean(place) && !entered);
      key.disabled = fixed.includes(seat);
    }
  }

  return {
    draw,
    begun: () => tapped.length > 0,
    undo: () => (counts.length ? counts : tapped).pop(),
    showsEntered: () => entered !== null,
  };
}
