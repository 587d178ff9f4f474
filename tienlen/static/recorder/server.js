// The recorder's two calls. Each gives the server's answer, or throws why there is none.

import { carry } from "../home.js";

const PATIENCE_MS = 6000;

export class Unreachable extends Error {}

/** The server is there, and will not take this phone's link or sign-in. */
export class Denied extends Error {}

export async function postTap(tap, { csrf, ...shown }) {
  const { key, line, game, ahead = false, same_game = false, again = false } = tap;
  const body = new URLSearchParams({ key, line, game: game ?? "", ahead, same_game, again, ...shown });
  const response = await request("taps/", { method: "POST", headers: { "X-CSRFToken": csrf }, body });
  return { ...(await response.json().catch(unreachable)), recorded: response.ok };
}

/** Null if nothing is new. */
export async function getState(seen) {
  const response = await request(`state/?${new URLSearchParams(seen)}`);
  if (response.status === 204) return null;
  return response.ok ? response.json().catch(unreachable) : unreachable();
}

async function request(path, options = {}) {
  // The timer is left running, because the body can hang too.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await carry(path, { ...options, redirect: "manual", signal: patience.signal }).catch(unreachable);
  if (response.type === "opaqueredirect" || [403, 404, 429].includes(response.status)) throw new Denied(response.headers.get("Tienlen-Denied") ?? "");
  return response.status >= 500 ? unreachable() : response;
}

function unreachable() {
  throw new Unreachable();
}
