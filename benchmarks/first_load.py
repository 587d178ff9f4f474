"""The recorder on a slow phone: the bytes of its first load, and how soon a tap shows."""

import tempfile
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.figures import show
from benchmarks.simulated_files import PLAYERS
from tests.browser.chromium import ARGUMENTS, find_chromium
from tests.browser.games import simulate
from tests.browser.phone import Phone
from tests.browser.screens import PHONE
from tests.browser.thumb import Thumb
from tests.servers import Server

SLOWDOWN = 4
_BYTES = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
  .reduce((sum, file) => sum + file.transferSize, 0)"""
# The browser's own measure, from the touch to the next paint. It reports nothing under 16 ms.
TIME_TAPS = """() => {
  window.taps = {};
  const note = ({ interactionId: id, duration }) => (taps[id] = Math.max(duration, taps[id] ?? 0));
  new PerformanceObserver((seen) => seen.getEntries().filter((e) => e.interactionId).forEach(note))
    .observe({ type: "event", durationThreshold: 16 });
}"""


class TimedPhone(Phone):
    def _touch(self, spot: dict[str, float], after: float = 1) -> None:
        """At the real time, and slowly enough not to be taken for a double tap."""
        self.page.wait_for_timeout(350)
        self.page.touchscreen.tap(**spot)
        self.page.evaluate("window.clicked")
        self.taps += 1


def measure(page: Page, link: str) -> tuple[float, int, list[int]]:
    phone = TimedPhone(page, pad="ranks").open(link)
    phone.press("Play by play")
    page.wait_for_timeout(500)
    kilobytes = page.evaluate(_BYTES) / 1000
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.evaluate(TIME_TAPS)
    setup, events = simulate("southern", PLAYERS, seed=1)
    thumb = Thumb(setup)
    for event in events:
        phone.keys(*thumb.keys(event))
    return kilobytes, phone.taps - 1, list(page.evaluate("taps").values())


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
    ):
        token = server.token()
        made = server.api(token, "sessions/", {"players": PLAYERS, "rules": "southern"}).json()
        link = server.api(token, f"sessions/{made['id']}/link/", {}).json()["url"]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=ARGUMENTS)
        kilobytes, taps, times = measure(browser.new_context(**PHONE).new_page(), link)
    times += [16] * (taps - len(times))
    show(
        [
            ("The recorder's first load", "under 150 kB", f"{kilobytes:.0f} kB", kilobytes < 150),
            (
                f"A tap, with the CPU slowed {SLOWDOWN} ×",
                "shows within 100 ms",
                f"{max(times)} ms, the slowest of {taps}; the median is {median(times):.0f} ms",
                max(times) <= 100,
            ),
        ]
    )


if __name__ == "__main__":
    main()
