// Where the browser allows a service worker (HTTPS, or this computer), the page survives a reload
// with no network. Over plain HTTP it has only the ordinary cache, which a reload does not trust.

/** The copy fetched before the server set this phone's cookies would not be found again. */
const cachePage = () => fetch(location.href, { cache: "reload" }).then((page) => page.text());

async function keepPage() {
  const files = performance.getEntriesByType("resource").filter((file) => file.initiatorType !== "fetch");
  const wanted = new Set([location.href, ...files.map((file) => file.name)]);
  const cache = await caches.open(location.pathname);
  await cache.addAll([...wanted]);
  for (const old of await cache.keys()) if (!wanted.has(old.url)) await cache.delete(old);
  await navigator.serviceWorker.register("?worker");
}

/** Recording works without either, so a browser that refuses is not worth a message. */
export function keepForNoNetwork(outbox) {
  outbox.addEventListener("polled", () => cachePage().catch(() => {}), { once: true });
  if (isSecureContext) addEventListener("load", () => keepPage().catch(() => {}));
}
