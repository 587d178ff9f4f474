// A game as plain numbers. The keys are the page's own, since an iPhone's number pad has no minus.

import { button, byId, element, redraw } from "../dom.js";
import { fill, gettext } from "../phrases.js";

/** Amounts are added as whole hundredths, which is exact. */
const PARTS = 100;
const AMOUNT = /^-?(0|[1-9]\d{0,6})?(\.\d{0,2})?$/;
const POINT = (0.5).toLocaleString(document.documentElement.lang)[1];

const parts = (text) => (/\d/.test(text) ? Math.round(Number(text) * PARTS) : null);
const signed = (amount) => `${amount > 0 ? "+" : ""}${amount / PARTS}`;
const shown = (text) => text.replace("-", "−").replace(".", POINT);
const sum = (amounts) => amounts.reduce((total, amount) => total + (amount ?? 0), 0);

export function numbersPanel(outbox) {
  let typed = [];
  let at = 0;
  let typedOn = "";
  /** Whether the next digit begins the amount again. */
  let arrived = false;

  /** Null for a player who has none yet. The last is filled in, where a game sums to zero. */
  function amounts() {
    const given = typed.map(parts);
    const oneLeft = given.filter((amount) => amount === null).length === 1;
    return outbox.state.result.balanced && oneLeft ? given.map((amount) => amount ?? 0 - sum(given)) : given;
  }

  const difference = () => (outbox.state.result.balanced ? sum(amounts()) : 0);
  const complete = () => typed.length > 0 && !amounts().includes(null);

  function moveTo(seat) {
    [at, arrived] = [seat, true];
  }

  function type(key) {
    const text = typed[at];
    const kept = arrived && parts(text) !== null ? "" : text;
    const edited = { minus: text.startsWith("-") ? text.slice(1) : `-${text}`, back: text.slice(0, -1) }[key] ?? kept + key;
    if (AMOUNT.test(edited)) typed[at] = edited;
    arrived = false;
  }

  function send() {
    const { game, seats } = outbox.table;
    const scores = amounts().map((amount, seat) => ({ ...seats[seat], amount }));
    const ranked = [...scores].sort((a, b) => b.amount - a.amount).map(({ name }) => name);
    const places = new Set(amounts()).size === seats.length ? ranked : null;
    const line = `Scores ${scores.map(({ written, amount }) => `${written} ${signed(amount)}`).join(", ")}`;
    const said = scores.map(({ name, amount }) => `${name} ${shown(signed(amount))}`).join(" · ");
    typedOn = "";
    outbox.add({ kind: "numbers", game, line, said, places, ends: true });
  }

  function press(key) {
    if (!typed.length) return;
    if (key === "done") return complete() && !difference() && send();
    if (key === "next") moveTo((at + 1) % typed.length);
    else type(key);
    outbox.redraw();
  }

  function undo() {
    const seat = typed[at] ? at : typed.map(Boolean).lastIndexOf(true);
    typed[seat] = "";
    moveTo(seat);
  }

  for (const key of byId("digits").children) key.onclick = () => press(key.value);
  byId("digits").querySelector("[value='.']").textContent = POINT;

  function prompt(table) {
    const { stake } = outbox.state.result;
    if (complete() && difference()) {
      return fill(gettext("These add up to {sum}, and must add up to 0."), { sum: shown(signed(difference())) });
    }
    if (table.extras.noted.some((note) => note.chop)) return gettext("Count this game’s chops in these numbers.");
    return stake ? fill(gettext("Won or lost, in stakes of {stake}"), { stake }) : gettext("What did each win or lose?");
  }

  function draw(table) {
    const seats = table.seats ?? [];
    const names = seats.map((seat) => seat.name);
    const on = JSON.stringify([table.game, names]);
    if (on !== typedOn) [typed, at] = [names.map(() => ""), 0];
    typedOn = on;
    const choose = (seat) => {
      moveTo(seat);
      draw(outbox.table);
    };
    redraw(byId("amounts"), names, () =>
      seats.map(({ name, short }, seat) => button([element("span", { title: name }, short), element("b")], () => choose(seat))),
    );
    const all = amounts();
    for (const [seat, key] of [...byId("amounts").children].entries()) {
      const filledIn = parts(typed[seat]) === null && all[seat] !== null;
      key.lastChild.textContent = shown(typed[seat] || (filledIn ? signed(all[seat]) : ""));
      key.classList.toggle("filled-in", filledIn);
      key.setAttribute("aria-pressed", seat === at);
    }
    byId("numbers-prompt").textContent = prompt(table);
    byId("numbers-prompt").classList.toggle("lost", complete() && difference() !== 0);
    byId("numbers-done").disabled = !complete() || difference() !== 0;
  }

  /** A laptop's own keys. Returns whether it was one of them. */
  function keyboard(key) {
    const finished = complete() ? "done" : "next";
    const meant = { "-": "minus", Backspace: "back", " ": "next", Enter: finished, ",": "." }[key] ?? (/^[\d.]$/.test(key) && key);
    if (meant) press(meant);
    return Boolean(meant);
  }

  return { draw, undo, keyboard, begun: () => typed.some(Boolean) };
}
