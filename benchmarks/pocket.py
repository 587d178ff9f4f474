"""The pocket app on a slow phone: its size, how soon it opens, and how soon a tap shows.

Chromium slows only a page's own thread. The worker that runs the engine has this machine's speed.
"""

import gzip
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure, show
from benchmarks.first_load import SLOWDOWN, TIME_TAPS, TimedPhone
from benchmarks.simulated_files import PLAYERS
from tests.browser.chromium import ARGUMENTS, find_chromium
from tests.browser.games import simulate
from tests.browser.pocket import Host, PocketPhone, build
from tests.browser.screens import PHONE
from tests.browser.thumb import Thumb

GAMES = 30
OPENINGS = 5
UNDISTURBED_TAP_MS = 350
UNDISTURBED_OPENING_MS = 2000
_WATCH = """if (window === top) {
  window.times = { answers: [] };
  new MutationObserver(() => {
    const sheet = document.getElementById("screen")?.contentDocument.getElementById("totals");
    if (sheet) requestAnimationFrame(() => setTimeout(() => (times.sheet ??= performance.now())));
  }).observe(document, { subtree: true, attributeFilter: ["id"] });
  window.Worker = class extends Worker {
    constructor(address) {
      super(address);
      const note = ({ data }) => data.answer && (times.engine ??= performance.now());
      this.addEventListener("message", note);
    }
  };
}"""
_TIME_ANSWERS = """() => {
  const { pocket } = frameElement, { carry } = pocket;
  pocket.carry = async (address, options) => {
    const start = performance.now(), answer = await carry(address, options);
    if (address === "taps/") top.times.answers.push(performance.now() - start);
    return answer;
  };
}"""


class TimedPocket(PocketPhone, TimedPhone):
    def _touch(self, spot: dict[str, float], after: float = 1) -> None:
        """Playwright finds the frame with a script in the page, which must not delay the tap."""
        self.tab.wait_for_timeout(UNDISTURBED_TAP_MS)
        self.tab.touchscreen.tap(**spot)
        self.tab.wait_for_timeout(UNDISTURBED_TAP_MS)
        self.taps += 1


def play_an_evening(phone: PocketPhone) -> None:
    phone.press("More")
    for game in range(GAMES):
        first = game % len(PLAYERS)
        order = PLAYERS[first:] + PLAYERS[:first]
        phone["#typed"].fill(f"Result {', '.join(order)}")
        phone["#typed"].press("Enter")
        phone.saved()


def open_again(phone: PocketPhone, app: str) -> dict[str, float]:
    phone.tab.goto("about:blank")
    phone.tab.goto(app)
    phone.tab.wait_for_timeout(UNDISTURBED_OPENING_MS)
    phone.tab.wait_for_function("times.sheet && times.engine", polling=250)
    return phone.tab.evaluate("times")


def measure(phone: TimedPocket, host: Host) -> list[Figure]:
    app = f"{host.url}/app/"
    phone.tab.add_init_script(_WATCH)
    phone.tab.goto(app)
    phone.installed()
    host.stop()
    phone.start(app, PLAYERS, rules="southern")
    play_an_evening(phone)
    chrome = phone.tab.context.new_cdp_session(phone.tab)
    chrome.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    openings = [open_again(phone, app) for _ in range(OPENINGS)]
    sheet, engine = (sorted(each[name] for each in openings) for name in ("sheet", "engine"))

    # A simulated game is a table's first.
    setup, events = simulate("southern", PLAYERS, seed=1)
    phone.start(f"{app}#/", PLAYERS, rules="southern")
    phone.press("Play by play")
    phone.page.evaluate(TIME_TAPS)
    phone.page.evaluate(_TIME_ANSWERS)
    before, thumb = phone.taps, Thumb(setup)
    for event in events:
        phone.keys(*thumb.keys(event))
    phone.saved()
    taps = list(phone.page.evaluate("taps").values())
    taps += [16] * (phone.taps - before - len(taps))
    answers = phone.tab.evaluate("times.answers")
    slowed = f"with the page's CPU slowed {SLOWDOWN} ×"
    return [
        _figure(f"The app's last sheet, of {GAMES} games, {slowed}", 1000, sheet),
        _figure(f"A tap in the app shows, {slowed}", 100, taps),
        _figure("The engine has judged it, and it is stored", None, answers),
        _figure("The engine's first answer after the app is opened", None, engine),
    ]


def _figure(work: str, most_ms: int | None, times: list[float]) -> Figure:
    measured = f"{max(times):,.0f} ms, the slowest of {len(times)}"
    measured += f"; the median is {median(times):,.0f} ms"
    if most_ms is None:
        return work, "none", measured, True
    return work, f"within {most_ms:,} ms", measured, max(times) <= most_ms


def main() -> None:
    with tempfile.TemporaryDirectory() as root, Host(root) as host, sync_playwright() as playwright:
        build(Path(root, "app"))
        files = [file for file in Path(root).rglob("*") if file.is_file()]
        size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6
        show([("The pocket app, with gzip", "at most 7 MB", f"{size:.2f} MB", size <= 7)])
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=ARGUMENTS)
        show(measure(TimedPocket(browser.new_context(**PHONE).new_page(), pad="ranks"), host))


if __name__ == "__main__":
    main()
