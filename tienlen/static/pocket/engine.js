// The core, in a web worker that lasts as long as the page.

import { showNotice } from "./notices.js";

/** The engine did not start, or broke down. A notice has said so. */
export class EngineFailed extends Error {}

const unanswered = new Map();
let count = 0;
let worker = null;
let failure = null;
let started = null;

export let isRunning = false;

function fail(why, notice = "failed") {
  failure = new EngineFailed(why);
  isRunning = false;
  showNotice(notice, true, why);
  for (const { reject } of unanswered.values()) reject(failure);
  unanswered.clear();
}

function call(message) {
  return new Promise((resolve, reject) => {
    if (failure) return reject(failure);
    unanswered.set(++count, { resolve, reject });
    worker.postMessage({ number: count, ...message });
  });
}

function receive({ data: { number, answer, error, fatal } }) {
  if (fatal) return fail(error);
  const { resolve, reject } = unanswered.get(number);
  unanswered.delete(number);
  if (!error) return resolve(answer);
  showNotice("fault", true, error);
  reject(new EngineFailed(error));
}

async function start() {
  if (!window.WebAssembly || !window.Worker) return fail("", "unsupported");
  worker = new Worker(new URL("engine-worker.js", import.meta.url));
  worker.onmessage = receive;
  worker.onerror = (event) => {
    event.preventDefault();
    fail(event.message ?? "");
  };
  const [python, core] = [document.body.dataset.python, document.body.dataset.core].map((path) => new URL(path, location.href).href);
  await call({ start: { python, core } }).catch(() => {});
  isRunning = !failure;
}

/** Resolves once it has started, or has failed to. */
export function startEngine() {
  started = started ?? start();
  return started;
}

export async function askEngine(request) {
  await startEngine();
  return JSON.parse(await call({ request: JSON.stringify(request) }));
}
