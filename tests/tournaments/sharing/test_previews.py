"""What a chat shows of a link."""

import re
from datetime import date
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.club import RESULT, record, start
from tests.tournaments import days
from tests.tournaments.figures import night
from tournaments.accounts.club import share_ratings
from tournaments.entries.teams import set_teams
from tournaments.models import Season, Tournament
from tournaments.players.adding import private_link
from tournaments.ratings.skill import ENOUGH_GAMES
from tournaments.ratings.upkeep import catch_up
from tournaments.sessions.details import set_aside
from tournaments.sharing.previews import preview_of, preview_of_sign_up

TWO = {"players": ["An", "Chi"]}
NOTHING = {"title": "Tiến Lên", "description": "Scores and tournaments"}


def preview(client, path):
    html = client.get(path, follow=True).text
    return {k: unescape(v) for k, v in re.findall(r'property="og:(\w+)" content="([^"]*)"', html)}


@pytest.fixture
def cup(db):
    cup = days.new(4, shared=True, date=date(2026, 2, 17))
    days.play_round(cup)
    return cup


def test_a_shared_night_names_its_leader(outsider):
    night = start("Result An, Chi", **TWO, shared=True, name='"Friday" <b>')
    shown = preview(outsider, night.get_absolute_url())
    assert shown["title"] == '"Friday" <b>'
    assert shown["description"].startswith("In the lead: An (+")
    assert shown["url"] == f"http://testserver/sessions/{night.pk}/"


@pytest.mark.parametrize("page", ["", "standings/", "share/", "players/", "teams/", "rounds/1/"])
def test_a_shared_tournament_names_its_leader(outsider, cup, page):
    set_teams(tournament=cup, teams={cup.entries.first().player: "Huế"}, author="lan")
    shown = preview(outsider, cup.get_absolute_url() + page)
    assert shown["description"] == "In the lead: P01 (3) · Feb. 17, 2026 · After round 1"


def test_a_season_names_its_leader_only_when_it_is_shared(organiser):
    start("Result An, Chi", **TWO)
    season = Season.objects.create(name="All", first_day=date.min, last_day=date.max)
    assert preview(organiser, season.get_absolute_url()) == NOTHING
    Season.objects.update(shared=True)
    for page in ("", "events/"):
        assert "An (66.7)" in preview(organiser, season.get_absolute_url() + page)["description"]


def test_the_ratings_name_their_leader_only_when_anybody_may_read_them(organiser, cup):
    night(*["An, Chi"] * ENOUGH_GAMES)
    catch_up()
    assert preview(organiser, "/ratings/") == NOTHING
    share_ratings(shared=True, author="lan")
    assert preview(organiser, "/ratings/")["description"].startswith("In the lead: An (1,")
    Tournament.objects.update(standings_hidden=True)
    assert preview(organiser, "/ratings/") == NOTHING


def test_a_private_night_gives_nothing_away_by_any_link(organiser, outsider, session, table_link):
    record(session, RESULT)
    player = session.attendances.first().player
    private_link(player)
    followers = f"/t/{session.links.get().followers_secret}/follow/"
    assert preview(organiser, session.get_absolute_url()) == NOTHING
    for path in (table_link.url, followers, f"/p/{player.secret}/", session.get_absolute_url()):
        assert preview(outsider, path) == NOTHING


def test_nor_does_a_private_tournament_or_a_night_that_is_set_aside(organiser, cup):
    Tournament.objects.update(shared=False)
    night = start(RESULT, shared=True)
    set_aside(session=night, aside=True, author="lan")
    for subject in (cup, night):
        assert preview(organiser, subject.get_absolute_url()) == NOTHING


def test_hidden_standings_name_nobody_even_to_an_organiser(organiser, cup):
    Tournament.objects.update(standings_hidden=True)
    for subject in (cup, cup.rounds.get().tables.get().session):
        assert preview(organiser, subject.get_absolute_url())["description"] == "Feb. 17, 2026"


def test_a_sign_up_page_names_a_leader_only_where_the_results_are_shared(cup):
    assert preview_of_sign_up(cup, "Quán Lan").description.startswith("In the lead: P01")
    cup.shared = False
    assert preview_of_sign_up(cup, "Quán Lan").description == "Sign up · Feb. 17, 2026 · Quán Lan"


def test_a_result_is_worded_once_however_many_open_it(cup):
    for subject in (cup, start(RESULT, shared=True)):
        first = preview_of(subject)
        with CaptureQueriesContext(connection) as queries:
            assert preview_of(subject) == first
        assert len(queries) <= 1


def test_a_poll_has_no_preview(outsider, cup):
    for subject in (cup, start(RESULT, shared=True)):
        assert preview(outsider, f"{subject.get_absolute_url()}?version=old") == {}
