// The plays of the game in hand, trick by trick. Tapping one mends it, and those after it stay.

import { face } from "../cards.js";
import { button, byId, element, redraw } from "../dom.js";
import { lastOf } from "../lists.js";
import { fill, gettext } from "../phrases.js";
import { mendingSteps } from "./mending-steps.js";
import { mendTaps } from "./mends.js";
import { modal } from "./modal.js";
import { isUndo, standing } from "./queue.js";
import { toast } from "./toast.js";

const WORDS = { pass: gettext("passes"), out: gettext("is out") };

export function earlierDialog(outbox) {
  const veil = byId("earlier");
  const body = byId("earlier-body");
  const box = modal(veil, () => box.close());
  /** The steps that are open over the list, the last on top. */
  let steps = [];
  /** The moves that those steps were opened on. */
  let known = null;
  let changed = false;

  function game() {
    const { moves = { lines: [], leads: [] }, ended, seats, game } = outbox.state;
    const players = ended?.seats ?? seats;
    const lines = moves.lines.map(([at, seat, what]) => ({ at, player: players[seat], what, leads: moves.leads.includes(at) }));
    return { number: game - (ended ? 1 : 0), over: Boolean(ended), players, lines };
  }

  /** From which line on nothing can be mended now, and why. */
  function limit({ number }) {
    const { held, queue, mending } = outbox;
    if (held?.kind === "refused" && !mending) return { from: Infinity, why: gettext("Tap the one that is wrong. The refused tap is then tried again.") };
    if (held || mending) return { from: 0, why: gettext("Send or discard the waiting taps first.") };
    const waiting = standing(queue);
    if (waiting.some((tap) => isUndo(tap) || tap.game > number)) return { from: 0, why: gettext("These can be mended once the waiting taps are sent.") };
    // A mend moves the lines after it, in ways that only the rules can tell.
    const from = Math.min(...waiting.filter((tap) => tap.kind === "mend").map((tap) => tap.at));
    if (from < Infinity) return { from, why: gettext("A mend is waiting to be sent. Until then, only earlier plays can be mended.") };
    if (outbox.unsure) return { from, why: gettext("Taps that are still unsent are not shown here.") };
    return { from, why: gettext("Tap a play or a pass to mend it.") };
  }

  function send(tap) {
    box.close();
    if (outbox.held) outbox.remedy([tap]);
    else outbox.add(tap);
  }

  function go(step) {
    if (!steps.length) known = game().lines;
    steps = [...steps, step];
    show();
  }

  const stepsOf = (now) => mendingSteps({ game: now, taps: mendTaps(now), state: outbox.state, go, send });

  function moveKey({ player, what, at }, from) {
    const shown = WORDS[what] ?? element("span", { className: "cards" }, ...what.map(face));
    const key = button([element("span", { title: player.name }, player.short), " ", element("span", {}, shown)], () => open(at));
    key.dataset.at = at;
    return Object.assign(key, { className: WORDS[what] ? "passed" : "", disabled: at >= from });
  }

  function list({ lines }, from) {
    const tricks = [];
    for (const move of lines) {
      if (move.leads || !tricks.length) tricks.push(element("li"));
      lastOf(tricks).append(moveKey(move, from));
    }
    const swaps = Object.assign(button(gettext("A swap was wrong"), () => go(stepsOf(game()).swaps())), { className: "wide" });
    const maySwap = outbox.state.moves?.swapped && from === Infinity;
    return [...(maySwap ? [swaps] : []), element("ol", { id: "tricks" }, ...tricks)];
  }

  function drawBox() {
    const now = game();
    const { from, why } = limit(now);
    // What was being mended may no longer be there.
    if (steps.length && JSON.stringify(now.lines.slice(0, known.length)) !== JSON.stringify(known)) [steps, changed] = [[], true];
    const step = lastOf(steps);
    byId("earlier-title").textContent = step?.title ?? fill(gettext("The plays of game {game}"), { game: now.number });
    byId("earlier-note").textContent = step ? (step.note ?? "") : changed ? gettext("The plays have just changed. Look again.") : why;
    byId("earlier-back").hidden = !step;
    byId("went-out").hidden = Boolean(step) || now.over || from < Infinity;
    redraw(body, step ? [steps.length, step.title] : [now, from], () => step?.parts ?? list(now, from));
  }

  function show() {
    changed = false;
    body.drawn = null;
    drawBox();
    box.open(byId("earlier-title"));
    body.scrollTop = steps.length ? 0 : body.scrollHeight;
  }

  /** With `at`, it opens on that play. */
  function open(at = null) {
    const now = game();
    const move = now.lines.find((each) => each.at === at);
    steps = [];
    if (move) go(stepsOf(now).move(move));
    else show();
  }

  for (const id of ["to-plays", "more-plays"]) byId(id).onclick = () => open();
  byId("earlier-close").onclick = box.close;
  byId("went-out").onclick = () => go(stepsOf(game()).whoIsOut());
  byId("earlier-back").onclick = () => {
    steps = steps.slice(0, -1);
    show();
  };
  outbox.addEventListener("mended", ({ detail }) => toast(detail));

  function draw() {
    const isEmpty = !outbox.state.moves?.lines.length;
    byId("more-plays").hidden = isEmpty;
    // A refusal's own box comes first.
    if (isEmpty || !byId("held").hidden) box.close();
    if (!veil.hidden) drawBox();
  }

  return { draw, open };
}
