"""Input past each limit is refused quickly, and below it the cost grows in proportion. Unix only.

`benchmarks.player_lists` does the same for lists of players.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.figures import show
from benchmarks.importing import record_during, upload
from benchmarks.simulated_files import file_of, games
from engine.notation.limits import MAX_FILE_BYTES
from tests.servers import Server, environment

USUAL_GAMES = 500
_MB = 1024 * 1024


def cost(*args: object, refused: bool = False) -> tuple[float, float]:
    """A command's seconds and peak megabytes. The peak is at least this process's own."""
    start, quiet = time.monotonic(), subprocess.DEVNULL
    command = [sys.executable, "-m", "tienlen", *map(str, args)]
    child = subprocess.Popen(command, env=environment(), stdout=quiet, stderr=quiet)
    _pid, child.returncode, usage = os.wait4(child.pid, 0)
    assert bool(child.returncode) == refused, args
    return time.monotonic() - start, usage.ru_maxrss / (_MB if sys.platform == "darwin" else 1024)


def past_the_limits(folder: Path) -> None:
    large, long, bomb = folder / "large.tln", folder / "long.tln", folder / "bomb.zip"
    for file, filler, size in [(large, b"#\n", 2 * MAX_FILE_BYTES), (long, b"3S", MAX_FILE_BYTES)]:
        with file.open("wb") as out:
            out.writelines(filler * (_MB // 2) for _ in range(size // _MB))
    with ZipFile(bomb, "w", ZIP_DEFLATED) as zipped, zipped.open("manifest.json", "w") as member:
        member.writelines(bytes(_MB) for _ in range(1024))
    cost("token", "--data", folder / "club")
    cases = {
        "a 100 MB .tln": ["check", large],
        "a line of 50 MB": ["check", long],
        "an archive that unpacks to 1 GB": ["restore", bomb, "--data", folder / "club"],
        "a million players to seat": ["seat", "--players", 10**6, "--rounds", 10**6],
    }
    for name, args in cases.items():
        seconds, megabytes = cost(*args, refused=True)
        measured, met = f"{seconds:.1f} s, {megabytes:.0f} MB", seconds <= 2 and megabytes <= 500
        show([(f"Refusing {name}", "within 2 s and 500 MB", measured, met)])


def at_size(folder: Path, count: int) -> dict[str, tuple[float, float]]:
    folder.mkdir()
    file, club, backup = folder / "games.tln", folder / "club", folder / "backup.zip"
    file.write_bytes(file_of(list(games(count))))
    with Server(club) as server:
        token = server.token()
        record_during(upload(server, token, file.read_bytes()), server, token)
    return {
        "check": cost("check", file),
        "verify": cost("verify", "--data", club),
        "backup": cost("backup", backup, "--data", club),
        "restore": cost("restore", backup, "--data", folder / "restored"),
    }


def main(folder: Path) -> None:
    past_the_limits(folder)
    usual, large = (at_size(folder / str(n), n) for n in (USUAL_GAMES, 10 * USUAL_GAMES))
    for command in usual:
        (seconds, megabytes), (longer, more) = usual[command], large[command]
        work = f"`{command}` on {USUAL_GAMES} games, and on ten times as many"
        measured = f"{seconds:.1f} s and {megabytes:.0f} MB; {longer:.1f} s and {more:.0f} MB"
        show([(work, "in proportion", measured, longer <= 11 * seconds and more <= 10 * megabytes)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
