// Carries a request to the core, and stores what it changed before anybody sees the answer.

import { askEngine, EngineFailed } from "./engine.js";
import { readEvening, saveEvening } from "./evenings.js";
import { showNotice, showStorageFault } from "./notices.js";
import { language, visiting } from "./settings.js";

const NEEDS_TEXT = 428;
const TYPES = { json: "application/json", html: "text/html", text: "text/plain" };
const failure = (status) => ({ status, type: "text", body: "" });

/** The evenings of which the core holds a change that was not stored. */
const doubted = new Set();
let lastInLine = Promise.resolve();

export const eveningIn = (path) => /^\/?sessions\/([^/]+)\//.exec(path)?.[1];

function localTime() {
  const ahead = -new Date().getTimezoneOffset();
  const [hours, minutes] = [Math.abs(ahead) / 60, Math.abs(ahead) % 60].map((part) => `${Math.trunc(part)}`.padStart(2, "0"));
  return `${new Date(Date.now() + ahead * 60_000).toISOString().slice(0, 19)}${ahead < 0 ? "-" : "+"}${hours}:${minutes}`;
}

const send = (request) => askEngine({ method: "GET", body: "", ...request, language: language(), now: localTime() });

async function aboutStored(request, { id, revision, parts }) {
  const answer = doubted.delete(id) ? null : await send({ ...request, revision });
  return answer && answer.status !== NEEDS_TEXT ? answer : send({ ...request, revision, text: parts.join("") });
}

async function aboutVisited(request, source) {
  const answer = await send(request);
  if (answer.status !== NEEDS_TEXT) return answer;
  await send({ method: "POST", path: "open/", ...source });
  return send(request);
}

async function exchange(request) {
  const id = eveningIn(request.path);
  const isAboutOne = id && id !== "new";
  const stored = isAboutOne && (await readEvening(id));
  if (isAboutOne && !stored) return visiting.read()?.[id] ? aboutVisited(request, visiting.read()[id]) : failure(404);
  const answer = await (stored ? aboutStored(request, stored) : send(request));
  if (!answer.save) return answer;
  doubted.add(answer.save.id);
  // If another tab has written meanwhile, the request is judged again on what that one stored.
  if (!(await saveEvening(answer.save))) return stored ? exchange(request) : { ...answer, wasStored: true };
  doubted.delete(answer.save.id);
  showNotice("full", false);
  return answer;
}

function explain(error) {
  if (error instanceof EngineFailed) return failure(503);
  if (error && !(error instanceof DOMException)) throw error;
  showStorageFault(error);
  return failure(507);
}

/** The core's answer. Requests take turns, so each is made on what the one before has stored. */
export function ask(path, more = {}) {
  const answer = lastInLine.then(() => exchange({ path: path.replace(/^\//, ""), ...more })).catch(explain);
  lastInLine = answer.catch(() => {});
  return answer;
}

/** The same, for a script that would call `fetch` on the site. */
export async function carry(url, { method = "GET", body = "" } = {}) {
  const answer = await ask(url.pathname + url.search, { method, body: String(body) });
  const headers = { "Content-Type": `${TYPES[answer.type]}; charset=utf-8` };
  return new Response(answer.body || null, { status: answer.status, headers });
}
