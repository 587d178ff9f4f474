// A page that polls says when it is behind, and never shows another page in its place.

import { DENIALS, DENIED_PAUSE_MS, pollHeaders, SLOW_MS, sayBehind, sayDenied, sayNothing } from "./behind.js";

let slow = null;
let pausedUntil = 0;

/** A redirect, which is followed unseen, leads to the sign-in form. */
function isDenied({ xhr, pathInfo }) {
  const asked = new URL(pathInfo.finalRequestPath, location.href).pathname;
  const elsewhere = xhr.status === 200 && new URL(xhr.responseURL).pathname !== asked;
  return elsewhere || DENIALS.includes(xhr.status);
}

addEventListener("htmx:configRequest", (event) => Object.assign(event.detail.headers, pollHeaders()));

addEventListener("htmx:beforeRequest", (event) => {
  if (Date.now() < pausedUntil) return event.preventDefault();
  // A weak signal does not fail, it hangs.
  slow = slow ?? setTimeout(sayBehind, SLOW_MS);
});

addEventListener("htmx:beforeOnLoad", (event) => {
  const { status } = event.detail.xhr;
  if (isDenied(event.detail)) {
    event.preventDefault();
    pausedUntil = Date.now() + DENIED_PAUSE_MS;
    sayDenied();
  } else if (status >= 400) {
    sayBehind();
  } else {
    sayNothing();
  }
  clearTimeout(slow);
  slow = null;
});

addEventListener("htmx:sendError", sayBehind);
