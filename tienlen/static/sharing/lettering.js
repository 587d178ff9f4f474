// Fits words to a width on a canvas, in the device's own fonts.

/** Each has all of Vietnamese, so that no accented letter is borrowed from another. */
const FONTS = '-apple-system, "Segoe UI", Roboto, "Noto Sans", Arial, sans-serif';
/** Of the type's size. The two accents of Ễ and the dot of Ặ need more than English does. */
const LEADING = 1.36;
const BASELINE = 1.04;

const fontOf = (size, weight) => `${weight} ${size}px ${FONTS}`;
/** A letter keeps its accents, and an emoji its parts. */
const lettersOf = (text) => text.match(/\P{M}(?:[\p{M}\p{Emoji_Modifier}]|\u200d\P{M})*/gu) ?? [];

/** A word that is too long by itself is broken. */
function wrap(pen, text, width) {
  const fits = (line) => pen.measureText(line).width <= width;
  const lines = [];
  for (const word of text.split(/ +/).filter(Boolean)) {
    (fits(word) ? [word] : lettersOf(word)).forEach((piece, n) => {
      const longer = `${lines[lines.length - 1]}${n ? "" : " "}${piece}`;
      if (lines.length && fits(longer)) lines[lines.length - 1] = longer;
      else lines.push(piece);
    });
  }
  return lines;
}

function withEllipsis(pen, line, width) {
  const letters = lettersOf(line);
  while (letters.length && pen.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

/** In the largest type down to `least` that takes one line, or else `lines` lines. Only past that is anything cut. */
export function fit(pen, text, { width, size, least = size, lines = 1, weight = 400 }) {
  const tried = (px) => {
    pen.font = fontOf(px, weight);
    return { font: pen.font, px, rows: wrap(pen, text, width) };
  };
  const largest = (most) => {
    let found = tried(size);
    while (found.rows.length > most && found.px > least) found = tried(found.px - 2);
    return found;
  };
  const single = largest(1);
  const { font, px, rows } = single.rows.length > 1 ? largest(lines) : single;
  if (rows.length > lines) rows.splice(lines - 1, Infinity, withEllipsis(pen, rows[lines - 1], width));
  return { font, px, rows, height: rows.length * px * LEADING, width: Math.max(0, ...rows.map((row) => pen.measureText(row).width)) };
}

/** Draws what `fit` gave, downwards from `top`. */
export function write(pen, { font, px, rows }, x, top, colour, align = "center") {
  Object.assign(pen, { font, fillStyle: colour, textAlign: align });
  rows.forEach((row, n) => {
    pen.fillText(row, x, top + px * (BASELINE + n * LEADING));
  });
}
