"""`tienlen check` beside python-chess and pokerkit.

    python -m benchmarks.checking [GAMES]

The peers are installed in a temporary environment, which needs the network. Every time is processor
time, and each ratio is the median of rounds in which both sides run one after the other. It needs
Linux or macOS, and takes about five minutes.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from typing import Final, NamedTuple

from benchmarks.figures import Figure, show
from benchmarks.simulated_files import PLAYERS, file_of, games

PEERS: Final = ("chess==2.0.0", "pokerkit==0.7.7")
GAMES: Final = 10_000
PEER_GAMES: Final = 1000
ROUNDS: Final = 5
FILES: Final = 10
SMALL_FILES: Final = 300

_ROOT: Final = Path(__file__).parents[1]
_PEERS_SIDE: Final = Path(__file__).with_name("checking_peers.py")
_CHECK: Final = ("-c", "from tienlen.cli import main; main()", "check")
"""What the installed `tienlen` script does."""
_WATCH: Final = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, used = os.wait4(child.pid, 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
sys.exit(status != 0)
"""
"""A child's peak memory starts from its parent's, so its parent has to be a small process."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(count: int = GAMES) -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        peers = _install_peers(folder)
        played = list(games(count))
        one_game = folder / "one.tln"
        one_game.write_bytes(file_of(played[:1]))
        files = _write_files(folder, played)
        _cost(folder, *_CHECK, one_game)  # Compiles the modules, as installing them does.
        return [
            *_beside_peers(folder, peers, files[0], count),
            _small_files(folder, peers),
            *_many_files(folder, files),
        ]


def _beside_peers(folder: Path, peers: Path, file: Path, count: int) -> list[Figure]:
    lines = len(file.read_bytes().splitlines())
    for peer in ("chess", "poker"):
        _output(peers, _PEERS_SIDE, peer, "write", folder / peer, str(PEER_GAMES))
    rates: dict[str, list[float]] = {"chess": [], "check": [], "poker": []}
    for _ in range(ROUNDS):
        rates["chess"].append(_peer_rate(folder, peers, "chess"))
        rates["check"].append(lines / _cost(folder, *_CHECK, file).seconds)
        rates["poker"].append(_peer_rate(folder, peers, "poker"))

    def row(peer: str, target: int, unit: str) -> Figure:
        ratios = [ours / theirs for ours, theirs in zip(rates["check"], rates[peer], strict=True)]
        return (
            f"check on {count:,} games, in lines a second",
            f"at least {target} × {unit}",
            f"{median(ratios):.2f} × ({min(ratios):.2f} to {max(ratios):.2f}): "
            f"{median(rates['check']):,.0f} against {median(rates[peer]):,.0f}",
            median(ratios) >= target,
        )

    return [row("chess", 3, "python-chess’s half-moves"), row("poker", 10, "pokerkit’s actions")]


def _small_files(folder: Path, peers: Path) -> Figure:
    files = [folder / f"small-{seed}.tln" for seed in range(SMALL_FILES)]
    for seed, file in enumerate(files):
        file.write_bytes(file_of(list(games(3, seed))))
    lines = sum(len(file.read_bytes().splitlines()) for file in files)
    ratio = median(
        lines
        / _cost(folder, *_CHECK, "--json", *files).seconds
        / _peer_rate(folder, peers, "chess")
        for _ in range(ROUNDS)
    )
    work = f"check --json on {SMALL_FILES:,} files of three games"
    return work, "none", f"{ratio:.2f} × python-chess’s half-moves", True


def _many_files(folder: Path, files: list[Path]) -> list[Figure]:
    """Half of the files are timed alone before the run on them all, and half after it."""
    half = len(files) // 2
    alone = [_cost(folder, *_CHECK, file).seconds for file in files[:half]]
    seconds, megabytes = _cost(folder, *_CHECK, *files)
    alone += [_cost(folder, *_CHECK, file).seconds for file in files[half:]]
    one = sum(alone) / len(alone)
    work, measured = "check on ten such files", f"{seconds:.1f} s against {one:.2f} s"
    return [
        (work, "at most 11 × one", f"{seconds / one:.1f} ×: {measured}", seconds <= 11 * one),
        (work, "under 200 MB", f"{megabytes:.0f} MB", megabytes < 200),
    ]


def _write_files(folder: Path, played: list[list[str]]) -> list[Path]:
    """Playing the games takes far longer than checking them, so the files differ only in who sat
    where. No game is in a file twice, and `check` reads each file afresh."""
    text, random = file_of(played).decode(), Random(1)
    for seat, name in enumerate(PLAYERS):
        text = text.replace(name, f"{{{seat}}}")
    files = [folder / f"{number}.tln" for number in range(FILES)]
    for file in files:
        file.write_bytes(text.format(*random.sample(PLAYERS, len(PLAYERS))).encode())
    return files


def _install_peers(folder: Path) -> Path:
    python = folder / "peers" / "bin" / "python"
    _output(sys.executable, "-m", "venv", folder / "peers")
    _output(python, "-m", "pip", "install", "-q", "--disable-pip-version-check", *PEERS)
    return python


def _peer_rate(folder: Path, peers: Path, peer: str) -> float:
    moves, seconds = _output(peers, _PEERS_SIDE, peer, "read", folder / peer).split()
    return int(moves) / float(seconds)


def _cost(folder: Path, *arguments: str | Path) -> Cost:
    """Of one whole run of this Python, which must succeed."""
    env = {**os.environ, "PYTHONPYCACHEPREFIX": str(folder / "compiled")}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    seconds, peak = _output(
        sys.executable, "-c", _WATCH, sys.executable, *arguments, env=env
    ).split()
    return Cost(float(seconds), int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6)


def _output(*command: str | Path, env: dict[str, str] | None = None) -> str:
    return subprocess.check_output(command, cwd=_ROOT, env=env, text=True)


if __name__ == "__main__":
    show(measure(*map(int, sys.argv[1:2])))
