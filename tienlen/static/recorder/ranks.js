// The pad for one thumb: a row of shapes, twelve ranks and the four 2s.

import { face, isExact, rankLabel, UNSEEN } from "../cards.js";
import { button, element, redraw } from "../dom.js";
import { gettext } from "../phrases.js";
import { canEndIn, cardsUpTo, SINGLE, shapeId, shapeName, sizeOf, TWO } from "./shapes.js";

const SHAPES_IN_THE_ROW = 5;
const suitsOf = (rank) => [0, 1, 2, 3].map((suit) => 4 * rank + suit);
const TWOS = suitsOf(TWO);

export class RankPad {
  /** The shape that was tapped for the next play, if any. */
  shape = null;
  /** "leads", "bombs" or "stacks", or nothing for an answer. */
  verb = "";
  /** The 2s tapped so far, for a play that has several. */
  twos = [];

  #rules = { shapes: [] };
  #top = null;
  #left = () => 1;
  #decks = 1;
  /** Shapes that stand in place of the ranks, and what a tap on one does. */
  #question = null;
  #row = element("div", { className: "shapes" });
  #grid = element("div", { className: "rank-keys" });
  #others = element("div", { className: "other-shapes", hidden: true });
  #onplay;
  #onchange;

  /** `onplay` gets the `cards`, the `shapes` that they may have, and the shorthand's `verb` and `given` cards; and the shape that was tapped. */
  constructor(root, onplay, onchange = () => this.#show()) {
    this.#onplay = onplay;
    this.#onchange = onchange;
    const key = (label, data, onclick) => {
      const made = button([label, element("small")], onclick);
      Object.assign(made.dataset, data);
      return made;
    };
    const ranks = Array.from({ length: TWO }, (_, rank) => key(element("b", {}, rankLabel(rank)), { rank }, () => this.#play(rank)));
    this.#grid.append(...ranks, ...TWOS.map((two) => key(face(two), { two }, () => this.#tapTwo(two))));
    for (const part of [this.#row, this.#grid]) part.dataset.steady = "";
    root.classList.add("ranks");
    root.append(this.#row, element("div", {}, this.#grid, this.#others));
  }

  get begun() {
    return Boolean(this.shape || this.verb || this.twos.length || this.#question);
  }

  /** Whether it waits to be told the shape of a lead that nobody saw. */
  get asksForShape() {
    return this.#question?.rank !== undefined;
  }

  clear() {
    [this.shape, this.verb, this.twos, this.#question] = [null, "", [], null];
  }

  /** Choosing the same again takes the choice back. */
  choose(verb, shape = null) {
    const same = verb === this.verb && (shape && shapeId(shape)) === (this.shape && shapeId(this.shape));
    this.clear();
    if (!same) [this.verb, this.shape] = [verb, shape];
    this.#onchange();
  }

  /** The play was not seen, or not all of its 2s were. */
  missed() {
    if (this.twos.length) return this.#play(TWO, this.twos[0]);
    const { shape, verb } = this;
    const shapes = shape ? this.#rules.shapes.filter((each) => sizeOf(each) === sizeOf(shape)) : this.#answering;
    const cards = Array(shapes.length ? sizeOf(shapes[0]) : 1).fill(UNSEEN);
    this.#done({ cards, shapes, verb: shape ? verb : this.#verbWithNoShape });
  }

  /**
   * `top` has its `cards`, the `shapes` that it may have, its `rank` if known, and whether the trick is `closed`.
   * It is `sure` if the core has had every tap, and `unanswerable` if whoever plays next must lead.
   */
  draw({ rules, top, decks = 1, left = () => 1 }) {
    [this.#rules, this.#top, this.#decks, this.#left] = [rules, top, decks, left];
    this.#show();
  }

  get #leadIsDue() {
    return !this.#top || (this.#top.closed && this.verb !== "stacks");
  }

  get #answering() {
    return this.#leadIsDue ? [SINGLE] : this.#top.shapes;
  }

  get #verbWithNoShape() {
    return this.#leadIsDue ? "leads" : `${this.verb} to`.trim();
  }

  /** The core is held to what the key says, unless taps are on their way and it knows better. */
  #verbFor(rank, two) {
    if (this.verb || this.#leadIsDue || !this.#top.sure) return this.shape ? this.verb : this.#verbWithNoShape;
    return this.#startsAgain(rank, two) ? "leads" : "answers to";
  }

  /** What a key is expected to record. */
  #shapesFor(rank, two) {
    if (this.shape) return [this.shape];
    return this.#startsAgain(rank, two) ? [SINGLE] : this.#answering.filter((shape) => canEndIn(shape, rank));
  }

  #startsAgain(rank, two) {
    if (this.shape || this.verb || this.#leadIsDue) return false;
    const { shapes, rank: topRank, unanswerable } = this.#top;
    const answers = (shape) => canEndIn(shape, rank) && (rank !== topRank || this.#winsBySuit(shape, rank, two));
    return Boolean(unanswerable) || rank < (topRank ?? 0) || (shapes.length > 0 && !shapes.some(answers));
  }

  /** Whether the cards that are left of the top's own rank can beat it. */
  #winsBySuit({ width, length, follows }, rank, two) {
    if (follows && !(two && width * length === 1)) return false;
    const high = Math.max(4 * rank + Math.ceil(width / this.#decks) - 1, ...this.#top.cards.filter(isExact));
    const cards = two && width === 1 ? [two] : suitsOf(rank);
    return this.#left(rank) >= width && cards.some((card) => card > high && this.#left(rank, card) > 0);
  }

  #tapTwo(two) {
    const others = this.twos.filter((picked) => picked !== two);
    const copies = (this.twos.length - others.length + 1) % (this.#decks + 1);
    this.twos = [...others, ...Array(copies).fill(two)].sort((a, b) => a - b);
    const [{ width } = SINGLE] = this.#shapesFor(TWO, two);
    if (width === TWOS.length * this.#decks) this.twos = TWOS;
    if (this.twos.length >= width) this.#play(TWO, two);
    else this.#onchange();
  }

  #play(rank, two = null) {
    const shapes = this.#shapesFor(rank, two);
    const known = rank === TWO ? this.twos : [];
    const play = (shape, verb) => this.#done({ cards: cardsUpTo(shape ?? SINGLE, rank, known), shapes: shape ? [shape] : [], verb });
    if (shapes.length < 2) return play(shapes[0], this.#verbFor(rank, two));
    this.#question = { shapes, rank, answer: (shape) => play(shape, this.verb || (this.#top.sure ? "answers" : "")) };
    this.#onchange();
  }

  #done(play) {
    // After "to", only what was tapped is sent, and the core fills in the trick's shape.
    const given = play.verb.endsWith("to") ? play.cards.slice(-Math.max(1, this.twos.length)) : play.cards;
    const { shape } = this;
    this.clear();
    this.#onplay({ ...play, given }, shape);
    this.#show();
  }

  #toggleOthers() {
    const wasOpen = this.#question;
    this.clear();
    if (!wasOpen) this.#question = { shapes: this.#rules.shapes.slice(SHAPES_IN_THE_ROW), answer: (shape) => this.choose("leads", shape) };
    this.#onchange();
  }

  #show() {
    const usual = this.#rules.shapes.slice(0, SHAPES_IN_THE_ROW);
    const shapeKey = (shape, act) => Object.assign(button(shapeName(shape), () => act(shape)), { value: shapeId(shape) });
    redraw(this.#row, usual, () => [
      ...usual.map((shape) => shapeKey(shape, () => this.choose("leads", shape))),
      Object.assign(button(gettext("Other"), () => this.#toggleOthers()), { value: "other" }),
    ]);
    const led = this.verb === "leads" ? shapeId(this.shape) : this.#question && !this.asksForShape ? "other" : null;
    const lit = led && (usual.some((shape) => shapeId(shape) === led) ? led : "other");
    for (const key of this.#row.children) key.setAttribute("aria-pressed", key.value === lit);

    const asked = this.#question?.shapes ?? [];
    [this.#others.hidden, this.#grid.hidden] = [!this.#question, Boolean(this.#question)];
    redraw(this.#others, asked, () => asked.map((shape) => shapeKey(shape, (tapped) => this.#question.answer(tapped))));
    for (const key of this.#grid.children) this.#showKey(key);
  }

  #showKey(key) {
    const two = key.dataset.two && Number(key.dataset.two);
    const rank = two ? TWO : Number(key.dataset.rank);
    const [shape, ...others] = this.#shapesFor(rank, two);
    const again = this.#startsAgain(rank, two);
    key.disabled = Boolean(this.shape) && !canEndIn(this.shape, rank);
    key.classList.toggle("low", again);
    // It can still be tapped: the core says who played it, and offers to mend that.
    key.classList.toggle("gone", this.#left(rank, two) <= 0);
    if (two) key.setAttribute("aria-pressed", this.twos.includes(two));
    const caption = again ? gettext("new lead") : shape && !others.length && !key.disabled ? captionOf(shape, rank) : "";
    if (key.lastChild.textContent !== caption) key.lastChild.textContent = caption;
  }
}

function captionOf({ width, length }, rank) {
  const span = length > 1 ? `${rankLabel(rank - length + 1)}–${rankLabel(rank)}` : "";
  return [span, width > 1 ? `×${width}` : ""].filter(Boolean).join(" ");
}
