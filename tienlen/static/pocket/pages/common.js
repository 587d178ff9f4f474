import { byId, element } from "../../dom.js";
import { pocket } from "../../home.js";
import { gettext } from "../../phrases.js";

export function showProblem(message) {
  Object.assign(byId("problem"), { textContent: message, hidden: false }).scrollIntoView({ block: "nearest" });
}

/** Why the core, or the storage, did not do what was asked. */
export function whyNot({ status, type, body }) {
  const said = type === "json" && JSON.parse(body).error?.message;
  if (said) return said;
  if (status === 404) return gettext("It is not on this phone. It may have been deleted, or be in another browser.");
  return status === 507 ? gettext("This phone could not store it.") : gettext("The scorekeeper is not working. Reload the page.");
}

export function dayOf({ date, time }) {
  const day = new Date(`${date}T12:00`);
  const said = Number.isNaN(day.getTime()) ? date : day.toLocaleDateString(document.documentElement.lang, { weekday: "short", day: "numeric", month: "short", year: "numeric" });
  return time ? `${said}, ${time}` : said;
}

/** Everybody who has played on this phone, those of the latest evening first. */
export const pastPlayers = (cards) => [...new Set(cards.flatMap(({ players, figures }) => [...players, ...Object.keys(figures ?? {})]))];

/** Only the recorder can send them, since it may have to ask about one. */
export function warnOfWaitingTaps() {
  byId("waiting-taps").hidden = !pocket.settings.outboxOf(pocket.id).read()?.queue.length;
}

export function tlnFile(text, { date, title }, ending = ".tln") {
  const name = `${date} ${title}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 60).replace(/^-|-$/g, "");
  // Android adds .txt to the name of a download that is called text.
  return new File([text], name + ending, { type: ending.endsWith(".txt") ? "text/plain" : "application/octet-stream" });
}

export function download(file) {
  element("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

/** The copy is the stored text itself, so it can be saved even if the engine does not start. */
export function offerCopy() {
  byId("copy-saved").hidden = pocket.evening.copied !== pocket.evening.revision;
  byId("save-copy").onclick = async ({ detail }) => {
    if (detail > 1) return;
    const evening = (await pocket.evenings.readEvening(pocket.id)) ?? pocket.evening;
    download(tlnFile(evening.parts.join(""), evening.card));
    byId("copy-saved").hidden = false;
    await pocket.evenings.noteCopy(evening).catch(pocket.showStorageFault);
  };
}
