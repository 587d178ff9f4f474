// The page of seats needs the network. Without it, a latecomer's seat waits among the taps.

import { gettext } from "../phrases.js";

export const LATECOMER = {
  name: "latecomer",
  label: gettext("A latecomer"),
  line: "Latecomer {0} for {1}",
  said: gettext("{0} takes the seat of {1}."),
  steps: [
    { kind: "name", prompt: gettext("Who has arrived?") },
    { kind: "player", prompt: gettext("Whose seat do they take?") },
  ],
};

export function latecomerFacts([arrives, leaves], everyone) {
  const known = everyone.find(({ name }) => isSameName(name, arrives.said));
  return { latecomer: known ?? { name: arrives.said, short: arrives.said, written: arrives.written }, leaves: leaves.said };
}

export const isSameName = (one, other) => one.normalize().toLowerCase() === other.normalize().toLowerCase();
