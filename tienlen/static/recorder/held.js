// Taps that the server would not take, and those that came after them: to mend or discard.

import { byId, redraw } from "../dom.js";
import { fill, gettext } from "../phrases.js";
import { modal } from "./modal.js";
import { quoted } from "./offers.js";

const TITLES = {
  refused: gettext("That was not recorded"),
  behind: gettext("Another phone got there first"),
  rest: gettext("These came after it"),
};

export function heldDialog(outbox) {
  const dialog = byId("held");
  const [mendForm, rulingForm] = dialog.querySelectorAll("form");

  function mended() {
    const inputs = byId("held-lines").querySelectorAll("input");
    return outbox.queue.map((tap, n) => ({ ...tap, line: inputs[n].value })).filter((tap) => tap.line.trim());
  }

  mendForm.onsubmit = (event) => {
    event.preventDefault();
    outbox.release(mended());
  };
  rulingForm.onsubmit = (event) => {
    event.preventDefault();
    const [first, ...rest] = mended();
    if (!first) return outbox.release([]);
    const line = `${first.line} stands ${quoted(byId("ruling-reason").value)}`;
    outbox.release([{ ...first, line }, ...rest]);
  };
  byId("discard-all").onclick = () => outbox.release([]);
  // Escape discards one mistyped line, and never a whole queue.
  const box = modal(dialog, () => outbox.queue.length === 1 && outbox.release([]));

  function row(tap) {
    const made = dialog.querySelector("template").content.firstElementChild.cloneNode(true);
    made.querySelector("input").value = tap.line;
    made.querySelector("button").onclick = () => outbox.hold(mended().filter(({ key }) => key !== tap.key));
    made.querySelector("button").hidden = outbox.queue.length === 1;
    return made;
  }

  return function draw() {
    const { held, queue } = outbox;
    if (!held) return box.close();
    const why = held.news ? fill(gettext("It recorded: {what}"), { what: held.news.join(" ") }) : held.message;
    byId("held-title").textContent = TITLES[held.kind];
    Object.assign(byId("held-why"), { textContent: why, hidden: !why });
    byId("ruling").hidden = !held.can_stand;
    byId("discard-all").textContent = queue.length > 1 ? gettext("Discard all") : gettext("Discard it");
    // Several taps may be whole games, which nobody should be steered to throw away.
    byId("discard-all").classList.toggle("primary", queue.length === 1);
    redraw(byId("held-lines"), queue, () => queue.map(row));
    if (!dialog.hidden) return;
    const typing = document.activeElement === byId("typed");
    byId("ruling").open = false;
    rulingForm.reset();
    // On a phone, focus in a text box would bring up the keyboard over the message.
    box.open(typing ? null : byId("discard-all"));
  };
}
