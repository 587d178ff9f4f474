// A box that keeps the focus until it is closed. <dialog> would do, but needs iOS 15.4.

export function modal(veil, onEscape) {
  let opener = null;
  const stops = () => [...veil.querySelectorAll("input, button, summary")].filter(isShown);

  addEventListener("keydown", (event) => {
    if (veil.hidden) return;
    if (event.key === "Escape") onEscape();
    if (event.key !== "Tab") return;
    event.preventDefault();
    const all = event.shiftKey ? stops().reverse() : stops();
    all[(all.indexOf(document.activeElement) + 1) % all.length]?.focus();
  });

  return {
    open(focused) {
      if (veil.hidden) opener = document.activeElement;
      veil.hidden = false;
      focused.focus();
    },
    close() {
      if (veil.hidden) return;
      veil.hidden = true;
      opener?.focus();
    },
  };
}

const isShown = (control) => control.offsetParent && !control.matches(":disabled, details:not([open]) > :not(summary), details:not([open]) > :not(summary) *");
