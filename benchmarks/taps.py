"""Taps a play on the pad of ranks: `python -m benchmarks.taps CASES.jsonl.gz [--games N]`.

Each case's `log` is one game. It is tapped into the real page, as the table saw it, and the
server's record is then compared with it, play by play and place by place.
"""

import argparse
import gzip
import json
import tempfile
from itertools import islice
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.figures import show
from engine.events import Pass, Play
from engine.notation.lines import read_line
from engine.scoring.table import Table
from tests.browser.chromium import ARGUMENTS, find_chromium
from tests.browser.screens import PHONE
from tests.browser.thumb import PLAYS, Thumb, as_recorded, by_ranks
from tests.servers import Server

MOST_TAPS = 1.6
LEAST_PX = 56

# It counts the clicks that the page gets, and waits for the server after each play.
_TAP = """async (plays) => {
  const [sync, held] = ["#sync", "#held"].map((id) => document.querySelector(id));
  const settled = () => new Promise((resolve) => {
    const answered = () => sync.textContent === "Saved" || !held.hidden;
    const look = () => answered() && resolve(watch.disconnect());
    const watch = new MutationObserver(look);
    watch.observe(sync, { childList: true });
    look();
  });
  let [taps, least] = [0, Infinity];
  addEventListener("click", () => taps++, { capture: true });
  for (const keys of plays) {
    for (const selector of keys) {
      const key = document.querySelector(selector);
      if (!key?.offsetWidth || key.disabled) throw new Error(`${selector} cannot be tapped.`);
      if (key.closest("#plays")) least = Math.min(least, key.offsetWidth, key.offsetHeight);
      key.click();
    }
    await settled();
    if (!held.hidden) throw new Error(document.querySelector("#held-why").textContent);
  }
  return [taps, least];
}"""


def events_in(log: str) -> list[Any]:
    return [event for line in log.splitlines() if (event := read_line(line).event)]


def record(page: Page, server: Server, token: str, case: dict[str, Any]) -> tuple[int, int, int]:
    """Its plays, the taps that they took, and the smallest side of a key that was tapped."""
    events, table = events_in(case["log"]), Table()
    for event in events:
        table.apply(event, 0)
    assert table.game
    setup, thumb = table.game.setup, Thumb(table.game.setup)
    keys = [thumb.keys(event) for event in events if isinstance(event, Play | Pass)]

    wanted = {"players": setup.seats, "rules": str(setup.rules)}
    session = f"sessions/{server.api(token, 'sessions/', wanted).json()['id']}/"
    page.goto(server.api(token, f"{session}link/", {}).json()["url"])
    page.locator("#finishers button").first.wait_for()
    taps, least = page.evaluate(_TAP, [[PLAYS], *filter(None, keys)])
    assert page.locator("#failure").is_hidden(), case["name"]

    plays = [by_ranks(event) for event in events if isinstance(event, Play)]
    kept = events_in(server.api(token, f"{session}log.tln").text)
    assert [as_recorded(e) for e in kept if isinstance(e, Play)] == plays, case["name"]
    places = server.api(token, session).json()["games"][0]["places"]
    assert places == case["expect"]["games"][0]["places"], case["name"]
    return len(plays), taps, least


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--games", type=int, metavar="N", help="only the first N")
    options = parser.parse_args()
    with gzip.open(options.cases, "rt", encoding="utf-8") as lines:
        cases = [json.loads(line) for line in islice(lines, options.games)]
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, "--processes=1") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=ARGUMENTS)
        page, token = browser.new_context(**PHONE).new_page(), server.token()
        games = []
        for case in cases:
            games.append(record(page, server, token, case))
            print(case["name"], *games[-1], flush=True)
    plays, taps, sides = zip(*games, strict=True)
    each = sum(taps) / sum(plays)
    counted = f"{each:.2f}: {sum(taps):,} for {sum(plays):,} plays in {len(games)} games"
    show(
        [
            ("Taps a play, by ranks", f"at most {MOST_TAPS}", counted, each <= MOST_TAPS),
            (
                "Their keys at 360 × 640",
                f"{LEAST_PX} px",
                f"{min(sides)} px",
                min(sides) >= LEAST_PX,
            ),
        ]
    )


if __name__ == "__main__":
    main()
