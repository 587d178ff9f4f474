import { byId } from "../../dom.js";
import { pocket } from "../../home.js";
import { dayOf, offerCopy } from "./common.js";

const { id, evening, settings } = pocket;

byId("which").textContent = `${evening.card.title} · ${dayOf(evening.card)} · ${evening.card.players.join(", ")}`;
offerCopy();

byId("delete").onclick = async () => {
  await pocket.evenings.deleteEvening(id);
  settings.outboxOf(id).write(null);
  if (settings.lastSheet.read()?.log === id) settings.lastSheet.write(null);
  if (settings.tonight.read() === id) settings.tonight.write(null);
  pocket.go("/", { replace: true });
};
