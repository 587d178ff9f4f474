"""A club's year with long names, and its pages, for the sweeps that look at each of them."""

import json
from datetime import date, time

import pytest
from playwright.sync_api import expect

from tests.browser.club import EIGHT
from tests.club import record, start
from tests.tournaments import days
from tests.tournaments.days import LAN
from tests.tournaments.sign_up.helpers import opened, signed
from tests.tournaments.year import reviewed_night
from tournaments.accounts.club import share_ratings
from tournaments.entries.teams import set_teams
from tournaments.organising.copying import copy_tournament
from tournaments.organising.setup import change_tournament, finish_tournament
from tournaments.organising.stages import StagePlan
from tournaments.players.adding import player_called, private_link
from tournaments.ratings.upkeep import catch_up
from tournaments.seasons.planning import plan_season

TEAMS = ["Câu lạc bộ Thừa Thiên Huế", "Cà Mau", "Bà Rịa – Vũng Tàu", "Vinh"]

PAGES = {
    "visitor": """
        / {cup} {cup}standings/ {cup}teams/ {cup}share/ {bracket}standings/ {semis}standings/
        {hidden}standings/ {hidden}teams/ {season} {season}events/ {season}tournaments/{cup_id}/
        {season}players/{player}/ /ratings/ {night}reviews/ {night}games/1/ {own}figures/
        {public} {waiting} {waiting}withdraw/
    """,
    "organiser": """
        {cup}copy/ {cup}static-pages/ {next} {next}players/pick/ {next}players/teams/
        {next}sign-ups/ {next}sign-ups/settings/ {next}sign-ups/poster/
        {season} {season}tournaments/{cup_id}/
    """,
}
"""By who opens them."""
READERS = list(PAGES)


class Year:
    def __init__(self, club):
        self._club = club
        self._places = json.loads(club.server.python(f"import {__name__} as year; year.fill()"))

    def faults(self, screens, device, reader, find):
        """What `find` finds wrong with each of the reader's pages, by its address."""
        state = self._club.signed_in if reader == "organiser" else None
        page, found = screens.open(device, base_url=self._club.url, storage_state=state), {}
        for path in PAGES[reader].format(**self._places).split():
            assert page.goto(path).ok, path
            assert "/sign-in/" not in page.url, path
            if path.endswith("games/1/"):
                expect(page.locator("#graph .costly")).to_have_count(1)
            found[path] = find(page)
        return {path: each for path, each in found.items() if each}


def fill():
    """Runs in the server's shell, and prints what goes into the gaps of `PAGES`."""
    cup = _of_teams("Cúp Mùa Xuân", days.rotation(3), days.FINAL)
    for _round in range(4):
        days.play_round(cup)
    finish_tournament(tournament=cup, **LAN)
    knockout = StagePlan("knockout", games=1), days.FINAL._replace(cut=2)
    days.play_round(bracket := _of_teams("Đấu tay đôi", *knockout, table_size=2))
    days.play_round(semis := _of_teams("Cúp Mùa Hè", knockout[0], days.FINAL))
    hidden = copy_tournament(tournament=cup, **LAN)
    change_tournament(tournament=hidden, standings_hidden=True, **LAN)
    place = {"venue": "Quán Mây, 12 Nguyễn Huệ, Quận 1", "starts": time(19), "asks_team": True}
    page = opened(4, cap=5, details="Mang theo bài.", **place)
    *_, waiting = signed(page, EIGHT[0], "Công Tằng Tôn Nữ Ngọc Ẩn", contact="0903 123 456")
    regulars = start(players=EIGHT[:4], shared=True)
    for _game in range(30):
        record(regulars, f"Result {', '.join(EIGHT[:4])}", "Game")
    with pytest.MonkeyPatch.context() as monkeypatch:
        night = reviewed_night(monkeypatch)
    season = plan_season(name="Mùa giải", first_day=date.min, last_day=date.max, shared=True, **LAN)
    share_ratings(shared=True, **LAN)
    catch_up()
    subjects = {"cup": cup, "bracket": bracket, "semis": semis, "hidden": hidden}
    subjects |= {"next": page.tournament, "public": page, "waiting": waiting}
    subjects |= {"season": season, "night": night}
    places = {name: subject.get_absolute_url() for name, subject in subjects.items()}
    places |= {"cup_id": cup.pk, "player": player_called(EIGHT[0]).pk}
    print(json.dumps(places | {"own": private_link(player_called("An"))}))


def _of_teams(name, *stages, **options):
    cup = days.new(0, *stages, name=name, shared=True, **options)
    players = [entry.player for entry in days.enter(cup, *EIGHT)]
    set_teams(tournament=cup, teams=dict(zip(players, TEAMS * 2, strict=True)), **LAN)
    return cup
