"""Keeps a sample of what this version stores: `python -m tests.released.make NAME`."""

import gzip
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.released.answers import everything, opened, unworded
from tests.servers import tienlen
from tienlen.cli.club import open_club

NIGHT = """[Event "Tất niên"]
[Rules "southern, red_two=3"]
[Stake "0.25"]
Seats An, Bình, Chi, "Lê, Dũng"
An: deals  # by the draw
An: 3S 4D 5H
Bình: 6S 7S stands "nobody noticed"
Result An, Bình, Chi, "Lê, Dũng"
Game
Result Chi, An, Bình, "Lê, Dũng"
An: chops Bình for red 2
Bình: penalty 2 "showed a card"
Game
Void "misdeal"
[Rules "san-jose"]
Game
Result An, Chi, Bình, "Lê, Dũng"
Game
"Lê, Dũng": gives ?? ?? to An
"""


def fill():
    """Returns the session to export."""
    from tests.club import correct, event, imported
    from tests.tournaments import days
    from tests.tournaments.world import World
    from tournaments.accounts.club import change_club
    from tournaments.organising.setup import finish_tournament
    from tournaments.ratings.upkeep import catch_up
    from tournaments.sessions.recording import record_line, undo_last

    World()
    change_club(name="CLB Sài Gòn", currency="VND", **days.LAN)
    cup = days.new(5, days.rotation(1), days.FINAL, entry_fee="50000", prizes=["60%", "40%"])
    days.play_round(cup)
    days.play_round(cup)
    finish_tournament(tournament=cup, **days.LAN)
    night = imported(NIGHT)
    correct(night, 4, result=event('Result An, Bình, Chi, "Lê, Dũng"'))
    record_line(session=night, text="# to be undone", **days.LAN)
    undo_last(session=night, **days.LAN)
    catch_up()
    return night


def main(kept, folder):
    kept.mkdir()
    open_club(folder)
    night = fill()
    with opened(folder) as server:
        answers = everything(server)
    file = kept / "night.tln"
    file.write_bytes(answers[f"sessions/{night.pk}/log.tln"].encode())
    checked = unworded(json.loads(tienlen("check", "--json", file.name, cwd=kept).stdout))
    expected = json.dumps({"answers": answers, "check": checked}, ensure_ascii=False)
    (kept / "expected.json.gz").write_bytes(gzip.compress(expected.encode()))
    tienlen("backup", kept / "backup.zip", "--data", folder).check_returncode()
    with closing(sqlite3.connect(folder / "club.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(folder / "copy")])
    (kept / "club.sqlite3.gz").write_bytes(gzip.compress((folder / "copy").read_bytes()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(__file__).parent / sys.argv[1], Path(scratch))
