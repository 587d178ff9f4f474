// Each player's expected place through the game. A tap or a drag goes to that step.

import { byId, element, redraw } from "../dom.js";
import { fill, gettext } from "../phrases.js";
import { tenths } from "./figures.js";

/** A tap this near a marked play is meant for it. */
const NEAR_PX = 10;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const drawing = (...children) => shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true }, ...children);
const level = (y, className = "") => shape("line", { x1: 0, x2: 100, y1: y, y2: y, class: className });

/** A line tells of its player's cards, so it shows only in a `view` that has them. */
export function drawGraph(game, at, view, go) {
  const inView = ({ seat }) => view === "all" || view === `${seat}`;
  const [players, marks] = [game.review?.players ?? [], game.review?.marks ?? []].map((all) => all.filter(inView));
  byId("graph").hidden = !players.length;
  if (!players.length) return;

  const last = game.steps.length - 1;
  const first = players[0].places.findIndex((place) => place !== null);
  const x = (step) => (100 * Math.max(0, step - first)) / (last - first);
  const y = (place) => (100 * (place - 1)) / (game.seats.length - 1);
  const lines = byId("graph-lines");

  redraw(byId("graph-places"), game.review.place_names, () => game.review.place_names.map((name) => element("span", {}, name)));
  redraw(lines, [game.source, players, marks.map(({ step }) => step)], () => [
    drawing(
      ...game.seats.map((_, n) => level(y(n + 1), "level")),
      ...players.map(({ seat, places }) => {
        const points = places.flatMap((place, step) => (place === null ? [] : [`${x(step)},${y(place)}`]));
        return shape("g", { class: `seat-${seat}` }, shape("polyline", { points: points.join(" ") }));
      }),
    ),
    ...marks.map(({ seat, step }) => {
      const dot = element("span", { className: `costly seat-${seat}` });
      const { places } = players.find((player) => player.seat === seat);
      Object.assign(dot.style, { left: `${x(step)}%`, top: `${y(places[step])}%` });
      return dot;
    }),
    element("span", { className: "cursor" }),
  ]);
  lines.lastChild.style.left = `${x(at)}%`;

  const now = players.map(({ seat, places }) => ({ seat, name: game.short[seat], place: tenths(places[Math.max(at, first)]) }));
  redraw(byId("graph-key"), now, () => now.map(keyEntry));
  lines.setAttribute("aria-valuemax", last);
  lines.setAttribute("aria-valuenow", at);
  const places = now.map(({ name, place }) => `${name} ${place}`).join("; ");
  lines.setAttribute("aria-valuetext", fill(gettext("Step {step}: {places}"), { step: at, places }));

  const stepAt = ({ clientX }) => {
    const { left, width } = lines.getBoundingClientRect();
    const away = (step) => Math.abs(left + (width * x(step)) / 100 - clientX);
    const near = marks.map(({ step }) => step).filter((step) => away(step) <= NEAR_PX);
    return near.sort((a, b) => away(a) - away(b))[0] ?? first + Math.round(Math.max(0, (clientX - left) / width) * (last - first));
  };
  lines.onclick = (event) => go(stepAt(event));
  lines.onpointermove = (event) => event.buttons && go(stepAt(event));
}

function keyEntry({ seat, name, place }) {
  const sample = drawing(level(50));
  sample.setAttribute("class", `seat-${seat}`);
  return element("li", {}, sample, element("span", {}, name), element("strong", {}, place));
}
