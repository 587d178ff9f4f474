// Play by play: pick the cards, then say who played them, or leave that to the turn.

import { face } from "../cards.js";
import { button, byId, element, measure, redraw } from "../dom.js";
import { lastOf } from "../lists.js";
import { fill, gettext } from "../phrases.js";
import { Pad } from "./pad.js";
import { sentence } from "./sentences.js";

const LEGIBLE_PX = 36;
const MOVES = {
  play: { verb: "", said: gettext("{player} plays") },
  bomb: { verb: "bombs", said: gettext("{player} bombs with") },
  stack: { verb: "stacks", said: gettext("{player} stacks") },
  pass: { verb: "pass", said: gettext("{player} passes.") },
  allPass: { verb: "all pass", said: gettext("All the others pass.") },
};

export function playsPanel(outbox, endGame) {
  const pad = new Pad(byId("plays"), () => draw(outbox.table));
  const status = byId("top").parentElement;
  let chosen = null;

  measure(status, ({ height }) => status.classList.toggle("squeezed", height < LEGIBLE_PX));

  // While taps are on their way the turn is the server's to know, so the line names nobody.
  const actor = () => chosen ?? (outbox.pending.length ? null : outbox.state.turn);

  function send(tap) {
    chosen = null;
    pad.pick([]);
    outbox.add({ ...tap, game: outbox.table.game });
  }

  function move(seat, { verb, said }, extra = {}) {
    const player = outbox.table.seats?.[seat];
    const line = [player && `${player.written}:`, verb, pad.text].filter(Boolean).join(" ");
    const whoever = verb === "stacks" ? gettext("The player on top") : gettext("The next player");
    send({ kind: "play", line, said: fill(said, { player: player?.name ?? whoever }), cards: pad.cards, ...extra });
  }

  function give({ giver, receiver, count }, cards = "") {
    const [from, to] = [giver, receiver].map((name) => outbox.table.seats.find((seat) => seat.name === name).written);
    const said = cards ? gettext("{giver} gives {receiver}") : gettext("{giver} gives {receiver} cards that were not seen.");
    const line = `${from}: gives ${cards || Array(count).fill("??").join(" ")} to ${to}`;
    send({ kind: "gift", line, said: fill(said, { giver, receiver }), cards: pad.cards });
  }

  function tapSeat(seat) {
    if (pad.cards.length) return move(seat, MOVES.play);
    chosen = chosen === seat ? null : seat;
    draw(outbox.table);
  }

  byId("play").onclick = () => move(actor(), MOVES.play);
  byId("bomb").onclick = () => move(actor(), MOVES.bomb);
  byId("stack").onclick = () => move(null, MOVES.stack);
  byId("pass").onclick = () => move(actor(), MOVES.pass);
  byId("all-pass").onclick = () => move(null, MOVES.allPass);
  byId("new-game").onclick = endGame;
  byId("give").onclick = () => give(outbox.table.swaps[0], pad.text);
  byId("unseen").onclick = () => give(outbox.table.swaps[0]);
  byId("all-unseen").onclick = () => {
    for (const swap of outbox.table.swaps) give(swap);
  };

  function draw(table) {
    const sure = table.described && !outbox.unsure;
    const seats = table.seats ?? [];
    if (!seats[chosen]) chosen = null;
    pad.decks = outbox.state.decks;
    drawStatus(table, sure);
    drawSeats(seats, sure);
    shadePad(table, sure);
    drawMoves(table, sure);
    drawAhead(table, sure);
  }

  function drawStatus(table, sure) {
    const { state, unsure, pending } = outbox;
    const opening = !table.played && lastOf(table.duties)?.prompt;
    let prompt = table.swaps[0]?.prompt ?? (sure ? state.prompt : opening || gettext("Whoever is next"));
    if (chosen !== null) prompt = fill(gettext("{player} to play"), { player: table.seats[chosen].name });
    if (byId("prompt").textContent !== prompt) byId("prompt").textContent = prompt;
    const unsent = unsure && lastOf(pending);
    const top = sure && state.top;
    const player = top && state.seats[top.seat].short;
    redraw(byId("top"), [unsent?.key, player, top], () => {
      byId("top").style.setProperty("--count", top ? top.cards.length : 13);
      if (unsent) return [sentence(unsent)];
      return top ? [element("small", {}, player), ...top.cards.map(face)] : [];
    });
    byId("new-game").hidden = !status.classList.toggle("ends", unsure && table.played);
  }

  function drawSeats(seats, sure) {
    redraw(byId("seats"), seats.map((seat) => [seat.name, seat.short]), () =>
      seats.map(({ name, short }, seat) => button([element("span", { title: name }, short), element("small")], () => tapSeat(seat))),
    );
    for (const [seat, key] of [...byId("seats").children].entries()) {
      const { cards, passed, out } = seats[seat];
      const note = out ? gettext("out") : passed ? `${cards} · ${gettext("passed")}` : cards;
      key.lastChild.textContent = sure ? note : "";
      key.classList.toggle("passed", sure && (passed || out));
      key.setAttribute("aria-pressed", seat === (chosen ?? (sure ? outbox.state.turn : null)));
    }
  }

  function shadePad(table, sure) {
    const { state } = outbox;
    const tapped = table.taps.flatMap((tap) => (tap.kind !== "gift" && tap.cards) || []);
    const copies = (card) => (table.described && !table.undone ? state.copies[card] : state.decks);
    const usable = sure && !table.swaps.length ? state.seats[chosen ?? state.turn]?.usable : null;
    pad.shade({
      gone: (card) => tapped.filter((each) => each === card).length >= copies(card),
      usable: (card) => usable?.includes(card) ?? true,
    });
  }

  function drawMoves({ swaps }, sure) {
    const { state, pending } = outbox;
    const [swap] = swaps;
    const picked = pad.cards.length;
    const may = (name) => state.buttons[name] !== null && (!sure || state.buttons[name]);
    const shown = {
      "all-unseen": swaps.length > 1 && !picked,
      unseen: swap && !picked,
      give: swap && picked,
      "all-pass": !swap && !picked,
      pass: !swap && !picked,
      stack: !swap && picked && may("stack"),
      bomb: !swap && picked && may("bomb"),
      play: !swap && picked,
    };
    for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
    const nobody = !pending.length && actor() === null;
    byId("play").disabled = nobody;
    byId("pass").disabled = nobody || (!pending.length && !may("pass") && chosen === null);
    byId("all-pass").disabled = !pending.length && !may("all_pass");
  }

  function drawAhead({ seats, swaps }, sure) {
    const { state } = outbox;
    const possible = seats && !swaps.length && state.ahead.sizes.includes(pad.cards.length);
    const ahead = possible ? (sure ? state.ahead.seats : seats.map((_, seat) => seat)) : [];
    byId("ahead").hidden = !ahead.length;
    status.classList.toggle("gives-way", ahead.length > 0);
    redraw(byId("ahead").lastElementChild, ahead.map((seat) => [seat, seats[seat].name]), () =>
      ahead.map((seat) => {
        const key = button(seats[seat].short, () => move(seat, MOVES.play, { ahead: true }));
        key.setAttribute("aria-label", fill(gettext("{player} out of turn"), { player: seats[seat].name }));
        return key;
      }),
    );
  }

  return { draw, pick: (cards) => pad.pick([...cards]) };
}
