"""Browser windows that fail the test on any error, and what every phone screen must satisfy."""

PATIENCE_MS = 30_000
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}

# A refused tap and a phone that is behind are answers. Over plain HTTP the header is just ignored.
_ALWAYS_EXPECTED = ["status of 409", "status of 422", "Cross-Origin-Opener-Policy"]

_MISFITS = """(least) => {
  const root = document.querySelector(".veil:not([hidden])") ?? document;
  const faults = [];
  for (const target of root.querySelectorAll("a, button, input, select, summary")) {
    if (!target.checkVisibility()) continue;
    // A tap anywhere on a row of the sheet counts as one on its button, as on a box's label.
    const label = target.matches("[type=checkbox]") ? target.closest("label") : null;
    const area = target.closest("tr.game") ?? label ?? target;
    const { width, height, left, right } = area.getBoundingClientRect();
    const name = target.id || target.textContent.trim();
    if (Math.min(width, height) < least - 0.01) faults.push(`${name} is ${width} × ${height}`);
    if (left < 0 || right > screen.width + 0.01) faults.push(`${name} is off the side`);
  }
  for (const box of document.querySelectorAll("*")) {
    // Two rounds of a bracket fit across a phone, and the rest are a swipe away.
    if (box.matches(".bracket") && box.children.length > 2) continue;
    const scrolls = box === document.documentElement || getComputedStyle(box).overflowX === "auto";
    const name = box.id || box.tagName;
    if (scrolls && box.scrollWidth > box.clientWidth) faults.push(`${name} scrolls sideways`);
  }
  return faults;
}"""


def laid_out(page):
    """The page's own observers of size run at the next frame, and before any that is made now."""
    page.evaluate("new Promise((done) => new ResizeObserver(() => done()).observe(document.body))")


def misfits(page, least=44):
    """Targets under `least` px, and whatever needs a sideways scroll."""
    laid_out(page)
    return page.evaluate(_MISFITS, least)


class Screens:
    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self._errors = []
        self._expected = list(_ALWAYS_EXPECTED)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        errors = [e for e in self._errors if not any(text in e for text in self._expected)]
        for context in self._contexts:
            context.close()
        assert not errors, errors

    def open(self, device, **options):
        """A page in a browser profile of its own."""
        context = self._browser.new_context(**device, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: self._errors.append(str(error.error)))
        context.on("console", self._note)
        self._contexts.append(context)
        return context.new_page()

    def expect_errors(self, *texts):
        self._expected += texts

    def _note(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location['url']})")
