"""The phone app's core, on this machine's own Python: a tap early and late, and opening an evening.

    python -m benchmarks.pocket_core

Two evenings take the same taps in turn, so whatever else the machine does slows them alike.
"""

import time
from statistics import median

from benchmarks.figures import show
from benchmarks.simulated_files import PLAYERS, RULES, games
from tests.replays.pocket.phone import Phone

EARLIER_GAMES, TIMED_GAMES, AN_EVENING = 199, 6, 40


class Table:
    def __init__(self) -> None:
        self.phone, self.sheet = Phone(), ""
        # With nobody waiting, the queue is worked out at every tap and moves nobody.
        self.phone.start(PLAYERS, rules=RULES, rotation="queue")
        self.seq = self.phone.state()["seq"]

    def tap(self, line: str) -> float:
        start = time.process_time()
        answer = self.phone.tap(line, seq=self.seq, ahead=True, sheet=self.sheet)["json"]
        seconds = time.process_time() - start
        if "error" in answer:
            raise SystemExit(f"{line}: {answer['error']}")
        self.seq, self.sheet = answer["seq"], answer.get("sheet", {}).get("tag", self.sheet)
        return seconds

    def opening(self) -> float:
        self.phone.reload()
        start = time.process_time()
        self.phone.state()
        return time.process_time() - start


def main() -> None:
    early, late, opened = Table(), Table(), {}
    for number, game in enumerate(games(EARLIER_GAMES), 1):
        for line in game[number == 1 :]:
            late.tap(line)
        if number in (AN_EVENING, EARLIER_GAMES):
            opened[number] = median(late.opening() for _ in range(3)), len(late.phone.text.encode())
    for line in ("Game", '[Start "fresh"]'):
        late.tap(line)
    lines = [line for game in games(TIMED_GAMES, seed=2) for line in game][1:]
    times = [(early.tap(line), late.tap(line)) for line in lines]
    first, last = (median(each) for each in zip(*times, strict=True))
    measured = f"{last * 1000:.1f} ms, and {first * 1000:.1f} ms in game 1"
    show([("The phone's core: a tap in game 200", "1.25 × game 1", measured, last < 1.25 * first)])
    result = f"Result {', '.join(PLAYERS)}"
    times = [(early.tap(result), late.tap(result)) for _ in range(TIMED_GAMES)]
    first, last = (median(each) * 1000 for each in zip(*times, strict=True))
    print(f"A result, with the sheet: {first:.1f} ms near game 10, {last:.1f} ms near game 210")
    for number, (seconds, size) in opened.items():
        print(f"Opening {number} games with every play, {size // 1000} kB: {seconds:.3f} s")


if __name__ == "__main__":
    main()
