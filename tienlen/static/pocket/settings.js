// The few things that the app remembers apart from its evenings.

import { byId } from "../dom.js";
import { showStorageFault } from "./notices.js";

/** The app's address, with no screen in it. */
export const APP = new URL(".", location.href).href;

/** Begins the name of all that this app stores, since another may share its host. */
export const PREFIX = `tienlen-pocket ${new URL(APP).pathname} `;

const LANGUAGES = [...byId("notices").children].map((group) => group.lang);

/** A value that lasts only as long as the page, if the browser will not store it. */
function setting(name, storage = "localStorage") {
  let unstored;
  return {
    read() {
      try {
        return unstored === undefined ? JSON.parse(window[storage].getItem(PREFIX + name)) : unstored;
      } catch {
        return null;
      }
    },
    write(value) {
      try {
        if (value === null) window[storage].removeItem(PREFIX + name);
        else window[storage].setItem(PREFIX + name, JSON.stringify(value));
        unstored = undefined;
      } catch (error) {
        unstored = value;
        showStorageFault(error);
      }
    },
  };
}

/** The id of the evening that is being played, on which the app opens. */
export const tonight = setting("tonight");

/** What this tab has opened to read, by id: a link or a file. */
export const visiting = setting("visiting", "sessionStorage");

export const chosenLanguage = setting("language");

export function language() {
  const wanted = [chosenLanguage.read(), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wanted.find((code) => LANGUAGES.includes(code)) ?? LANGUAGES[0];
}

/** What the recorder stores for an evening: see recorder/outbox.js. */
export const outboxOf = (id) => setting(`tienlen-outbox-${id}`);
export const lastSheet = setting("tienlen-sheet");
