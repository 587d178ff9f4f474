"""States of release 0.1 that its kept club does not hold, made by changing that club's rows."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.released.answers import ask, opened

_CLUB = Path(__file__).parent / "0.1" / "club.sqlite3.gz"
_STATES = """
-- The winner of the finished cup had withdrawn.
UPDATE tournaments_entry SET status = 'withdrawn' WHERE tournament_id = 2 AND place = 1;
-- Table 1 of round 2 is disputed.
UPDATE tournaments_table SET dispute = 'I was first', disputed_by_id = 1 WHERE id = 3;
-- The round has the order of its seats backwards.
UPDATE tournaments_seat SET position = position + 10 WHERE table_id = 3;
UPDATE tournaments_seat SET position = 15 - position WHERE table_id = 3;
-- At table 2 all but one have left.
UPDATE tournaments_entry SET status = 'withdrawn'
    WHERE id IN (SELECT entry_id FROM tournaments_seat WHERE table_id = 4 AND position > 1);
DELETE FROM tournaments_seat WHERE table_id = 4 AND position > 1;
"""


@pytest.mark.slow
def test_prizes_disputes_and_seats_come_through_the_upgrade(tmp_path):
    file = tmp_path / "club.sqlite3"
    file.write_bytes(gzip.decompress(_CLUB.read_bytes()))
    with closing(sqlite3.connect(file)) as database:
        database.executescript(_STATES)
    with opened(tmp_path) as server:
        token = server.token()
        winner = ask(server, token, "tournaments/2/standings/")["results"][0]
        assert (winner["withdrawn"], winner["prize"]) == (True, "150000")

        rounds = ask(server, token, "tournaments/1/rounds/")["results"]
        assert [each["status"] for each in rounds] == ["ended", "in_play"]
        disputed, alone = ask(server, token, "tournaments/1/rounds/2/")["tables"]
        assert [each["reason"] for each in disputed["disputes"]] == ["I was first"]
        in_log = ask(server, token, f"sessions/{disputed['session']}/table/")["players"]
        assert [seat["name"] for seat in disputed["seats"]] == in_log
        assert (alone["done"], len(alone["changes"])) == (True, 3)
        assert server.command("verify").stdout.startswith("Sound.")
