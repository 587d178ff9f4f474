import { byId } from "../dom.js";

const SHOWN_MS = 4000;
let timer;

export function toast(...content) {
  byId("toast").replaceChildren(...content);
  byId("toast").hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (byId("toast").hidden = true), SHOWN_MS);
}
