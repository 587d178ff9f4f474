const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PX = 24;

/** A second tap on one spot is dropped, even if another button has moved under the finger. */
export function ignoreDoubleTaps() {
  let last = null;
  addEventListener(
    "click",
    (event) => {
      const key = event.target.closest("button");
      if (!event.detail || event.target.closest(".pad, input")) {
        last = null;
        return;
      }
      const { clientX, clientY, timeStamp } = event;
      const near = last && Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PX;
      // Three players pass, and 11 is typed, as fast as a finger can go.
      const meant = key?.hasAttribute("data-repeats") && key === last?.key;
      // On keys that never move, only the same key makes a double tap, wherever on it the finger lands.
      const steady = key?.closest("[data-steady]") && last?.key?.closest("[data-steady]");
      if ((steady ? key === last.key : near && !meant) && timeStamp - last.timeStamp < DOUBLE_TAP_MS) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        last = { clientX, clientY, timeStamp, key };
      }
    },
    { capture: true },
  );
}
