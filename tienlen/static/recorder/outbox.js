// Taps wait here, on the phone's own disk, until the server has them. One request is made at a
// time, so they go in in order, and each keeps its key, so sending it twice records it once.

import { foresee } from "./foresee.js";
import { appended, inserted, isUndo, renumbered, restored } from "./queue.js";
import { reseated } from "./reseating.js";
import { Denied, getState, postTap, Unreachable } from "./server.js";
import { Shelf } from "./shelf.js";

const POLL_MS = 1500;
const DENIED_POLL_MS = 10_000;
const SLOW_MS = 2500;
const MOST_DISCARDS_KEPT = 30;
const PAUSED = { kind: "paused" };

/** While only plays are added, the server leaves out what follows from the rules. */
function withRules(state, known) {
  if (state.pad) return state;
  return { ...state, pad: known.pad, handover: known.handover, extras: { ...state.extras, offers: known.extras.offers } };
}

export class Outbox extends EventTarget {
  /** The table as the server last described it. */
  state = null;
  /** The score sheet, with the `tag` by which the server knows that this phone has it. */
  sheet = null;
  queue = [];
  /** Why the queue has stopped, until somebody mends it or sends it on. */
  held = null;
  /** The taps of each discard, latest first. */
  discarded = [];
  /** Where the next tap goes, if not at the end: before the tap with this `key`, or to `replace` it. */
  mending = null;
  /** "online", "offline" or "denied". */
  link = "online";
  /** The server's word for why it is "denied", if it gave one. */
  denial = null;

  /** The `seq` that the first waiting tap was made on. */
  #base = 0;
  #log;
  #shelf;
  // One for all tables, so that old sheets never take the room that taps need.
  #sheetShelf = new Shelf("tienlen-sheet");
  #stale = true;
  #pad = "";
  #wake = () => {};

