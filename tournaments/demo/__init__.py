"""The example club. Every game in it is simulated."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from replays.models import Game
from replays.recording.writing import close_log
from tournaments.accounts.club import share_ratings
from tournaments.analysis.jobs import review_at_once
from tournaments.demo.games import AUTHOR, simulate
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
_QUICK_REVIEW = 5_000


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
    # It deals as often as the model makes it, which must not change the other games.
    _with_a_mistake(Random(1))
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


def _with_a_mistake(random: Random) -> None:
    """Deals until the review marks a play, and finds a win that was missed."""
    while True:
        with transaction.atomic():
            session = start_session(
                name="Simulated game with a costly play",
                players=NAMES[:4],
                rules="southern",
                stake="1",
                author=AUTHOR,
                shared=True,
            )
            simulate(session, random, games=1)
            if _has_a_mistake(session.log.last_game()):
                close_log(log=session.log, author=AUTHOR)
                return
            transaction.set_rollback(True)


def _has_a_mistake(game: Game) -> bool:
    if game.instant_win:
        return False
    found = review_at_once(game, budget=_QUICK_REVIEW)
    return bool(found.marks and found.ending and any(slip.costly for slip in found.ending.slips))
