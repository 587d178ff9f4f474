// The notice by which a page that polls says that it is behind.

import { element } from "./dom.js";
import { gettext } from "./phrases.js";

// The server holds a poll for almost five seconds, in case news comes.
export const SLOW_MS = 6500;
export const DENIED_PAUSE_MS = 5000;
export const DENIALS = [401, 403, 404, 429];

const notice = element("p", { id: "behind", className: "notice warning", hidden: true });
notice.setAttribute("role", "alert");
document.body.append(notice);

function say(text) {
  Object.assign(notice, { textContent: text, hidden: !text });
  document.body.classList.toggle("behind", Boolean(text));
}

/** While the notice shows, the server is asked not to hold a poll, so that it goes at once. */
export const pollHeaders = () => (notice.hidden ? {} : { Prefer: "wait=0" });

export const sayBehind = () => say(gettext("No answer from the server. This page may be behind, and is trying again."));

export const sayDenied = () => say(gettext("This page is no longer kept up to date for you. Sign in, or ask the organiser."));

export const sayNothing = () => say("");
