import { face } from "../cards.js";
import { element } from "../dom.js";
import { fill, gettext } from "../phrases.js";

export const gameName = (game) => (game ? fill(gettext("Game {game}"), { game }) : gettext("This game"));

/** A tap in words, with a play's cards drawn. A typed line is shown as it was typed. */
export function sentence({ said, line, cards }) {
  if (!said) return element("span", { className: "said" }, line);
  const faces = cards?.length ? element("span", { className: "cards" }, ...cards.map(face)) : null;
  return element("span", { className: "said" }, said, faces);
}

export const quoted = (text) => `"${text.replace(/[\\"]/g, "\\$&")}"`;
