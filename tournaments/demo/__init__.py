"""The example club. Every game in it is simulated."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from replays.recording.writing import close_log
from tournaments.accounts.club import share_ratings
from tournaments.demo.games import AUTHOR, simulate
from tournaments.demo.mistake import game_with_a_mistake
from tournaments.demo.tournaments import (
    NAMES,
    coming_tournament,
    cup_with_teams,
    knockout,
    live_tournament,
    shared_season,
    weekly_league,
)
from tournaments.models import Club
from tournaments.sessions.setup import start_session

_NIGHTS = (
    ("Simulated Lu night", "lu", "1", 3),
    ("Simulated big table", "pang", "1", 6),
    ("Simulated San Jose night", "san-jose", "0.25", 4),
    ("Simulated southern night", "southern", "2", 4),
)


@transaction.atomic
def make_demo_club() -> None:
    if Club.objects.exists():
        return
    Club.objects.create(pk=1, name="Example club", is_demo=True)
    random = Random(13)
    for weeks_ago, (name, rules, stake, seats) in enumerate(reversed(_NIGHTS)):
        session = start_session(
            name=name,
            players=random.sample(NAMES[:8], seats),
            rules=rules,
            stake=stake,
            author=AUTHOR,
            date=timezone.localdate() - timedelta(weeks=weeks_ago),
            shared=True,
        )
        simulate(session, random, games=6)
        if weeks_ago:
            close_log(log=session.log, author=AUTHOR)
    game_with_a_mistake()
    _by_ranks(random)
    weekly_league(random)
    shared_season(cup_with_teams(random))
    knockout(random)
    live_tournament(random)
    coming_tournament()
    share_ratings(shared=True, author=AUTHOR)


def _by_ranks(random: Random) -> None:
    session = start_session(
        name="Simulated games kept by ranks alone",
        players=NAMES[4:8],
        rules="southern",
        stake="1",
        author=AUTHOR,
        shared=True,
    )
    simulate(session, random, games=2, by_ranks=True)
    close_log(log=session.log, author=AUTHOR)
