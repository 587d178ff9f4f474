// A page that polls says when it is behind, and never shows another page in its place.

import { element } from "./dom.js";
import { gettext } from "./phrases.js";

// The server holds a poll for almost three seconds, in case news comes.
const SLOW_MS = 4500;
const DENIED_PAUSE_MS = 5000;

const notice = element("p", { id: "behind", className: "notice warning", hidden: true });
notice.setAttribute("role", "alert");
document.body.append(notice);

let slow = null;
let pausedUntil = 0;

function say(text) {
  Object.assign(notice, { textContent: text, hidden: !text });
}

const sayBehind = () => say(gettext("No answer from the server. This page may be behind, and is trying again."));

/** A redirect, which is followed unseen, leads to the sign-in form. */
function isDenied({ xhr, pathInfo }) {
  const asked = new URL(pathInfo.finalRequestPath, location.href).pathname;
  const elsewhere = xhr.status === 200 && new URL(xhr.responseURL).pathname !== asked;
  return elsewhere || [401, 403, 404, 429].includes(xhr.status);
}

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
    say(gettext("This page is no longer kept up to date for you. Sign in, or ask the organiser."));
  } else if (status >= 400) {
    sayBehind();
  } else {
    say("");
  }
  clearTimeout(slow);
  slow = null;
});

addEventListener("htmx:sendError", sayBehind);
