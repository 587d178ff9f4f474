// Has the service worker keep the whole app on the phone, and knows how far that has got.

import { APP } from "./settings.js";

export const offline = {
  /** "fetching", "kept", "failed", or "impossible" where the browser allows no service worker. */
  state: "fetching",
  /** A whole new version, which waits until every tab is closed or somebody asks for it. */
  update: null,
  /** The screen that shows those two sets this. */
  onchange: null,
};

function note(news) {
  Object.assign(offline, news).onchange?.();
}

function watch(registration, worker) {
  const follow = () => {
    const isFirst = !registration.active;
    if (worker.state === "installed" && !isFirst) note({ update: worker });
    if (worker.state === "activated") worker.postMessage("keep");
    if (worker.state === "redundant" && isFirst) note({ state: "failed" });
  };
  worker?.addEventListener("statechange", follow);
  if (worker) follow();
}

export async function keepOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return note({ state: "impossible" });
  workers.onmessage = ({ data }) => note({ state: data });
  try {
    const known = await workers.getRegistration(APP);
    // Registering needs the network in some browsers, and what was found may be another app's.
    const registration = known?.scope === APP && known.active ? known : await workers.register(`${APP}service-worker.js`);
    registration.onupdatefound = () => watch(registration, registration.installing);
    for (const worker of [registration.installing, registration.waiting, registration.active]) watch(registration, worker);
    registration.update().catch(() => {});
  } catch {
    note({ state: "failed" });
  }
}

export const takeUpdate = () => offline.update?.postMessage("take over");

// This version's files go when another takes over. Every tap is stored, so a reload loses nothing.
let controller = navigator.serviceWorker?.controller;
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  if (controller?.scriptURL === navigator.serviceWorker.controller.scriptURL) location.reload();
  controller = navigator.serviceWorker.controller;
});
