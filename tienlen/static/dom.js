const DOUBLE_TAP_MS = 500;

export const byId = (id) => document.getElementById(id);

/** Children that are strings stay text, whatever a name holds. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== null && child !== ""));
  return made;
}

export function button(label, onclick) {
  return element("button", { type: "button", onclick }, ...[label].flat());
}

/** Redraws only when `value` changes, so that a button is never replaced under a finger. */
export function redraw(parent, value, children) {
  const key = JSON.stringify(value);
  if (parent.drawn === key) return;
  parent.drawn = key;
  parent.replaceChildren(...children());
}

/** The second tap of a double tap must not land on what has just appeared in `box`. */
export function ignoreSecondTap(box) {
  box.style.pointerEvents = "none";
  setTimeout(() => box.style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
}

/** Tells the stylesheet a box's `--width` and `--height`, since older phones have no container queries. */
export function measure(box, then = () => {}) {
  new ResizeObserver(([{ contentRect }]) => {
    box.style.setProperty("--width", `${contentRect.width}px`);
    box.style.setProperty("--height", `${contentRect.height}px`);
    then(contentRect);
  }).observe(box);
}
