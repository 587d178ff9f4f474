// The page holds Django's `djangojs` catalogue in its own language: see the tag `script_phrases`.

import { byId } from "./dom.js";

const catalogue = JSON.parse(byId("phrases").textContent);

export const gettext = (phrase) => catalogue[phrase] ?? phrase;

/** Puts values into a sentence's {gaps}. */
export const fill = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, gap) => values[gap]);
