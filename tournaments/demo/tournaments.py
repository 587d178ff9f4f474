"""The example club's tournaments: those that are over, one in play, and one to come."""

from datetime import date, time, timedelta
from itertools import cycle
from random import Random

from django.utils import timezone

from tournaments.demo.games import AUTHOR, simulate
from tournaments.demo.rounds import GAMES, play, play_out, published, set_up
from tournaments.entries.entering import keep_apart
from tournaments.entries.penalties import penalise
from tournaments.entries.teams import set_teams
from tournaments.models import Stage, Tournament
from tournaments.organising.copying import copy_tournament
from tournaments.organising.setup import change_tournament
from tournaments.organising.stages import StagePlan
from tournaments.players.adding import player_called
from tournaments.seasons.planning import USUAL_MINIMUM, plan_season, weigh_event
from tournaments.sign_up.pages import set_page
from tournaments.sign_up.signing_up import sign_up_by_name
from tournaments.tables.board import board

NAMES = (
    *("An", "Bình", "Chi", "Dũng", "Giang", "Thu Hà", "Khoa", "Lan"),
    *("Minh", "Ngọc", "Phúc", "Quỳnh", "Sơn", "Thảo", "Tuấn", "Vy"),
)
_TEAMS = ("Hà Nội", "Huế", "Sài Gòn", "Cần Thơ")

Kind = Stage.Kind


def weekly_league(random: Random) -> None:
    """Each week is a copy of the last, in which one player is away and another has come."""
    stage = StagePlan(Kind.SWISS, 2, games=GAMES)
    week = set_up(NAMES[:8], stage, name="Simulated league, week 1", date=_in_days(-19))
    play_out(week, random, rounds=2)
    for away in (1, 2):
        week = copy_tournament(
            tournament=week,
            date=week.date + timedelta(weeks=1),
            players=[player_called(name) for name in NAMES[:9] if name != NAMES[away]],
            author=AUTHOR,
        )
        # A copy has a new seed, and the example should be the same everywhere.
        change_tournament(tournament=week, seed=away, author=AUTHOR)
        play_out(week, random, rounds=2)


def cup_with_teams(random: Random) -> Tournament:
    cup = set_up(
        NAMES,
        StagePlan(Kind.ROTATION, 2, games=GAMES),
        StagePlan(Kind.FINAL, cut=4, games=GAMES),
        name="Simulated Tết Cup",
        date=_in_days(-10),
        rules="southern",
        entry_fee="10",
        prizes=["50%", "30%", "20%"],
    )
    teams = dict(zip(map(player_called, NAMES), cycle(_TEAMS)))
    set_teams(tournament=cup, teams=teams, author=AUTHOR)
    first, second = cup.entries.order_by("pk")[:2]
    keep_apart(entry=first, other=second, author=AUTHOR)
    penalise(entry=second, points="1", reason="Late for round 1", author=AUTHOR)
    play_out(cup, random, rounds=3)
    return cup


def knockout(random: Random) -> None:
    """Seven players, so the bracket has a bye."""
    stages = StagePlan(Kind.KNOCKOUT, games=GAMES), StagePlan(Kind.FINAL, cut=2, games=GAMES)
    name = "Simulated head-to-head knockout"
    play_out(
        set_up(NAMES[9:], *stages, name=name, date=_in_days(-3), table_size=2), random, rounds=3
    )


def live_tournament(random: Random) -> None:
    swiss = set_up(NAMES[1:], StagePlan(Kind.SWISS, 3, games=GAMES), name="Simulated Sunday Swiss")
    play(published(swiss, 1), random)
    for number, state in enumerate(board(published(swiss, 2)).tables):
        simulate(state.session, random, games=GAMES - number % GAMES)


def coming_tournament() -> None:
    """It is full. One member's name is still to confirm, and two people wait for a place."""
    stage = StagePlan(Kind.ROTATION, 3, games=GAMES)
    coming = set_up(NAMES[:9], stage, name="Simulated Open", date=_in_days(12))
    page = set_page(
        tournament=coming,
        venue="The club room",
        starts=time(19),
        cap=12,
        listed=True,
        author=AUTHOR,
    )
    for name in ("Hải", "Yến", NAMES[-1], "Long", "Mai"):
        sign_up_by_name(page=page, name=name)


def shared_season(cup: Tournament) -> None:
    """The cup counts double."""
    season = plan_season(
        name="Simulated season",
        first_day=_in_days(-30),
        last_day=_in_days(60),
        best=5,
        minimum_games=USUAL_MINIMUM,
        shared=True,
        author=AUTHOR,
    )
    weigh_event(season=season, event=cup, weight=2, author=AUTHOR)


def _in_days(days: int) -> date:
    return timezone.localdate() + timedelta(days=days)
