"""What the world leaves out to stay cheap, for the slow sweeps to add."""

from datetime import date, time

from tests.club import start
from tests.engine.games_with_slips import MISSED_WIN
from tests.engine.review.advisers import preferring
from tests.tournaments import days
from tests.tournaments.analysis.reviewing import TWO
from tests.tournaments.sign_up.helpers import opened, signed
from tests.tournaments.world import LAN
from tournaments.analysis.jobs import review_at_once
from tournaments.entries.teams import set_teams
from tournaments.organising.copying import copy_tournament
from tournaments.organising.setup import change_tournament
from tournaments.organising.stages import StagePlan
from tournaments.seasons.planning import plan_season, weigh_event
from tournaments.sign_up.signing_up import withdraw
from tournaments.static_pages.jobs import export_pages


def add_a_year(world):
    """A bracket of teams, a copy with hidden standings, each state of a sign-up, and weights."""
    stages = StagePlan("knockout", games=1), days.FINAL._replace(cut=2)
    cup = days.new(6, *stages, table_size=2, shared=True, name="Giải Thu", entry_fee="5")
    players = [entry.player for entry in cup.entries.all()]
    set_teams(
        tournament=cup, teams=dict(zip(players, ["Huế", "Vinh", "Cà Mau"] * 2, strict=True)), **LAN
    )
    days.play_round(cup)
    hidden = copy_tournament(tournament=cup, **LAN)
    change_tournament(tournament=hidden, standings_hidden=True, **LAN)
    days.draw(hidden)
    page = opened(1, cap=3, venue="Quán Mây", starts=time(19), ends=time(22))
    withdraw(sign_up=signed(page, "Thảo", "Trang", "P02", "Nghĩa", "Khuyên")[1])
    signed(opened(), "Hương")
    weigh_event(season=world.season, event=world.past_cup, weight="2", **LAN)
    always = {"first_day": date.min, "last_day": date.max}
    plan_season(name="Mùa Xuân", best=1, minimum_games=2, shared=True, **always, **LAN)
    export_pages(subject=world.past_cup, private_events=False, **LAN)


def reviewed_night(monkeypatch):
    """Its one game has a costly play and a missed win."""
    preferring(monkeypatch, "2H", to="4H")
    night = start(*MISSED_WIN, players=TWO, shared=True)
    assert review_at_once(night.log.games.get(), budget=300).marks
    return night
