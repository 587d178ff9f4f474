// The taps that wait, with the reason if the first was refused: to mend, add to, discard or put back.

import { button, byId, element, redraw } from "../dom.js";
import { fill, gettext } from "../phrases.js";
import { modal } from "./modal.js";
import { isUndo } from "./queue.js";
import { seatChanges } from "./reseating.js";
import { gameName, quoted, sentence } from "./sentences.js";
import { toast } from "./toast.js";

/** The box opens by itself, so it takes no tap until the finger has been still for this long. */
const STILL_MS = 700;
const TITLES = { refused: gettext("This was not recorded"), behind: gettext("Somebody else got there first") };
const SEND = { refused: gettext("Try again"), behind: gettext("Send it anyway"), paused: gettext("Send") };
const TAB_FOR = { play: "plays", out: "plays", mend: "plays", gift: "plays", next: "result", result: "result", numbers: "numbers" };

export function waitingDialog(outbox, { show, pick, showPlays }) {
  const veil = byId("held");
  const controls = byId("held-controls");
  // Escape discards one mistyped line, and never a whole queue.
  const box = modal(veil, () => (outbox.held && outbox.queue.length === 1 ? discard(outbox.queue) : close()));
  let selected = null;
  let trouble = null;
  let stillTimer;

  function open() {
    selected = outbox.held ? outbox.queue[0].key : null;
    for (const details of veil.querySelectorAll("details")) details.open = false;
    byId("ruling-reason").value = "";
    const typing = document.activeElement === byId("typed");
    drawBox();
    // On a phone, focus in a text box would bring up the keyboard over the message.
    box.open((typing && veil.querySelector("#held-lines input")) || byId("held-title"));
    byId("held-list").scrollTop = 0;
    if (!typing) waitForStillness();
  }

  function close() {
    box.close();
    draw();
  }

  function waitForStillness() {
    controls.disabled = true;
    clearTimeout(stillTimer);
    stillTimer = setTimeout(() => (controls.disabled = false), STILL_MS);
  }

  /** The box comes back if the server still refuses. */
  function thenSend(change) {
    box.close();
    trouble = null;
    change();
  }

  function discard(taps) {
    const alone = outbox.queue.length === 1;
    byId("discard-all").parentElement.open = false;
    outbox.discard(taps);
    byId("held-list").scrollTop = 0;
    if (!alone) return waitForStillness();
    close();
    toast(gettext("Discarded. It can be put back under More."));
  }

  function mend(tap, replace) {
    const missesResult = tap.key === outbox.queue[0].key && outbox.held?.code === "too_early";
    box.close();
    pick((replace && tap.cards) || []);
    if (replace && !tap.said) byId("typed").value = tap.line;
    outbox.mendAt({ key: tap.key, replace });
    show(!replace && missesResult ? "result" : (TAB_FOR[tap.kind] ?? (replace ? "more" : "result")));
  }

  function toPlays(at) {
    close();
    showPlays(at);
  }

  /** One of the core's guesses at what was missed. It has tried the refused tap after it. */
  function offerKey({ label, taps, line, complete, even }, index) {
    const key = button(label, () => (taps ? thenSend(() => outbox.remedy(taps, line)) : toPlays(complete)));
    return Object.assign(key, { className: even ? "" : index ? "wide" : "wide primary" });
  }

  function actions(tap, refusal) {
    const { game } = outbox.state;
    const misplaced = refusal && tap.game && tap.game !== game && !tap.afterwards && !isUndo(tap) && tap.kind !== "mend";
    const missing = refusal?.code === "too_early" ? fill(gettext("Enter the result of game {game}"), { game }) : gettext("Add a missed tap before it");
    const keys = [
      refusal?.code === "counted" && button(gettext("It is another chop: count both"), () => thenSend(() => outbox.replace(tap, { ...tap, again: true }))),
      !isUndo(tap) && tap.kind !== "mend" && button(gettext("Change it"), () => mend(tap, true)),
      refusal?.kind === "refused" && outbox.state.moves?.lines.length > 0 && !isUndo(tap) && !misplaced && button(gettext("Mend an earlier play"), () => toPlays()),
      !isUndo(tap) && tap.kind !== "mend" && button(missing, () => mend(tap, false)),
      misplaced && button(fill(gettext("It is for game {game}"), { game }), () => thenSend(() => outbox.moveTo(game))),
      button(gettext("Discard it"), () => discard([tap])),
    ];
    return element("div", { className: "options many" }, ...keys.filter(Boolean));
  }

  function retyping(tap) {
    const input = element("input", { value: tap.line, autocapitalize: "off", spellcheck: false, required: true });
    input.setAttribute("aria-label", gettext("The line as typed"));
    const form = element("form", {}, input);
    form.onsubmit = (event) => {
      event.preventDefault();
      thenSend(() => outbox.replace(tap, { line: input.value, ahead: tap.ahead, same_game: tap.same_game }));
    };
    return form;
  }

  function row(tap, index) {
    const { queue, held } = outbox;
    const refusal = index === 0 && TITLES[held?.kind] ? held : null;
    const isOpen = tap.key === selected;
    const heading = tap.game && tap.game !== queue[index - 1]?.game ? element("h3", {}, gameName(tap.game)) : null;
    const key = button(sentence(tap), () => {
      selected = isOpen ? null : tap.key;
      drawBox();
      byId("held-lines").children[index].querySelector("button").focus();
    });
    key.setAttribute("aria-expanded", isOpen);
    const below = tap.tried
      ? [element("p", { className: "help" }, gettext("This one may have reached the server. Once it is sent, it can be undone or corrected."))]
      : [tap.said || isUndo(tap) ? null : retyping(tap), actions(tap, refusal)];
    return element("li", { className: refusal ? "refused" : "" }, heading, key, ...(isOpen ? below : []));
  }

  function discardedRow(taps, index) {
    const [first] = taps;
    const what = taps.length > 1 ? fill(gettext("{count} taps"), { count: taps.length }) : sentence(first);
    const putBack = button(gettext("Put back"), () => outbox.putBack(index));
    return element("li", {}, element("div", {}, first.game ? element("small", {}, gameName(first.game)) : null, element("s", {}, what)), putBack);
  }

  function why() {
    const { held, queue, link } = outbox;
    if (held?.kind === "behind") return fill(gettext("Recorded meanwhile: {what}"), { what: held.news.join(" ") });
    if (held?.code === "too_late" && queue[0].afterwards) return `${held.message} ${gettext("Discard it here, and add it by correcting that game.")}`;
    if (held) return held.message ?? gettext("These wait until you tap Send.");
    if (!queue.length) return gettext("No tap is waiting.");
    return link === "online" ? gettext("Sending…") : gettext("These are kept on this phone, and will be sent by themselves.");
  }

  function drawBox() {
    const { held, queue, discarded, state } = outbox;
    byId("held-title").textContent = TITLES[held?.kind] ?? gettext("Waiting taps");
    Object.assign(byId("held-why"), { textContent: why(), className: `notice${TITLES[held?.kind] ? " error" : ""}` });
    byId("ruling").hidden = !held?.can_stand;
    const offers = held?.offers ?? [];
    redraw(byId("held-offers"), offers, () => offers.map(offerKey));
    const pointless = !held || held.can_stand || offers.length > 0 || held.code === "counted" || (held.kind === "behind" && isUndo(queue[0]));
    drawReseating(held?.kind === "refused" ? seatChanges(queue[0], state) : []);
    Object.assign(byId("resend"), { hidden: pointless, textContent: SEND[held?.kind] ?? "", className: held?.kind === "paused" ? "wide primary" : "wide" });
    byId("discard-all").parentElement.hidden = queue.length < 2;
    byId("discard-all").textContent = fill(gettext("Yes, discard these {count} taps"), { count: queue.length });
    redraw(byId("held-lines"), [queue, held, selected, state.game, Boolean(state.moves?.lines.length)], () => queue.map(row));
    // The last discard stays in view while it can go back to its own place.
    const fresh = held?.kind === "paused" || !queue.length;
    const rows = discarded.map(discardedRow);
    redraw(byId("just-discarded"), [fresh, discarded], () => (fresh ? rows.slice(0, 1) : []));
    redraw(byId("discarded"), [fresh, discarded], () => rows.slice(fresh ? 1 : 0));
    byId("discarded").parentElement.hidden = !byId("discarded").children.length;
  }

  function drawReseating(changes) {
    const names = (side) => changes.map((change) => change[side].name).join(", ");
    const facts = { gone: names("gone"), come: names("come") };
    byId("reseating").hidden = !changes.length;
    byId("reseating").firstElementChild.textContent = fill(gettext("Did {come} play in place of {gone}?"), facts);
    byId("reseat").onclick = () => thenSend(() => outbox.reseat(changes));
  }

  function drawStrips() {
    const { held, queue, discarded, mending } = outbox;
    const count = queue.length;
    const stopped = held?.kind === "paused" ? gettext("{count} unsent, until you tap Send. See them") : gettext("A tap was refused. Mend it to send the rest");
    Object.assign(byId("trouble"), { hidden: !held || Boolean(mending) || !veil.hidden, textContent: fill(stopped, { count }) });
    byId("to-waiting").hidden = !count && !discarded.length;
    byId("mending").hidden = !mending;
    if (!mending) return;
    const tap = queue.find(({ key }) => key === mending.key);
    const lead = mending.replace ? gettext("Tap what happened instead of:") : gettext("Tap what was missed before:");
    redraw(byId("mending").firstElementChild, mending, () => [element("b", {}, lead), " ", sentence(tap)]);
  }

  let wasMending = false;

  function draw() {
    const { held, queue, mending } = outbox;
    const now = held && JSON.stringify([held, queue[0].key]);
    const isNew = now && now !== trouble;
    // Back from mending a later tap, the list shows what came of it.
    const isBack = wasMending && !mending && queue.length > 0 && (held || outbox.link !== "online");
    [trouble, wasMending] = [now, Boolean(mending)];
    if (!mending && (isBack || (isNew && (veil.hidden || TITLES[held.kind])))) open();
    else if (!veil.hidden) drawBox();
    drawStrips();
  }

  veil.addEventListener("pointerdown", () => controls.disabled && waitForStillness());
  for (const id of ["unsent", "trouble", "to-waiting"]) {
    byId(id).onclick = () => {
      open();
      drawStrips();
    };
  }
  byId("held-close").onclick = close;
  byId("resend").onclick = () => thenSend(() => outbox.send());
  byId("discard-all").onclick = () => discard(outbox.queue);
  byId("stop-mending").onclick = () => {
    pick([]);
    outbox.mendAt(null);
  };
  byId("ruling").querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    const [tap] = outbox.queue;
    thenSend(() => outbox.replace(tap, { ...tap, line: `${tap.line} stands ${quoted(byId("ruling-reason").value)}` }));
  };

  return draw;
}
