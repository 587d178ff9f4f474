// The buttons for the rarer things to record, each under the name of the game that it goes to.

import { button, byId, element, redraw } from "../dom.js";
import { gettext } from "../phrases.js";
import { gameName } from "./sentences.js";

const MOST_CHIPS = 5;

export function offersPanel(outbox, ask, showAll) {
  function groups(table) {
    const { state, unsure } = outbox;
    const mayBeOver = unsure && table.played;
    const fits = (offer) => offer.when !== "after" || (mayBeOver && offer.name === "left");
    const inHand = table.seats && !(state.done && !state.under_way) && group(table, fits, false);
    return [table.ended && group(table.ended, (offer) => offer.when !== "during", true), inHand].filter(Boolean);
  }

  function group({ game, extras }, fits, afterwards) {
    const offers = extras.offers.filter((offer) => fits(offer) && !extras.barred.includes(offer.name));
    const quick = offers.filter((offer) => offer.quick || extras.urged.includes(offer.name));
    return { game, afterwards, offers, quick };
  }

  function box({ game, afterwards }, offers, className) {
    const keys = offers.map((offer) => button(offer.label, () => ask(offer, afterwards)));
    if (className === "chips" && keys.length > MOST_CHIPS) keys.splice(MOST_CHIPS - 1, Infinity, button(gettext("Others"), showAll));
    const made = element("div", { className }, element("h2", {}, gameName(game), element("small", {}, afterwards ? gettext("ended") : gettext("now"))), element("div", {}, ...keys));
    made.setAttribute("role", "group");
    made.setAttribute("aria-label", gameName(game));
    return made;
  }

  return function draw(table) {
    const shown = groups(table);
    redraw(byId("offers"), shown, () => [...shown].reverse().map((each) => box(each, each.offers, "all")));
    redraw(byId("quick"), shown, () => shown.filter((each) => each.quick.length).map((each) => box(each, each.quick, "chips")));
  };
}