  constructor(log) {
    super();
    this.#log = log;
    this.#shelf = new Shelf(`tienlen-outbox-${log}`);
    this.#load();
    this.#loadSheet();
    // Another tab's state comes with its sheet, which the server will not send to this one again.
    addEventListener("storage", () => this.#changed(() => this.#loadSheet(), { save: false }));
    addEventListener("pageshow", ({ persisted }) => (this.#stale ||= persisted));
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
  }

  /** The waiting taps that come before the next one to be made. */
  get pending() {
    return this.mending ? this.queue.slice(0, this.#indexOf(this.mending)) : this.queue;
  }

  /** The table as the next tap will find it. */
  get table() {
    return foresee(this.state, this.pending);
  }

  /** Whether `state` is known to be out of date for more than a moment. */
  get unsure() {
    return this.pending.length > 0 && (this.link !== "online" || !this.#ready);
  }

  get survivesReload() {
    return this.#shelf.works;
  }

  add(tapped) {
    this.#edit(() => {
      const { mending } = this;
      const tap = { ...tapped, seated: this.table.seats?.map(({ name, written }) => ({ name, written })) };
      if (!this.queue.length) this.#base = this.state.seq;
      if (mending) this.#mend(mending, tap, mending);
      else this.queue = appended(this.queue, tap);
    });
  }

  /** With null, taps go to the end again. */
  mendAt(place) {
    this.#edit(() => (this.mending = place));
  }

  replace(old, tap) {
    this.#edit(() => this.#mend(old, tap, { replace: true }));
  }

  /** Puts these taps ahead of the refused one, which is then tried again, as `line` if that is given. */
  remedy(taps, line = null) {
    this.#edit(() => {
      const [refused] = this.queue;
      if (this.held?.kind !== "refused") return;
      if (line) this.queue = inserted(this.queue, 0, { ...refused, line }, { replace: true });
      for (const [n, tap] of taps.entries()) this.queue = inserted(this.queue, n, { game: refused.game, seated: refused.seated, ...tap }, { replace: false });
      this.#release();
    });
  }

  /** Gives the first tap to this game, and moves those after it as far. */
  moveTo(game) {
    this.#edit(() => {
      this.queue = renumbered(this.queue, 0, game - this.queue[0].game);
      this.#release();
    });
  }

  /** Gives every waiting tap to the players who have since taken these seats. */
  reseat(changes) {
    this.#edit(() => {
      this.queue = this.queue.map((tap) => reseated(tap, changes));
      this.#release();
    });
  }

  /** The rest then wait for `send`, so that these can still be put back in their places. */
  discard(taps) {
    this.#edit(() => {
      const gone = this.queue.filter((tap) => !tap.tried && taps.some(({ key }) => key === tap.key));
      if (!gone.length) return;
      if (!this.held || gone.includes(this.queue[0])) this.#release(PAUSED);
      this.queue = this.queue.filter((tap) => !gone.includes(tap));
      this.discarded = [gone, ...this.discarded].slice(0, MOST_DISCARDS_KEPT);
    });
  }

  putBack(index) {
    this.#edit(() => {
      if (!this.queue.length) this.#base = this.state.seq;
      this.queue = restored(this.queue, this.discarded.splice(index, 1).flat());
      this.#release(PAUSED);
    });
  }

  /** For a change that only the screen has, such as half a result. */
  redraw() {
    this.dispatchEvent(new Event("change"));
  }

  send() {
    this.#edit(() => this.#release());
  }

  /** The state says which cards to dim only if this is the full one. */
  set pad(name) {
    this.#pad = name;
    this.#stale ||= name === "full";
    this.#wake();
  }

  async run() {
    for (;;) {
      // A weak signal does not fail, it hangs, and the recorder cannot wait to find out.
      const slow = setTimeout(() => this.link === "online" && this.#setLink("offline"), SLOW_MS);
      const link = await this.#exchange().catch((error) => this.#linkAfter(error));
      clearTimeout(slow);
      this.#setLink(link);
      if (link !== "online" || !this.#ready) {
        await new Promise((resolve) => {
          this.#wake = resolve;
          setTimeout(resolve, link === "denied" ? DENIED_POLL_MS : POLL_MS);
        });
      }
    }
  }

  #indexOf({ key }) {
    return this.queue.findIndex((tap) => tap.key === key);
  }

  #mend(old, tap, how) {
    const index = this.#indexOf(old);
    this.mending = null;
    if (index < 0) return;
    this.queue = inserted(this.queue, index, tap, how);
    if (index === 0) this.#release();
  }

  /** Whoever acts on a conflict has been shown it. */
  #release(held = null) {
    if (this.held?.kind === "behind") this.#base = this.held.seq ?? this.state.seq;
    this.held = held;
  }

  /** A fault of our own is thrown where the page will show it, and the outbox goes on trying. */
  #linkAfter(error) {
    if (error instanceof Denied) {
      this.denial = error.message;
      this.redraw();
      return "denied";
    }
    if (!(error instanceof Unreachable)) Promise.reject(error);
    return "offline";
  }

  #setLink(link) {
    if (link !== this.link) this.#changed(() => (this.link = link), { save: false });
  }

  get #shown() {
    return { sheet: this.sheet?.tag ?? "", pad: this.#pad };
  }

  get #ready() {
    return this.queue.length > 0 && !this.held && !this.mending;
  }

  async #exchange() {
    this.#load();
    // With no network a tap is not tried, so that it can still be mended.
    const worthTrying = this.link === "online" || this.queue[0]?.tried;
    if (this.#ready && worthTrying && !this.#stale) await this.#send(this.queue[0]);
    else if (document.hidden && !this.#stale && !this.#ready) return this.link;
    else await this.#poll();
    return "online";
  }

  async #send(tap) {
    tap.tried = true;
    this.#save();
    let answer;
    try {
      answer = await postTap(tap, { seq: this.#base, csrf: this.state.csrf, version: this.state.version, ...this.#shown });
    } catch (error) {
      if (!(error instanceof Denied)) throw error;
      // Perhaps only the CSRF token is old. A poll brings a new one, or is denied too.
      this.#stale = true;
      await this.#poll();
      return new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    const { recorded, seq, error, news, state } = answer;
    const wentBack = recorded && !tap.game && !isUndo(tap) && state.ended && state.finished === this.state.finished;
    this.#changed(() => {
      if (this.queue[0]?.key !== tap.key) return; // Another tab has dealt with it.
      this.#receive(answer);
      if (recorded) {
        this.queue.shift();
        this.#base = seq;
      } else if (isUndo(this.queue[1]) && !isUndo(tap)) {
        // Left in the queue, the undo would take back a good line in place of this one.
        this.queue.splice(0, 2);
      } else {
        this.queue[0].tried = false;
        this.held = error ? { kind: "refused", ...error } : { kind: "behind", news, seq: this.state.seq };
      }
    });
    if (wentBack) this.dispatchEvent(new Event("added"));
    if (recorded && tap.kind === "mend") this.dispatchEvent(new CustomEvent("mended", { detail: tap.said }));
    if (recorded) this.#announce(news);
  }

  async #poll() {
    const { seq = "", version = "" } = this.state ?? {};
    const pad = this.#pad;
    const answer = await getState({ seen: seq, version: this.#stale ? "" : version, ...this.#shown });
    if (!answer) return;
    // What was recorded while this page was away is no news: often this phone did it, on another page.
    const wasAway = this.#stale;
    this.#stale = pad !== this.#pad;
    this.#changed(() => this.#receive(answer));
    this.dispatchEvent(new Event("polled"));
    // With taps waiting, the news comes with the answer to the first.
    if (!this.queue.length && !wasAway) this.#announce(answer.news);
  }

  #receive({ state, sheet }) {
    // The end of the round's time by this phone's own clock, which still holds after a reload.
    if (state) this.state = { ...withRules(state, this.state), endsAt: state.seconds_left === null ? null : Date.now() + 1000 * state.seconds_left };
    if (!sheet) return;
    this.sheet = { ...sheet, log: this.#log };
    this.#sheetShelf.write(this.sheet);
  }

  #announce(news) {
    if (news?.length) this.dispatchEvent(new CustomEvent("news", { detail: news }));
  }

  #edit(change) {
    this.#changed(change);
    this.#wake();
  }

  #changed(change, { save = true } = {}) {
    this.#load();
    change();
    if (!this.queue.length) this.held = null;
    if (this.mending && this.#indexOf(this.mending) < 0) this.mending = null;
    if (save) this.#save();
    this.redraw();
  }

  #load() {
    const saved = this.#shelf.read();
    if (!saved) return;
    // Release 0.1 stored no order and no discards, and a state that names no game.
    this.queue = saved.queue.map((tap, n) => ("order" in tap ? tap : { ...tap, order: n, tried: !n && !saved.held }));
    this.held = saved.held?.kind === "rest" ? PAUSED : saved.held;
    this.state = saved.state?.game ? saved.state : this.state;
    this.discarded = saved.discarded ?? [];
    this.#base = saved.base;
  }

  #loadSheet() {
    const sheet = this.#sheetShelf.read();
    if (sheet?.log === this.#log) this.sheet = sheet;
  }

  #save() {
    const { state, queue, held, discarded } = this;
    this.#shelf.write({ state, queue, held, discarded, base: this.#base });
  }
}
