// Keeps one whole version of the pocket app on the phone. `tienlen pocket` fills in the two values.

const VERSION = "{{ version }}";
/** Each file's path, and its checksum unless it is a page. */
const FILES = JSON.parse("{{ files|escapejs }}");

const APP = self.registration.scope;
// Another app may share the host, and with it the caches.
const PREFIX = `tienlen-pocket ${APP} `;
const CACHE = PREFIX + VERSION;
const INDEX = "index.html";
const IN_EVERY_PAGE = "pocket/frame.js";
const TYPES = { wasm: "application/wasm" };

async function download(path) {
  // What is in a folder changes its path with its content, so an earlier version's copy is as good.
  const isFixed = path.includes("/");
  const earlier = isFixed && (await caches.match(APP + path));
  if (earlier) return earlier;
  const get = (cache) => fetch(APP + path, { cache, integrity: FILES[path] });
  const response = await (isFixed ? get("default").catch(() => get("reload")) : get("reload"));
  const body = await response.blob();
  // A host that is half-way through publishing has pages of another version, and so has a café's Wi-Fi.
  if (!response.ok || (!FILES[path] && !(await body.text()).includes(path === INDEX ? VERSION : IN_EVERY_PAGE))) throw new Error(`${path} is not of this version.`);
  // A new response, because one that was redirected cannot answer a navigation.
  return new Response(body, { headers: { "Content-Type": TYPES[path.split(".").pop()] ?? response.headers.get("Content-Type") } });
}

/** Fetches whatever is missing, and fails unless all of it is then here. */
async function keep() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(FILES).filter((path) => !kept.has(APP + path));
  await Promise.all(missing.map(async (path) => cache.put(APP + path, await download(path))));
}

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

addEventListener("install", (event) => event.waitUntil(keep()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("message", (event) => {
  if (event.data === "take over") self.skipWaiting();
  if (event.data !== "keep") return;
  const outcome = keep().then(
    () => "kept",
    () => "failed",
  );
  event.waitUntil(outcome.then((state) => event.source.postMessage(state)));
});

addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const path = address.slice(APP.length) || INDEX;
  if (!address.startsWith(APP) || FILES[path] === undefined) return;
  event.respondWith(caches.match(APP + path, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});
