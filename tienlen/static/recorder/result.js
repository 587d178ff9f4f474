// A result: tap the players as they went out, or the winner and then each number of cards left.

import { button, byId, redraw } from "../dom.js";
import { fill, gettext } from "../phrases.js";
import { inLaterGame, underWay } from "./unsent.js";

export function resultPanel(outbox) {
  let tapped = [];
  let counts = [];
  let tappedOn = "";
  let satOut = [];

  // With a result unsent, only the server knows whom the queue has brought in. So the phone asks.
  const waiting = () => (outbox.unsure && inLaterGame(outbox) ? outbox.state.waiting : []);
  const seated = () => [...outbox.state.seats, ...waiting()].filter(({ name }) => !satOut.includes(name));

  const settled = () => (inLaterGame(outbox) ? { first: [], last: [] } : outbox.state.result);
  const order = () => [...settled().first, ...tapped];

  function remaining() {
    const placed = [...order(), ...settled().last];
    return seated().map((_, seat) => seat).filter((seat) => !placed.includes(seat));
  }

  function startAgain() {
    tapped = [];
    counts = [];
    satOut = [];
    draw();
  }

  function send(entries) {
    const same_game = underWay(outbox);
    startAgain();
    outbox.add({ line: `Result ${entries.join(", ")}`, same_game });
  }

  function tapPlayer(seat) {
    const seats = seated();
    if (satOut.length < waiting().length) {
      satOut.push(seats[seat].name);
      return draw();
    }
    tapped = tapped.includes(seat) ? tapped.slice(0, tapped.indexOf(seat)) : [...tapped, seat];
    if (outbox.state.result.most_left || remaining().length > 1) return draw();
    send([...order(), ...remaining(), ...settled().last].map((each) => seats[each].written));
  }

  function tapCount(count) {
    const seats = seated();
    counts.push(count);
    if (counts.length < remaining().length) return draw();
    const others = remaining().map((seat, n) => `${seats[seat].written} (${counts[n]})`);
    send([seats[tapped[0]].written, ...others]);
  }

  byId("start-again").onclick = startAgain;

  function draw() {
    if (!waiting().length) satOut = [];
    const [seats, { result }] = [seated(), outbox.state];
    const names = seats.map((seat) => seat.name);
    // Half a result means nothing once the seats, or the places already taken, have changed.
    const table = JSON.stringify([names, settled().first, settled().last]);
    if (table !== tappedOn) [tapped, counts] = [[], []];
    tappedOn = table;

    const counting = result.most_left && tapped.length > 0;
    const options = byId("finishers");
    options.className = `options${counting ? " numbers" : ""}${counting || seats.length > 4 ? " many" : ""}`;
    byId("start-again").hidden = !tapped.length && !satOut.length;
    if (counting) {
      const player = names[remaining()[counts.length]];
      byId("result-prompt").textContent = fill(gettext("How many cards has {player} left?"), { player });
      redraw(options, result.most_left, () =>
        Array.from({ length: result.most_left }, (_, n) => button(`${n + 1}`, () => tapCount(n + 1))),
      );
      return;
    }
    const whose = order().length ? gettext("Who went out next?") : gettext("Who went out first?");
    byId("result-prompt").textContent = satOut.length < waiting().length ? gettext("Who sat this game out?") : whose;
    redraw(options, names, () => names.map((name, seat) => button(name, () => tapPlayer(seat))));
    for (const [seat, key] of [...options.children].entries()) {
      const place = order().indexOf(seat) + 1;
      if (place) key.dataset.place = place;
      else delete key.dataset.place;
      key.setAttribute("aria-pressed", place > 0);
      key.disabled = [...settled().first, ...settled().last].includes(seat);
    }
  }

  return { draw, startAgain };
}
