// The notices above every screen. The page holds each in every language: see pocket/index.html.

import { byId } from "../dom.js";

const noticesOf = (name) => byId("notices").querySelectorAll(`[data-notice="${name}"]`);

export function showNotice(name, shown = true, detail = "") {
  for (const notice of noticesOf(name)) {
    notice.hidden = !shown;
    notice.querySelector("small")?.replaceChildren(detail);
  }
}

export function wordNotices(language) {
  document.documentElement.lang = language;
  for (const group of byId("notices").children) group.hidden = group.lang !== language;
}

export const showStorageFault = (error) => showNotice(error?.name === "QuotaExceededError" ? "full" : "refused", true, error?.message);

byId("notices").addEventListener("click", ({ target }) => {
  if (target.matches("[data-reload]")) location.reload();
  if (target.matches("[data-hide]")) target.closest("[data-notice]").hidden = true;
});
