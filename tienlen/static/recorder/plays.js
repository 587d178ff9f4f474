// Play by play, on the pad of ranks or the full one. A tap that names nobody leaves the player to the core.

import { face, isExact, rankOf } from "../cards.js";
import { button, byId, element, measure, redraw } from "../dom.js";
import { lastOf } from "../lists.js";
import { fill, gettext } from "../phrases.js";
import { Pad } from "./pad.js";
import { RankPad } from "./ranks.js";
import { sentence } from "./sentences.js";
import { shapeId, shapeName, TWO } from "./shapes.js";
import { Shelf } from "./shelf.js";
import { cardsText, suitPicker } from "./suits.js";
import { bombsOn, isBombShape, topPlay } from "./top-play.js";

const LEGIBLE_PX = 36;
const TWO_ROWS_PX = 100;
/** For a state that an older release left on the phone. */
const NO_RULES = { shapes: [], bombs: {} };
const SAID = {
  "": gettext("{player} plays"),
  leads: gettext("{player} leads"),
  bombs: gettext("{player} bombs with"),
  stacks: gettext("{player} stacks"),
  pass: gettext("{player} passes."),
  all: gettext("All the others pass."),
};

export function playsPanel(outbox, endGame) {
  const again = () => draw(outbox.table);
  const pad = new Pad(byId("plays"), again);
  const ranks = new RankPad(byId("ranks"), tapRanks, again);
  const status = byId("top").parentElement;
  const preference = new Shelf("tienlen-pad");
  let fullPad = preference.read() === "full";
  outbox.pad = fullPad ? "full" : "ranks";
  /** The seat that was tapped for the next play. */
  let chosen = null;
  /** A play by ranks that waits to be told whose it is. */
  let unclaimed = null;
  /** The last play, while it is being put right. */
  let fixing = null;

  measure(status, ({ height }) => {
    status.classList.toggle("squeezed", height < LEGIBLE_PX);
    status.classList.toggle("short", height < TWO_ROWS_PX);
  });

  const rules = () => outbox.state.pad ?? NO_RULES;
  // While taps are on their way the turn is the core's to know, so the line names nobody.
  const actor = () => chosen ?? (outbox.pending.length ? null : outbox.state.turn);
  // Swapped cards need their suits.
  const byRanks = (table) => !fullPad && !table.swaps.length;

  function clear() {
    [chosen, unclaimed, fixing] = [null, null, null];
    pad.pick([]);
    ranks.clear();
  }

  function send(tap) {
    clear();
    outbox.add({ ...tap, game: outbox.table.game });
  }

  function move(seat, { verb = "", cards = [], given = cards, ...more }) {
    const player = outbox.table.seats?.[seat];
    const line = [player && `${player.written}:`, verb, cardsText(given)].filter(Boolean).join(" ");
    const [word] = verb.split(" ");
    const leader = word === "leads" && !outbox.pending.length ? outbox.state.seats[outbox.state.leader] : null;
    const name = (player ?? leader)?.name ?? (word === "stacks" ? gettext("The player on top") : gettext("The next player"));
    const said = word === "leads" && !(player ?? leader) ? gettext("A new lead:") : fill(SAID[word] ?? SAID[""], { player: name });
    send({ kind: "play", line, said, cards, given, verb, seat, ...more });
  }

  function nobodyKnowsWhoOpens({ played, described, undone }) {
    return !played && !undone && (described ? outbox.state.turn === null : !rules().winner_opens);
  }

  function tapRanks(play, shape) {
    // Money can hang on who bombed, so that is never guessed, nor that a bomb was only led.
    const mayBomb = play.verb === "bombs" || (shape && topPlay(outbox, outbox.table) && isBombShape(shape, rules()));
    if (chosen !== null || !(mayBomb || nobodyKnowsWhoOpens(outbox.table))) return move(chosen, play);
    unclaimed = play;
    again();
  }

  function give({ giver, receiver, count }, cards = "") {
    const [from, to] = [giver, receiver].map((name) => outbox.table.seats.find((seat) => seat.name === name).written);
    const said = cards ? gettext("{giver} gives {receiver}") : gettext("{giver} gives {receiver} cards that were not seen.");
    const line = `${from}: gives ${cards || Array(count).fill("??").join(" ")} to ${to}`;
    send({ kind: "gift", line, said: fill(said, { giver, receiver }), cards: pad.cards });
  }

  /** The cards that a tap on a name would record. */
  const inHand = () => fixing ?? unclaimed ?? (pad.cards.length ? { cards: pad.cards } : null);

  function tapSeat(seat, more = {}) {
    if (fixing) return redo({ seat, ahead: false, ...more });
    if (inHand()) return move(seat, { ...inHand(), ...more });
    chosen = chosen === seat ? null : seat;
    again();
  }

  function tapTop() {
    const top = topPlay(outbox, outbox.table);
    const wasFixing = fixing;
    if (unclaimed) return;
    // A play that is no longer the last tap is mended like any earlier one.
    if (!top?.redo) return byId("to-plays").click();
    clear();
    if (!wasFixing) {
      fixing = { cards: top.cards, given: top.tap?.given, shapes: top.shapes };
      byId("suits").replaceChildren(suitPicker(top.cards, (cards) => Object.assign(fixing, { cards, given: cards, changed: true })));
    }
    again();
  }

  /** An undo and the play again, which works whether or not the core has had the first. */
  function redo(changes) {
    const { cards, given, shapes } = fixing;
    const { seat, ...how } = { ...topPlay(outbox, outbox.table).redo, ...changes };
    outbox.add({ kind: "undo", line: "undo", game: outbox.table.game, said: gettext("The tap before is undone.") });
    move(seat, { cards, given, shapes, ...how });
  }

  function cancel() {
    clear();
    again();
  }

  byId("top").onclick = tapTop;
  byId("top").addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && tapTop());
  byId("fixed").onclick = () => (fixing.changed ? redo({}) : cancel());
  byId("never-mind").onclick = cancel;
  byId("play").onclick = () => move(actor(), { cards: pad.cards });
  byId("bomb").onclick = () => move(actor(), { verb: "bombs", cards: pad.cards });
  byId("stack").onclick = () => (pad.cards.length ? move(null, { verb: "stacks", cards: pad.cards }) : ranks.choose("stacks"));
  byId("pass").onclick = () => move(actor(), { verb: "pass" });
  byId("all-pass").onclick = () => move(null, { verb: "all pass" });
  byId("missed").onclick = () => ranks.missed();
  byId("new-game").onclick = endGame;
  byId("give").onclick = () => give(outbox.table.swaps[0], pad.text);
  byId("unseen").onclick = () => give(outbox.table.swaps[0]);
  byId("all-unseen").onclick = () => {
    for (const swap of outbox.table.swaps) give(swap);
  };
  byId("other-pad").onclick = () => {
    fullPad = !fullPad;
    const name = fullPad ? "full" : "ranks";
    preference.write(name);
    outbox.pad = name;
    cancel();
  };
  // Half a play was meant for the table as it stood.
  outbox.addEventListener("news", () => (fixing || unclaimed) && cancel());

  function draw(table) {
    const sure = table.described && !outbox.unsure;
    const current = table.described && !outbox.pending.length;
    const top = topPlay(outbox, table);
    const seats = table.seats ?? [];
    if (!seats[chosen]) chosen = null;
    if (!top?.redo) fixing = null;
    if (byRanks(table) && pad.cards.length) pad.pick([]);
    byId("plays").setAttribute("data-pad", fixing ? "suits" : byRanks(table) ? "ranks" : "full");
    byId("plays").classList.toggle("asks-who", Boolean(unclaimed));
    const giver = seats.findIndex(({ name }) => name === table.swaps[0]?.giver);
    const turn = giver >= 0 ? giver : (chosen ?? (current && !unclaimed ? expected(top) : null));
    drawPrompt(table, current, turn);
    drawTop(table, top);
    drawSeats(seats, sure, fixing ? top.redo.seat : turn);
    drawPads(table, sure, top && current ? { ...top, sure: true, unanswerable: mustLead(top, seats) } : top);
    drawMoves(table, sure, top);
    drawAhead(table, sure);
  }

  /** Whether the top's own player was tapped, or nobody who is still in the trick has enough cards. */
  function mustLead(top, seats) {
    return chosen === top.seat || !seats.some(({ cards, passed, out }, seat) => seat !== top.seat && !passed && !out && cards >= top.cards.length);
  }

  function expected(top) {
    return { leads: outbox.state.leader, stacks: top?.seat, bombs: null, "": outbox.state.turn }[ranks.verb] ?? null;
  }

  function promptFor(table, current, turn) {
    if (fixing) return gettext("Tap a name or a suit");
    if (unclaimed) return gettext("Who played it?");
    if (table.swaps.length) return table.swaps[0].prompt;
    if (ranks.asksForShape) return gettext("Which shape was it?");
    if (ranks.twos.length) return gettext("Tap each 2 that was played");
    const player = table.seats?.[turn];
    if (ranks.verb) {
      const what = ranks.shape ? shapeName(ranks.shape) : gettext("Stack");
      const ask = ranks.shape?.length > 1 ? gettext("{shape}: tap the highest rank") : gettext("{shape}: tap the rank");
      return [player?.short, fill(ask, { shape: what })].filter(Boolean).join(" · ");
    }
    if (chosen !== null) return fill(gettext("{player} to play"), { player: player.short });
    if (current) return outbox.state.prompt;
    return (!table.played && lastOf(table.duties)?.prompt) || (outbox.unsure ? gettext("Whoever is next") : "…");
  }

  function drawPrompt(table, current, turn) {
    const prompt = promptFor(table, current, turn);
    if (byId("prompt").textContent !== prompt) byId("prompt").textContent = prompt;
    byId("new-game").hidden = !status.classList.toggle("ends", outbox.unsure && table.played);
    byId("to-plays").hidden = !(table.described && outbox.state.top);
  }

  function drawTop({ seats }, top) {
    const last = lastOf(outbox.pending);
    const unsent = outbox.unsure && last !== top?.tap && !unclaimed && last;
    const cards = (unclaimed ?? top)?.cards ?? [];
    const player = unclaimed ? null : (seats?.find(({ name }) => name === top?.player?.name)?.short ?? null);
    redraw(byId("top"), [unsent?.key, player, cards], () => {
      byId("top").style.setProperty("--count", unsent ? 13 : cards.length || 1);
      return unsent ? [sentence(unsent)] : [...(player ? [element("small", {}, player)] : []), ...cards.map(face)];
    });
    const opens = !unsent && !unclaimed && cards.length > 0;
    byId("top").hidden = !unsent && !cards.length;
    byId("top").classList.toggle("opens", opens);
    status.classList.toggle("few", !unsent && cards.length < 3);
    status.classList.toggle("many", !unsent && cards.length > 5);
  }

  function drawSeats(seats, sure, lit) {
    redraw(byId("seats"), seats.map((seat) => [seat.name, seat.short]), () =>
      seats.map(({ name, short }, seat) => button([element("span", { title: name }, short), element("small")], () => tapSeat(seat))),
    );
    for (const [seat, key] of [...byId("seats").children].entries()) {
      const { cards, passed, out } = seats[seat];
      const gone = outbox.state.result.last.includes(seat) ? `${cards} · ${gettext("frozen")}` : gettext("out");
      const note = out ? gone : passed ? `${cards} · ${gettext("passed")}` : cards;
      key.lastChild.textContent = sure ? note : "";
      key.classList.toggle("passed", sure && (passed || out));
      key.setAttribute("aria-pressed", seat === lit);
    }
  }

  function drawPads(table, sure, top) {
    const { state } = outbox;
    const { decks } = state;
    const known = table.described && !table.undone;
    const tapped = table.taps.flatMap((tap) => (tap.kind === "play" && tap.cards) || []);
    const copies = (card) => (known ? state.copies[card] : decks) - tapped.filter((each) => each === card).length;
    const ofRank = (rank) => ((known ? state.ranks?.[rank] : null) ?? 4 * decks) - tapped.filter((each) => rankOf(each) === rank).length;
    ranks.draw({ rules: rules(), top, decks, left: (rank, card) => (card ? copies(card) : ofRank(rank)) });
    drawBombs(table, top, ofRank(TWO));
    pad.decks = decks;
    if (byRanks(table)) return;
    const usable = sure && !table.swaps.length ? state.seats[chosen ?? state.turn]?.usable : null;
    pad.shade({ gone: (card) => copies(card) <= 0, usable: (card) => usable?.includes(card) ?? true });
  }

  function drawMoves(table, sure, top) {
    const { state, pending } = outbox;
    const [swap] = table.swaps;
    const picked = pad.cards.length;
    const asking = fixing || unclaimed;
    const idle = !swap && !picked && !asking;
    const may = (name) => state.buttons[name] !== null && (!sure || pending.length > 0 || state.buttons[name]);
    const shown = {
      "other-pad": idle,
      "all-unseen": table.swaps.length > 1 && !picked,
      unseen: swap && !picked,
      give: swap && picked,
      missed: idle,
      "all-pass": idle && fullPad,
      pass: idle,
      // On the pad of ranks it keeps its place, so that no key moves under a finger.
      stack: fullPad ? !swap && picked && may("stack") : idle && state.buttons.stack !== null,
      bomb: !swap && picked && may("bomb"),
      play: !swap && picked,
      "never-mind": asking,
      fixed: fixing,
    };
    for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
    const nobody = !pending.length && actor() === null;
    byId("play").disabled = nobody;
    byId("give").disabled = picked !== swap?.count;
    byId("pass").disabled = nobody || (!may("pass") && chosen === null);
    byId("pass").classList.toggle("primary", fullPad);
    byId("all-pass").disabled = !may("all_pass");
    byId("stack").disabled = !top || !may("stack");
    byId("stack").setAttribute("aria-pressed", ranks.verb === "stacks");
    byId("missed").textContent = ranks.twos.length ? gettext("Suit not seen") : gettext("I missed that");
    byId("other-pad").textContent = fullPad ? gettext("Ranks only") : gettext("All cards");
  }

  function drawBombs(table, top, twosLeft) {
    const bombs = byRanks(table) && !inHand() ? bombsOn(top, rules(), twosLeft) : [];
    byId("bombs").hidden = !bombs.length;
    const keys = byId("bombs").lastElementChild;
    redraw(keys, bombs, () => bombs.map((shape) => Object.assign(button(shapeName(shape), () => ranks.choose("bombs", shape)), { value: shapeId(shape) })));
    for (const key of keys.children) key.setAttribute("aria-pressed", ranks.verb === "bombs" && key.value === shapeId(ranks.shape));
  }

  function drawAhead({ seats, swaps }, sure) {
    const { state } = outbox;
    const possible = seats && !swaps.length && state.ahead.sizes.includes(inHand()?.cards.length);
    const ahead = possible ? (sure && !fixing ? state.ahead.seats : seats.map((_, seat) => seat)) : [];
    byId("ahead").hidden = !ahead.length;
    status.classList.toggle("gives-way", ahead.length > 0 || !byId("bombs").hidden);
    redraw(byId("ahead").lastElementChild, ahead.map((seat) => [seat, seats[seat].name]), () =>
      ahead.map((seat) => {
        const key = button(seats[seat].short, () => tapSeat(seat, { ahead: true }));
        key.setAttribute("aria-label", fill(gettext("{player} out of turn"), { player: seats[seat].name }));
        return key;
      }),
    );
  }

  function pick(cards) {
    clear();
    pad.pick(cards.filter(isExact));
  }

  // Undo takes back half a play before it takes back a whole one.
  return { draw, pick, begun: () => Boolean(ranks.begun || fixing || unclaimed), undo: clear };
}
