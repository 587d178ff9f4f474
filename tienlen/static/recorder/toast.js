import { byId } from "../dom.js";

const SHOWN_MS = 4000;
let timer;

export function toast(...content) {
  byId("toast").replaceChildren(...content);
  byId("toast").hidden = false;
  clearTimeout(timer);
  timer = setTimeout(hideToast, SHOWN_MS);
}

/** What it says may not be true after the next tap. */
export function hideToast() {
  byId("toast").hidden = true;
}
