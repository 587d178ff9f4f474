// Draws a result as a portrait picture. It is a column of parts, each with a height and a way to draw itself.

import { element } from "../dom.js";
import { fit, write } from "./lettering.js";

const WIDTH = 1080;
const LEAST_HEIGHT = 1350;
const MIDDLE = WIDTH / 2;
const MARGIN = 64;
const INNER = WIDTH - 2 * MARGIN;
const PADDING = 32;

// The light colours of tienlen.css, since a picture is the same for everybody in a chat.
const FELT = ["#237257", "#113d2e"];
const ON_FELT = "#f6f3e8";
const QUIET_ON_FELT = "#bcd6c9";
const GOLD = "#f0c659";
const PAPER = "#fffdf8";
const INK = "#1f2924";
const QUIET = "#59645e";
const RULE = "#e6e0d0";
const MEDALS = { 1: GOLD, 2: "#d3d8dc", 3: "#e2ad80" };
const SIGNS = { "+": "#14683f", "−": "#ad2a22" };
const SUITS = { "♠": INK, "♣": INK, "♦": "#c1231c", "♥": "#c1231c" };

const gap = (height) => ({ height, draw: () => {} });
const heightOf = (parts) => parts.reduce((sum, { height }) => sum + height, 0);

function drawDown(parts, top) {
  let y = top;
  for (const { draw, height } of parts) {
    draw(y);
    y += height;
  }
}

function fillRounded(pen, colour, x, y, width, height, radius) {
  pen.beginPath();
  pen.moveTo(x + radius, y);
  pen.arcTo(x + width, y, x + width, y + height, radius);
  pen.arcTo(x + width, y + height, x, y + height, radius);
  pen.arcTo(x, y + height, x, y, radius);
  pen.arcTo(x, y, x + width, y, radius);
  pen.fillStyle = colour;
  pen.fill();
}

function centred(pen, text, colour, type) {
  const words = fit(pen, text, { width: INNER, ...type });
  return { height: words.height, draw: (top) => write(pen, words, MIDDLE, top, colour) };
}

/** The four twos, which are the highest cards. */
function fan(pen) {
  const two = fit(pen, "2", { width: 80, size: 46, weight: 700 });
  const draw = (top) =>
    Object.entries(SUITS).forEach(([suit, colour], n) => {
      pen.save();
      pen.translate(MIDDLE, top + 420);
      pen.rotate((n - 1.5) * 0.24);
      Object.assign(pen, { shadowColor: "#0007", shadowBlur: 10 });
      fillRounded(pen, PAPER, -46, -420, 92, 128, 12);
      pen.shadowColor = "transparent";
      write(pen, two, 0, -418, colour);
      // The selector keeps a phone from drawing the suit as an emoji.
      write(pen, fit(pen, `${suit}\ufe0e`, { width: 92, size: 56 }), 0, -370, colour);
      pen.restore();
    });
  return { height: 170, draw };
}

function leaders(pen, post) {
  const [fill, label, ink] = post.final ? [GOLD, "#5c4508", INK] : ["#0004", GOLD, ON_FELT];
  const width = INNER - 2 * PADDING;
  const tied = post.rows.filter(({ place }) => place === post.rows[0].place).map(({ name }) => name);
  // A name to a line, unless they are so many that they are only counted.
  const names = tied.join(", ") === post.leaders ? tied : [post.leaders];
  const size = names.length > 1 ? 64 : 80;
  const parts = [
    gap(24),
    centred(pen, post.honour.toUpperCase(), label, { width, size: 32, weight: 700 }),
    ...names.map((name) => centred(pen, name, ink, { width, size, least: 52, lines: 3, weight: 700 })),
    gap(24),
  ];
  return box(pen, fill, parts);
}

function box(pen, colour, parts) {
  const height = heightOf(parts);
  const draw = (top) => {
    fillRounded(pen, colour, MARGIN, top, INNER, height, 32);
    drawDown(parts, top);
  };
  return { height, draw };
}

function row(pen, { place, name, score }, { size, ruled }) {
  const [left, right, disc] = [MARGIN + PADDING, WIDTH - MARGIN - PADDING, 1.5 * size];
  const number = fit(pen, `${place}`, { width: disc + 16, size: size - 8, least: 20, weight: 700 });
  const figure = fit(pen, score, { width: 400, size, least: 20, weight: 700 });
  const start = left + disc + 24;
  const words = fit(pen, name, { width: right - figure.width - 24 - start, size, least: 32, lines: 2, weight: place === 1 ? 700 : 500 });
  const height = Math.round(Math.max(2 * size, words.height + 16));
  const draw = (top) => {
    const level = (part) => top + (height - part.height) / 2;
    pen.fillStyle = RULE;
    if (ruled) pen.fillRect(left, top - 1, right - left, 2);
    if (MEDALS[place]) fillRounded(pen, MEDALS[place], left, level({ height: disc }), disc, disc, disc / 2);
    write(pen, number, left + disc / 2, level(number), MEDALS[place] ? INK : QUIET);
    write(pen, words, start, level(words), INK, "left");
    write(pen, figure, right, level(figure), SIGNS[score[0]] ?? INK, "right");
  };
  return { height, draw };
}

function table(pen, rows, size, rest = "") {
  const note = (text, weight) => [gap(12), centred(pen, text, QUIET, { width: INNER - 2 * PADDING, size: 30, least: 22, weight }), gap(6)];
  const parts = rows.flatMap((each, n) => {
    const opens = each.group !== (rows[n - 1]?.group ?? "");
    return [...(opens ? note(each.group.toUpperCase(), 700) : []), row(pen, each, { size, ruled: n > 0 || opens })];
  });
  return box(pen, PAPER, [gap(12), ...parts, ...(rest ? note(rest, 400) : []), gap(12)]);
}

export function drawPicture(post) {
  const canvas = element("canvas");
  const pen = canvas.getContext("2d");
  const size = post.rows.length + post.teams.length > 8 ? 38 : 50;
  const parts = [
    gap(MARGIN),
    fan(pen),
    centred(pen, post.title, ON_FELT, { size: 68, least: 48, lines: 3, weight: 700 }),
    centred(pen, post.facts, QUIET_ON_FELT, { size: 34, least: 28, lines: 2 }),
    gap(36),
    ...(post.leaders ? [leaders(pen, post), gap(24)] : []),
    table(pen, post.rows, size, post.rest),
    ...(post.teams.length ? [gap(24), table(pen, post.teams, size)] : []),
    gap(36),
    centred(pen, post.club, GOLD, { size: 36, least: 28, lines: 2, weight: 700 }),
    gap(48),
  ];
  Object.assign(canvas, { width: WIDTH, height: Math.max(LEAST_HEIGHT, Math.ceil(heightOf(parts))) });
  const felt = pen.createLinearGradient(0, 0, 0, canvas.height);
  FELT.forEach((colour, n) => {
    felt.addColorStop(n, colour);
  });
  pen.fillStyle = felt;
  pen.fillRect(0, 0, WIDTH, canvas.height);
  drawDown(parts, Math.round((canvas.height - heightOf(parts)) / 2));
  return canvas;
}
