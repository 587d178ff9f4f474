// Play by play: pick the cards, then say who played them, or leave that to the turn.

import { face } from "../cards.js";
import { button, byId, element, measure, redraw } from "../dom.js";
import { lastOf } from "../lists.js";
import { fill, gettext } from "../phrases.js";
import { Pad } from "./pad.js";
import { inLaterGame, sinceGameBegan, standing } from "./unsent.js";

const LEGIBLE_PX = 36;

export function playsPanel(outbox) {
  const pad = new Pad(byId("plays"), draw);
  const status = byId("top").parentElement;
  let chosen = null;

  measure(status, ({ height }) => status.classList.toggle("squeezed", height < LEGIBLE_PX));

  // While taps are on their way the turn is the server's to know, so the line names nobody.
  const actor = () => chosen ?? (outbox.queue.length ? null : outbox.state.turn);

  function owed() {
    if (inLaterGame(outbox)) return [];
    return outbox.state.swaps.slice(standing(outbox).filter((tap) => tap.gift).length);
  }

  function send(tap) {
    chosen = null;
    pad.pick([]);
    outbox.add(tap);
  }

  function move(seat, text, extra = {}) {
    const name = seat === null ? "" : `${outbox.state.seats[seat].written}: `;
    send({ line: name + text, cards: pad.cards, ...extra });
  }

  function give({ giver, receiver, count }, cards = Array(count).fill("??").join(" ")) {
    send({ line: `${giver}: gives ${cards} to ${receiver}`, gift: true });
  }

  function tapSeat(seat) {
    if (pad.cards.length) return move(seat, pad.text);
    chosen = chosen === seat ? null : seat;
    draw();
  }

  byId("play").onclick = () => move(actor(), pad.text);
  byId("bomb").onclick = () => move(actor(), `bombs ${pad.text}`);
  byId("stack").onclick = () => move(null, `stacks ${pad.text}`);
  byId("pass").onclick = () => move(actor(), "pass");
  byId("all-pass").onclick = () => move(null, "all pass");
  byId("new-game").onclick = () => send({ line: "Game" });
  byId("give").onclick = () => give(owed()[0], pad.text);
  byId("unseen").onclick = () => give(owed()[0]);
  byId("all-unseen").onclick = () => {
    for (const swap of owed()) give(swap);
  };

  function draw() {
    const [swap] = owed();
    pad.decks = outbox.state.decks;
    drawStatus(swap);
    drawSeats();
    shadePad(swap);
    drawMoves(swap);
    drawAhead(swap);
  }

  function drawStatus(swap) {
    const { state, unsure, queue } = outbox;
    let prompt = swap?.prompt ?? (unsure ? gettext("Whoever is next") : state.prompt);
    if (chosen !== null) prompt = fill(gettext("{player} to play"), { player: state.seats[chosen].name });
    if (byId("prompt").textContent !== prompt) byId("prompt").textContent = prompt;
    const unsent = unsure && fill(gettext("Unsent: {what}"), { what: lastOf(queue).line });
    const player = state.top && state.seats[state.top.seat].short;
    redraw(byId("top"), [unsent, player, state.top], () => {
      if (unsent) return [unsent];
      if (!state.top) return [];
      byId("top").style.setProperty("--count", state.top.cards.length);
      return [element("small", {}, player), ...state.top.cards.map(face)];
    });
  }

  function drawSeats() {
    const { state, unsure } = outbox;
    redraw(byId("seats"), state.seats.map((seat) => seat.name), () =>
      state.seats.map(({ name, short }, seat) =>
        button([element("span", { title: name }, short), element("small")], () => tapSeat(seat)),
      ),
    );
    for (const [seat, key] of [...byId("seats").children].entries()) {
      const { cards, passed, out } = state.seats[seat];
      const note = out ? gettext("out") : passed ? `${cards} · ${gettext("passed")}` : cards;
      key.lastChild.textContent = unsure ? "" : note;
      key.classList.toggle("passed", !unsure && (passed || out));
      key.setAttribute("aria-pressed", seat === (chosen ?? (unsure ? null : state.turn)));
    }
  }

  function shadePad(swap) {
    const { state, unsure } = outbox;
    const tapped = sinceGameBegan(outbox).flatMap((tap) => tap.cards ?? []);
    const copies = (card) => (inLaterGame(outbox) ? state.decks : state.copies[card]);
    const usable = unsure || swap ? null : state.seats[chosen ?? state.turn]?.usable;
    pad.shade({
      gone: (card) => tapped.filter((each) => each === card).length >= copies(card),
      usable: (card) => usable?.includes(card) ?? true,
    });
  }

  function drawMoves(swap) {
    const { state, unsure, queue } = outbox;
    const picked = pad.cards.length;
    const may = (name) => state.buttons[name] !== null && (unsure || state.buttons[name]);
    const shown = {
      "new-game": unsure && !picked && !swap,
      "all-unseen": swap && !picked && owed().length > 1,
      unseen: swap && !picked,
      give: swap && picked,
      "all-pass": !swap && !picked,
      pass: !swap && !picked,
      stack: !swap && picked && may("stack"),
      bomb: !swap && picked && may("bomb"),
      play: !swap && picked,
    };
    for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
    const nobody = !queue.length && actor() === null;
    byId("play").disabled = nobody;
    byId("pass").disabled = nobody || (!queue.length && !may("pass") && chosen === null);
    byId("all-pass").disabled = !queue.length && !may("all_pass");
  }

  function drawAhead(swap) {
    const { state, unsure } = outbox;
    const everyone = state.seats.map((_, seat) => seat);
    const possible = !swap && state.ahead.sizes.includes(pad.cards.length);
    const ahead = possible ? (unsure ? everyone : state.ahead.seats) : [];
    byId("ahead").hidden = !ahead.length;
    status.classList.toggle("gives-way", ahead.length > 0);
    redraw(byId("ahead").lastElementChild, ahead.map((seat) => [seat, state.seats[seat].name]), () =>
      ahead.map((seat) => {
        const key = button(state.seats[seat].short, () => move(seat, pad.text, { ahead: true }));
        key.setAttribute("aria-label", fill(gettext("{player} out of turn"), { player: state.seats[seat].name }));
        return key;
      }),
    );
  }

  return draw;
}
