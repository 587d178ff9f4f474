// Asks for a game again and again with the version on show, and hands on only what is news.

import { DENIALS, DENIED_PAUSE_MS, pollHeaders, SLOW_MS, sayBehind, sayDenied, sayNothing } from "../behind.js";
import { carry, here } from "../home.js";

const PAUSE_MS = 700;
const GIVE_UP_MS = 10_000;

/** Null while no game is followed. */
let stop = null;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function stopFollowing() {
  stop?.();
  stop = null;
  sayNothing();
}

/** `renew` is called with the game whenever it has changed. */
export async function follow(game, renew) {
  stopFollowing();
  let [latest, stopped] = [game, false];
  stop = () => (stopped = true);
  while (!stopped) {
    const rest = pause(PAUSE_MS);
    if (!document.hidden) {
      // A weak signal does not fail, it hangs.
      const slow = setTimeout(() => stopped || sayBehind(), SLOW_MS);
      const { say, news } = await ask(latest);
      clearTimeout(slow);
      if (stopped) return;
      say();
      latest = news ?? latest;
      if (news) renew(news);
      if (say === sayDenied) await pause(DENIED_PAUSE_MS);
    }
    await rest;
  }
}

/** The game as it stands, or nothing if there is no answer. A review moves on without changing the version. */
export async function readAgain({ source }) {
  if (document.hidden) return null;
  const { say, news } = await ask({ source });
  // A game that is followed speaks for the page.
  if (!stop) say();
  return news;
}

async function ask({ source, version }) {
  const address = new URL(source, here());
  if (version) address.searchParams.set("version", version);
  const request = new AbortController();
  const giveUp = setTimeout(() => request.abort(), GIVE_UP_MS);
  try {
    // As for htmx, the server holds this until there is news, and never answers with its sign-in form.
    const answer = await carry(address.href, { headers: { "HX-Request": "true", ...pollHeaders() }, signal: request.signal });
    if (answer.redirected || DENIALS.includes(answer.status)) return { say: sayDenied };
    if (!answer.ok) return { say: sayBehind };
    return { say: sayNothing, news: answer.status === 204 ? null : await answer.json() };
  } catch {
    return { say: sayBehind };
  } finally {
    clearTimeout(giveUp);
  }
}
