"""The pages that read a whole club, with 1,000 players and 100,000 games.

    python -m benchmarks.large_club [--games N] [--players N] [--data DIR]

With `--data` the club is kept, and a second run measures it without building it again.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from itertools import permutations
from pathlib import Path
from random import Random
from statistics import median
from typing import TYPE_CHECKING, Any

from benchmarks.figures import show, slowest_but_5_percent
from engine.events import Line
from engine.notation.reader import Reader
from engine.notation.writer import write_line
from engine.simulation import play_game
from tienlen.cli.club import open_club

if TYPE_CHECKING:
    from tournaments.models import Session

GAMES_A_NIGHT = 20
FIELD, ROUNDS, GAMES_A_ROUND = 40, 4, 5
CHAMPIONSHIP_ROUNDS = 10
"""Of one tournament that every player enters."""
NIGHTS_PER_TOURNAMENT = 40
PLAYED_OUT = 0.2
"""The share of sessions whose first game has every play. The rest are results, which are quick."""
REQUESTS = 60
_FIRST_DAY = date(2020, 1, 1)
_LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


def build_club(*, players: int = 1000, games: int = 100_000, seed: int = 1) -> None:
    """Fills the open club through the importer, so every row is real, and rates it."""
    from django.db import transaction

    from tournaments.ratings.upkeep import catch_up

    builder = _Builder(players, Random(seed))
    with transaction.atomic():
        builder.tournament(players, CHAMPIONSHIP_ROUNDS)
    while builder.games < games:
        with transaction.atomic():
            builder.week(games)
    catch_up()


class _Builder:
    def __init__(self, players: int, random: Random) -> None:
        from tournaments.players.adding import add_player

        self.random = random
        self.players = {f"Player {n}": add_player(name=f"Player {n}") for n in range(players)}
        self.games = 0
        self.day = _FIRST_DAY
        self._results: set[tuple[str, ...]] = set()

    def week(self, most: int) -> None:
        self.day += timedelta(weeks=1)
        for _ in range(NIGHTS_PER_TOURNAMENT):
            if self.games < most:
                self._night(min(GAMES_A_NIGHT, most - self.games))
        if most - self.games >= FIELD // 4 * ROUNDS * GAMES_A_ROUND:
            self.tournament(FIELD, ROUNDS)

    def _night(self, games: int) -> None:
        from tournaments.models import Payment

        names = self._regulars(4)
        session = self._session("Club night", names, games)
        payer, payee = (self.players[name] for name in names[:2])
        amount, key = self.random.randint(1, 30), f"night-{session.pk}"
        Payment.objects.create(payer=payer, payee=payee, amount=Decimal(amount), key=key)

    def tournament(self, field: int, rounds: int) -> None:
        from tournaments.models import Entry, Round, Seat, Stage, Table, Tournament

        event = Tournament.objects.create(
            name="Open", date=self.day, time_zone="UTC", rules="southern", finished=True
        )
        stage = Stage.objects.create(
            tournament=event, number=1, kind="rotation", length=rounds, games=GAMES_A_ROUND
        )
        names = self._regulars(field) if field < len(self.players) else list(self.players)
        entries = {
            name: Entry(tournament=event, player=self.players[name], fee=10, place=place)
            for place, name in enumerate(names, start=1)
        }
        next(iter(entries.values())).prize = 10 * field
        Entry.objects.bulk_create(entries.values())
        for number in range(1, rounds + 1):
            times = {"published_at": _LONG_AGO, "ended_at": _LONG_AGO}
            played = {"games": GAMES_A_ROUND, "status": Round.Status.ENDED, **times}
            drawn = Round.objects.create(tournament=event, stage=stage, number=number, **played)
            order = self.random.sample(names, field)
            for n in range(field // 4):
                seated = order[4 * n : 4 * n + 4]
                session = self._session("Table", seated, GAMES_A_ROUND, for_stakes=False)
                table = Table.objects.create(round=drawn, number=n + 1, session=session)
                Seat.objects.bulk_create(
                    Seat(round=drawn, entry=entries[name], table=table, position=position)
                    for position, name in enumerate(seated, start=1)
                )

    def _regulars(self, count: int) -> list[str]:
        """As in any club, a few players come far more often than the rest."""
        names, chosen = list(self.players), dict[str, None]()
        while len(chosen) < count:
            chosen[names[int(len(names) * self.random.random() ** 1.5)]] = None
        return list(chosen)

    def _session(self, name: str, names: Sequence[str], games: int, **fields: Any) -> "Session":
        from replays.models import Log
        from replays.recording.importing import check_file, store_file
        from tournaments.models import Attendance, Session

        file, log = check_file(self._text(names, games), lambda done: None), Log.objects.create()
        store_file(log=log, file=file, author="bench", progress=lambda done: None)
        session = Session.objects.create(log=log, name=name, date=self.day, **fields)
        Attendance.objects.bulk_create(
            Attendance(session=session, participant_id=pk, player=self.players[name])
            for name, pk in zip(file.roster.names.values(), file.roster.ids.values(), strict=True)
        )
        self.games += log.games.count()
        return session

    def _text(self, names: Sequence[str], games: int) -> bytes:
        """No result is written twice in the club."""
        lines = ['[Rules "southern"]', f"Seats {', '.join(names)}"]
        if self.random.random() < PLAYED_OUT:
            reader, games = Reader(), games - 1
            for line in lines:
                reader.accept(line, 0)
            events = play_game(reader.table, self.random)
            lines += [write_line(Line(event), reader.roster.name) for event in events]
        fresh = [order for order in permutations(names) if order not in self._results]
        for order in self.random.sample(fresh, min(games, len(fresh))):
            self._results.add(order)
            lines += ["Game", f"Result {', '.join(order)}"]
        return "\n".join(lines).encode()


def measure() -> None:
    from django.db.models import Count
    from django.test import Client

    import tienlen.wsgi  # noqa: F401 - so that the process is set up as a server's is
    from replays.models import Game
    from tournaments.models import Official, Player, Season, Tournament

    client, random = Client(SERVER_NAME="localhost"), Random(2)
    client.force_login(Official.objects.get_or_create(username="benchmark")[0])
    players = list(Player.objects.values_list("pk", flat=True))
    busiest = Player.objects.annotate(n=Count("attendances__participant__scores")).latest("n")
    championship, *others = Tournament.objects.order_by("pk").values_list("pk", flat=True)
    year = {"first_day": date(2021, 1, 1), "last_day": date(2021, 12, 31)}
    season = Season.objects.get_or_create(name="2021", **year)[0]
    pages: dict[str, Callable[[], str]] = {
        f"Standings of {FIELD} players": lambda: f"/tournaments/{random.choice(others)}/standings/",
        f"Standings of {len(players):,} players after {CHAMPIONSHIP_ROUNDS} rounds": lambda: (
            f"/tournaments/{championship}/standings/?page={random.randint(1, 10)}"
        ),
        "A season's standings": season.get_absolute_url,
        "A player's page": lambda: f"/players/{random.choice(players)}/",
        f"The busiest player's page ({busiest.n:,} games)": lambda: f"/players/{busiest.pk}/",
        "Search for a player": lambda: f"/players/?q={random.randrange(100)}",
        "Search of every game": lambda: "/games/",
        "Search for games with a bomb": lambda: "/games/?happened=bomb",
        "Search for a player's games": lambda: f"/games/?player={random.choice(players)}",
        "The ledger": lambda: "/ledger/",
    }
    club = f"{len(players):,} players and {Game.objects.count():,} games"
    for name, address in pages.items():
        times = []
        for _ in range(REQUESTS):
            began = time.perf_counter()
            response = client.get(address())
            times.append(1000 * (time.perf_counter() - began))
            assert response.status_code == 200, name
        slow = slowest_but_5_percent(times)
        show([(f"{name}, in the large club", "95% within 200 ms", f"{slow:.0f} ms", slow <= 200)])
        print(f"  median {median(times):.0f} ms, slowest {max(times):.0f} ms, with {club}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--data", type=Path)
    options = parser.parse_args()
    if options.players < FIELD:
        parser.error(f"A tournament here needs {FIELD} players.")
    with tempfile.TemporaryDirectory(prefix="tienlen-bench-") as scratch:
        open_club(options.data or Path(scratch))
        from django.db import connection

        from tournaments.models import Session

        if not Session.objects.exists():
            began = time.perf_counter()
            build_club(players=options.players, games=options.games)
            print(f"Built and rated in {time.perf_counter() - began:.0f} s")
        measure()
        connection.close()


if __name__ == "__main__":
    main()
