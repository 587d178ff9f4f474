"""The recorder under one thumb. Every tap is counted."""

import json
import time
from contextlib import contextmanager

from engine.cards import RANKS
from engine.notation.cards import read_cards
from tests.browser.screens import PATIENCE_MS

_AIM = """async (target, patience) => {
  // A page that a tap has just opened ignores taps for a moment.
  while (document.documentElement.style.pointerEvents) await new Promise(requestAnimationFrame);
  window.clicked = new Promise((resolve, reject) => {
    addEventListener("click", () => resolve(), { capture: true, once: true });
    setTimeout(reject, patience, new Error("The tap never became a click."));
  });
  target.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = target.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}"""

_CHOOSE_THE_FULL_PAD = """try { localStorage.setItem("tienlen-pad", '"full"'); } catch {}"""


class Phone:
    def __init__(self, page, pad="full"):
        """The phone has chosen the full pad, unless `pad` is "ranks", as on a new one."""
        if pad == "full":
            page.add_init_script(_CHOOSE_THE_FULL_PAD)
        self.page = page
        self.taps = 0
        self._clock = time.time()
        self._screen = page.context.new_cdp_session(page)

    def open(self, link):
        self.page.goto(link)
        self.page.locator("#finishers button").first.wait_for(state="attached")
        return self

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name, within="body"):
        return self[within].get_by_role("button", name=name, exact=True)

    def key(self, card):
        return self[f'[data-card="{read_cards(card)[0]}"]:visible']

    def press(self, *names):
        for name in names:
            self.tap(self.button(name))

    def tap(self, target):
        ready = target.and_(self[":visible:not(:disabled, :disabled *)"])
        self._touch(ready.evaluate(_AIM, PATIENCE_MS))

    def follow(self, target):
        """Taps something that opens another page."""
        spot = target.evaluate(_AIM, PATIENCE_MS)
        with self.page.expect_navigation():
            self.page.touchscreen.tap(**spot)

    def double_tap(self, target, times=2):
        spot = target.filter(visible=True).evaluate(_AIM, PATIENCE_MS)
        self._touch(spot)
        for _ in range(times - 1):
            self._touch(spot, after=0.1)

    def touch_quickly(self, *points):
        for n, (x, y) in enumerate(points):
            self["body"].evaluate(_AIM, PATIENCE_MS)
            self._touch({"x": x, "y": y}, after=0.1 if n else 1)

    def keys(self, *selectors):
        for selector in selectors:
            self.tap(self[selector])

    def ranks(self, *labels):
        """Taps the pad of ranks: a shape by its name, a rank by its letter, or a 2 as `2H`."""
        for label in labels:
            if label in set(RANKS):
                self.keys(f"#ranks [data-rank='{RANKS.index(label)}']")
            elif len(label) == 2:
                self.keys(f"#ranks [data-two='{read_cards(label)[0]}']")
            else:
                self.tap(self.button(label, within="#ranks"))

    def pick(self, cards):
        # For a page that was open before this phone chose, or whose browser stores nothing.
        self.page.evaluate("document.querySelector('[data-pad=ranks] #other-pad')?.click()")
        for card in read_cards(cards):
            self.tap(self[f'[data-card="{card}"]'])

    def _touch(self, spot, after=1):
        """Touches carry their own times, so neither a quick nor a busy machine changes the gap."""
        self._clock += after
        for kind, points in [("touchStart", [spot]), ("touchEnd", [])]:
            touch = {"type": kind, "touchPoints": points, "timestamp": self._clock}
            self._screen.send("Input.dispatchTouchEvent", touch)
        self.page.evaluate("window.clicked")
        self.taps += 1

    def seat(self, name):
        return self["#seats button"].filter(has=self.page.get_by_title(name, exact=True))

    def play(self, cards, by=None):
        self.pick(cards)
        self.tap(self.seat(by) if by else self["#play"])

    def saved(self):
        """Waits until the server has every tap."""
        saved = json.loads(self["#phrases"].text_content()).get("Saved", "Saved")
        self[f"#sync:text-is('{saved}')"].wait_for()

    @contextmanager
    def recording(self, *, taps):
        """What is done inside must take this many taps, and reach the server."""
        before = self.taps
        yield
        assert self.taps - before == taps
        self.saved()

    def go_offline(self):
        self.page.context.set_offline(True)
        self["#sync.behind"].wait_for()

    def go_online(self):
        self.page.context.set_offline(False)

    def offer(self, game, label):
        """Taps the button that stands under this game's name."""
        group = self.page.get_by_role("group", name=f"Game {game}", exact=True)
        self.tap(group.get_by_role("button", name=label, exact=True))

    def chop(self, game, bomber, bombed, what):
        self.offer(game, "Chop")
        self.press(f"{bomber} chopped {bombed}")
        self.priced(what)

    def priced(self, *valuables):
        for written in valuables:
            self.tap(self[f'#answers [value="{written}"]'])

    def numbers(self, *amounts):
        """Types them in the order of the seats."""
        for n, amount in enumerate(amounts):
            for key in ["next"] * bool(n) + [{"-": "minus"}.get(c, c) for c in str(amount)]:
                self.tap(self[f'#digits [value="{key}"]'])

    def waiting(self):
        """The sentences in the list of waiting taps."""
        return self["#held-lines li > button"]
