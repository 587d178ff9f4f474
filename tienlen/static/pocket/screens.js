// Shows the screen that follows the `#` of the page's address, so Back and a reload work as on the site.
// Each screen is a new frame, which is given a `pocket` object: see ../home.js and frame.js.

import { byId, element } from "../dom.js";
import { stayAwake } from "./awake.js";
import { isRunning, startEngine } from "./engine.js";
import * as evenings from "./evenings.js";
import { showNotice, showStorageFault, wordNotices } from "./notices.js";
import { offline, takeUpdate } from "./offline.js";
import { ask, carry, eveningIn } from "./requests.js";
import { routeOf } from "./routes.js";
import * as settings from "./settings.js";

const MOST_VISITS_KEPT = 3;
const TAPS_PATIENCE_MS = 3000;
const DRAWING_PATIENCE_MS = 500;

/** Counts the screens that were asked for. A slow one is dropped once a later one is wanted. */
let wanted = 0;

const written = (url) => url.pathname + url.search + url.hash;
const addressNow = () => new URL(location.origin + (location.hash.startsWith("#/") ? location.hash.slice(1) : "/"));
const setAddress = (url) => history.replaceState(null, "", `#${written(url)}`);

function go(url, { replace = false } = {}) {
  if (replace || url.href === addressNow().href) setAddress(url);
  else history.pushState(null, "", `#${written(url)}`);
  return show();
}

/** What a tap or a new screen has drawn shows before the storage and the engine take the processor. */
const drawn = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    // A hidden page draws nothing.
    setTimeout(resolve, document.hidden ? 0 : DRAWING_PATIENCE_MS);
  });

/** Its sheet can then show with no wait for the database. The recorder says so if the evening has gone. */
const hasLastSheet = (id) => settings.lastSheet.read()?.log === id;

function patiently(answer) {
  showNotice("starting", !isRunning);
  return answer.finally(() => showNotice("starting", false));
}

/** The recorder stays until its waiting taps are in, unless one is stuck, so that the next screen counts them. */
async function letTapsIn() {
  const { page, id } = byId("screen")?.pocket ?? {};
  const waiting = () => (page === "recorder" && settings.outboxOf(id).read()) || { queue: [] };
  if (!waiting().queue.length) return;
  await patiently(startEngine());
  const until = Date.now() + TAPS_PATIENCE_MS;
  while (waiting().queue.length && !waiting().held && Date.now() < until) await new Promise((resolve) => setTimeout(resolve, 30));
}

/** `posted` is a form's fields, whose answer is the same screen again or the way to another. */
async function show(posted = null) {
  const turn = ++wanted;
  await letTapsIn();
  if (turn !== wanted) return;
  const screen = await (/^#[^/]/.test(location.hash) ? openLink() : prepare(addressNow(), posted));
  if (turn !== wanted) return;
  if (screen.next) return go(screen.next, { replace: screen.replace });
  offline.onchange = null;
  await present(screen, turn);
}

/** Opens a link or a file to read. Gives the address that is `next`, or the answer that refused it. */
async function visit(source) {
  const answer = await patiently(ask("open/", { method: "POST", ...source }));
  if (answer.status !== 200) return answer;
  const { id } = JSON.parse(answer.body);
  const latest = Object.entries(settings.visiting.read() ?? {}).slice(1 - MOST_VISITS_KEPT);
  settings.visiting.write({ ...Object.fromEntries(latest), [id]: source });
  return { next: new URL(`/sessions/${id}/`, location.href) };
}

async function openLink() {
  const answer = await visit({ link: location.hash });
  return answer.next ? { ...answer, replace: true } : problem(answer);
}

async function prepare(url, posted) {
  const route = routeOf(url.pathname);
  const id = route?.page === "start" ? undefined : eveningIn(url.pathname);
  if (route?.page === "recorder" && hasLastSheet(id)) return { page: route.page, url, id };
  const evening = id && (await evenings.readEvening(id));
  if (!route || (route.isOwn && !evening)) return problem({ status: 404 });
  const screen = { page: route.page, url, id, evening, all: id ? null : await evenings.allEvenings() };
  if (route.asks === undefined) return screen;
  const answer = await patiently(ask(url.pathname + route.asks + url.search, posted === null ? {} : { method: "POST", body: posted }));
  if (answer.location) return { next: new URL(answer.location, url) };
  return answer.status === 200 || answer.type === "html" ? { ...screen, content: answer.body } : problem(answer);
}

const problem = (answer) => ({ page: "problem", url: new URL("/", location.href), answer });

function present(screen, turn) {
  const language = settings.language();
  const frame = element("iframe", { className: "coming", title: document.title });
  frame.pocket = pocketFor(screen, frame);
  frame.src = `${document.body.dataset.pages}${language}/${screen.page}.html${screen.url.hash}`;
  wordNotices(language);
  if (screen.page === "recorder") settings.tonight.write(screen.id);
  byId("screens").append(frame);
  return new Promise((resolve) => {
    frame.onload = () => {
      resolve();
      if (turn !== wanted && frame.id !== "screen") return frame.remove();
      if (byId("screen") !== frame) byId("screen")?.remove();
      Object.assign(frame, { id: "screen", className: "" });
      byId("starting")?.remove();
      frame.contentWindow.focus();
      stayAwake(screen.page === "recorder");
    };
  });
}

function pocketFor(screen, frame) {
  let { url } = screen;
  const turn = wanted;
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  const resolved = (address) => new URL(address, url);
  // Like a page that is left on the site, a frame that has gone hears no answer.
  const whileShown = (answer) => answer.then((value) => (frame.isConnected ? value : new Promise(() => {})));
  return {
    ...screen,
    address: () => url.href,
    carry: (address, options) => whileShown(loaded.then(drawn).then(() => carry(resolved(address), options))),
    go: (address, options) => frame.isConnected && go(resolved(address), options),
    setAddress(address) {
      url = resolved(address);
      if (turn === wanted) setAddress(url);
    },
    submit(address, fields) {
      setAddress(resolved(address));
      return show(fields);
    },
    // What only the app's own pages, and the recorder's shelves, use.
    ask: (path, more) => whileShown(patiently(ask(path, more))),
    askQuietly: (path, more) => whileShown(ask(path, more)),
    visit,
    evenings,
    settings,
    offline,
    takeUpdate,
    // A frame that has gone loses its storage, which is no fault.
    showStorageFault: (error) => frame.isConnected && showStorageFault(error),
    stayAwake: () => stayAwake(screen.page === "recorder"),
  };
}

/** The app opens on the evening that is being played, with the list one step back. */
export async function showFirstScreen() {
  wordNotices(settings.language());
  addEventListener("popstate", () => show());
  const id = !location.hash && settings.tonight.read();
  const isPlaying = id && (hasLastSheet(id) || (await evenings.readEvening(id)));
  await (isPlaying ? go(new URL(`/sessions/${id}/record/`, location.href)) : show());
  await drawn();
}
