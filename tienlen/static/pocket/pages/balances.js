// Each player's figures over all the evenings, as the core has worked them out and worded them.

import { element } from "../../dom.js";
import { fill, gettext } from "../../phrases.js";

/** One for each currency. */
export function sums(amounts) {
  const shown = amounts.map(({ text, sign }) => element("span", { className: `amount ${sign > 0 ? "won" : "lost"}` }, text));
  return shown.length ? shown : [element("span", { className: "amount" }, "0")];
}

function row(player) {
  const counts = fill(gettext("Evenings: {evenings} · Games: {games} · First: {firsts} · Last: {lasts}"), player);
  const points = player.points.length ? element("small", {}, fill(gettext("Points: {points}"), { points: player.points[0].text })) : null;
  const name = element("th", { scope: "row" }, element("strong", {}, player.name), element("small", {}, counts.replace(/: /g, ":\u00a0")), points);
  return element("tr", {}, name, ...[player.won, player.balance].map((amounts) => element("td", { className: "number" }, ...sums(amounts))));
}

export function drawBalances(box, players) {
  if (!players.length) return box.replaceChildren(element("p", { className: "quiet" }, gettext("Balances show once a game has ended.")));
  const headings = [gettext("Won in all"), gettext("Unpaid")].map((text) => element("th", { scope: "col", className: "number" }, text));
  const head = element("thead", {}, element("tr", {}, element("th", { scope: "col" }, gettext("Player")), ...headings));
  box.replaceChildren(element("div", { className: "panel" }, element("table", { className: "figures" }, head, element("tbody", {}, ...players.map(row)))));
}
