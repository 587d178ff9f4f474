// Lets the recorder reload with no network. The page itself fills the cache: see recorder/keep.js.

const PATIENCE_MS = 4000;

async function answer(request) {
  const kept = await caches.match(request, { ignoreVary: true });
  if (!kept) return fetch(request);
  // A static file's address changes with its content.
  if (request.mode !== "navigate") return kept;
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fetch(request).catch(() => kept), tooSlow]);
}

// The outbox's own calls have no destination, and go straight to the server.
addEventListener("fetch", (event) => event.request.destination && event.respondWith(answer(event.request)));
