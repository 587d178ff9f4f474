// The second tap of a double tap must not land on whatever the next page puts under the finger.
// Not a module, so that it has run before anything can be tapped. Nothing is ever disabled, so a
// form still works after Back.
{
  const DOUBLE_TAP_MS = 500;
  const SLOWEST_PAGE_MS = 20000;
  const KEY = "left-by-a-tap";

  function noteLeaving(place) {
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ at: Date.now(), ...place }));
    } catch {
      // Storage may be switched off. The server still does each form once.
    }
  }

  function takeNote() {
    try {
      const note = JSON.parse(sessionStorage.getItem(KEY));
      sessionStorage.removeItem(KEY);
      return note && Date.now() - note.at < SLOWEST_PAGE_MS ? note : null;
    } catch {
      return null;
    }
  }

  const sentAt = new WeakMap();

  addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    if (Date.now() - (sentAt.get(event.target) ?? 0) < DOUBLE_TAP_MS) return event.preventDefault();
    sentAt.set(event.target, Date.now());
    noteLeaving(event.target.method === "post" ? { path: location.pathname, scrolled: scrollY } : {});
  });

  addEventListener("click", (event) => {
    if (!event.defaultPrevented && event.target.closest("a[href]")) noteLeaving({});
  });

  addEventListener("pageshow", (event) => {
    if (event.persisted) for (const form of document.forms) sentAt.delete(form);
  });

  const note = takeNote();
  if (note) {
    const { style } = document.documentElement;
    style.pointerEvents = "none";
    addEventListener("DOMContentLoaded", () => {
      // A list stays where it was, unless there is something to read at the top.
      const hasNews = document.querySelector(".notice[role]:not([hidden]), .errorlist");
      if (note.path === location.pathname && document.querySelector("[data-keeps-place]") && !hasNews) {
        scrollTo(0, note.scrolled);
      }
      setTimeout(() => style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
    });
  }
}
