// Taps wait here, on the phone's own disk, until the server has them. One request is made at a
// time, so they go in in order, and each keeps its key, so sending it twice records it once.

import { lastOf } from "../lists.js";
import { isUndo } from "./unsent.js";

const POLL_MS = 1000;
const SLOW_MS = 2500;
const PATIENCE_MS = 6000;

// randomUUID is withheld over plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Outbox extends EventTarget {
  /** The table as the server last described it. */
  state = null;
  queue = [];
  /** Why the queue has stopped, until somebody mends or discards it. */
  held = null;
  /** "online", "offline" or "denied". */
  link = "online";

  /** The `seq` that the first waiting tap was made on. */
  #base = 0;
  #name;
  #stale = true;
  #wake = () => {};

  constructor(log) {
    super();
    this.#name = `tienlen-outbox-${log}`;
    this.#load();
    addEventListener("storage", () => this.#changed(() => {}, { save: false }));
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
  }

  /** Whether `state` is known to be out of date for more than a moment. */
  get unsure() {
    return this.queue.length > 0 && this.link !== "online";
  }

  add(tap) {
    this.#changed(() => {
      if (!this.queue.length) this.#base = this.state.seq;
      // Only the first tap can have reached the server. A later one is simply taken back.
      if (isUndo(tap) && this.queue.length > 1 && !isUndo(lastOf(this.queue))) this.queue.pop();
      else this.queue.push({ ...tap, key: newKey() });
    });
    this.#wake();
  }

  /** Sends these in place of the held taps, on the table as it now stands. */
  release(taps) {
    this.#changed(() => {
      this.queue = taps.map((tap) => ({ ...tap, key: newKey() }));
      this.#base = this.state.seq;
      this.held = null;
    });
    this.#wake();
  }

  /** Goes on holding these, in place of the held taps. */
  hold(taps) {
    this.#changed(() => {
      if (taps[0]?.key !== this.queue[0]?.key) this.held = { kind: "rest" };
      this.queue = taps;
      if (!this.queue.length) this.held = null;
    });
  }

  async run() {
    for (;;) {
      // A weak signal does not fail, it hangs, and the recorder cannot wait to find out.
      const slow = setTimeout(() => this.link === "online" && this.#setLink("offline"), SLOW_MS);
      const link = await this.#exchange().catch(offline);
      clearTimeout(slow);
      this.#setLink(link);
      if (link !== "online" || !this.#ready) {
        await new Promise((resolve) => {
          this.#wake = resolve;
          setTimeout(resolve, POLL_MS);
        });
      }
    }
  }

  #setLink(link) {
    if (link !== this.link) this.#changed(() => (this.link = link), { save: false });
  }

  get #ready() {
    return this.queue.length > 0 && !this.held;
  }

  async #exchange() {
    this.#load();
    if (this.#ready && !this.#stale) return this.#send(this.queue[0]);
    return document.hidden && !this.#stale ? this.link : this.#poll();
  }

  async #send(tap) {
    const { key, line, ahead = false, same_game = false } = tap;
    const response = await request("taps/", {
      method: "POST",
      headers: { "X-CSRFToken": this.state.csrf },
      body: new URLSearchParams({ seq: this.#base, key, line, ahead, same_game }),
    });
    if (isDenied(response)) {
      // Perhaps only the CSRF token is old, and the next poll brings a new one.
      this.#stale = true;
      return "offline";
    }
    if (response.status >= 500) return "offline";
    const { seq, error, news, state } = await response.json().catch(unreachable);
    this.#changed(() => {
      if (this.queue[0]?.key !== key) return; // Another tab has dealt with it.
      if (state) this.state = received(state);
      if (response.ok) {
        this.queue.shift();
        this.#base = seq;
      } else if (isUndo(this.queue[1]) && !isUndo(tap)) {
        // Left in the queue, the undo would take back a good line in place of this one.
        this.queue.splice(0, 2);
      } else {
        this.held = error ? { kind: "refused", ...error } : { kind: "behind", news };
      }
    });
    if (news) this.#announce(news);
    return "online";
  }

  async #poll() {
    const { seq = "", version = "" } = this.state ?? {};
    const response = await request(`state/?seen=${seq}&version=${this.#stale ? "" : version}`);
    if (isDenied(response)) return "denied";
    if (response.status === 204) return "online";
    if (!response.ok) return "offline";
    const { state, news } = await response.json().catch(unreachable);
    this.#stale = false;
    this.#changed(() => (this.state = received(state)));
    this.dispatchEvent(new Event("polled"));
    this.#announce(news);
    return "online";
  }

  /** With taps waiting, the news is told when they are held. */
  #announce(news) {
    if (news.length && !this.queue.length) this.dispatchEvent(new CustomEvent("news", { detail: news }));
  }

  #changed(change, { save = true } = {}) {
    this.#load();
    change();
    if (save) this.#save();
    this.dispatchEvent(new Event("change"));
  }

  // A browser that refuses storage still records: its queue just lasts only as long as the page.
  #load() {
    try {
      const saved = this.#name && JSON.parse(localStorage.getItem(this.#name));
      if (saved) ({ state: this.state, queue: this.queue, held: this.held, base: this.#base } = saved);
    } catch {
      this.#name = null;
    }
  }

  #save() {
    const { state, queue, held } = this;
    try {
      if (this.#name) localStorage.setItem(this.#name, JSON.stringify({ state, queue, held, base: this.#base }));
    } catch {
      this.#name = null;
    }
  }
}

/** The end of the round's time by this phone's own clock, which still holds after a reload. */
function received(state) {
  return { ...state, endsAt: state.seconds_left === null ? null : Date.now() + 1000 * state.seconds_left };
}

function request(path, options = {}) {
  // The timer is left running, because the body can hang too.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  return fetch(path, { ...options, redirect: "manual", signal: patience.signal }).catch(unreachable);
}

class Unreachable extends Error {}

function unreachable() {
  throw new Unreachable();
}

/** A fault of our own is thrown where the page will show it, and the outbox goes on trying. */
function offline(error) {
  if (!(error instanceof Unreachable)) Promise.reject(error);
  return "offline";
}

function isDenied(response) {
  return response.type === "opaqueredirect" || [403, 404].includes(response.status);
}
