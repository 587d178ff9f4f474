"""The text for a chat, and who gets it. The picture is drawn from the same value."""

from datetime import date
from unicodedata import normalize

import pytest

from tests.club import RESULT, record, start
from tests.tournaments import days
from tournaments.entries.teams import set_teams
from tournaments.models import Season, Tournament
from tournaments.organising.setup import finish_tournament
from tournaments.sessions.closing import close_session
from tournaments.sharing.scoreboards import Row, Scoreboard

DAY = date(2026, 2, 17)


def share(client, subject, **query):
    return client.get(f"{subject.get_absolute_url()}share/", query)


def text_of(client, subject, **query):
    return share(client, subject, **query).context["post"]["text"]


def board(*places, final=False):
    rows = [Row(place, f"P{n}", "0") for n, place in enumerate(places, 1)]
    return Scoreboard("Cup", "", "", final, rows)


def test_a_night_lists_its_players_by_what_they_won(organiser):
    night = start("Result Dũng, An", players=["An", "Dũng"], name="Friday", date=DAY)
    assert text_of(organiser, night) == (
        "Friday\nFeb. 17, 2026 · After 1 game\n\nIn the lead: Dũng\n\n"
        "1. Dũng: +1\n2. An: −1\n\nTiến Lên"
    )


def test_it_follows_the_night_until_it_is_closed_and_has_a_winner(organiser):
    night = start("Result An, Chi", players=["An", "Chi"])
    assert "In the lead: An" in text_of(organiser, night)
    record(night, "Game", "Result Chi, An")
    assert "Level at the top: An, Chi\n\n1. An: 0\n1. Chi: 0" in text_of(organiser, night)
    record(night, "Game", "Result Chi, An")
    close_session(session=night, author="lan")
    assert "🏆 Winner: Chi" in text_of(organiser, night)


def test_only_what_is_shared_has_a_link(organiser):
    private, shared = start(RESULT), start(RESULT, shared=True)
    assert "http" not in text_of(organiser, private)
    assert text_of(organiser, shared).endswith(f"http://testserver/sessions/{shared.pk}/")


def test_before_any_game_there_is_nothing_to_share(organiser, session):
    for subject in (session, days.new(4)):
        assert "once a game has been played" in share(organiser, subject).text


def test_a_cup_says_which_stage_each_score_is_from(organiser):
    cup = days.new(8, days.rotation(1), days.FINAL)
    days.play_round(cup)
    assert "After round 1" in text_of(organiser, cup)
    days.play_round(cup)
    finish_tournament(tournament=cup, **days.LAN)
    text = text_of(organiser, cup)
    assert "Final places\n\n🏆 Winner: P01\n\n[Final]\n1. P01: 3\n" in text
    assert ": 0\n[Round 1]\n5. " in text


def test_teams_come_after_the_players(organiser):
    cup = days.new(4)
    teams = {each.player: "Huế" if str(each) < "P03" else "Vinh" for each in cup.entries.all()}
    set_teams(tournament=cup, teams=teams, **days.LAN)
    days.play_round(cup)
    assert "4. P04: 0\n\n[Teams]\n1. Huế: 5\n2. Vinh: 1\n" in text_of(organiser, cup)


def test_hidden_standings_are_only_for_officials_who_are_warned(organiser, outsider):
    cup = days.new(4, shared=True)
    days.play_round(cup)
    Tournament.objects.update(standings_hidden=True)
    assert "P01" not in share(outsider, cup).text
    assert "Keep this until the prize-giving" in share(organiser, cup).text


def test_a_season_has_a_winner_once_its_last_day_has_gone(outsider):
    start("Result An, Chi", players=["An", "Chi"], date=date(2020, 5, 1))
    days_of = {"first_day": date(2020, 1, 1), "last_day": date(2020, 12, 31)}
    season = Season.objects.create(name="2020", shared=True, **days_of)
    assert "After 1 event\n\n🏆 Winner: An\n\n1. An: 66.7\n" in text_of(outsider, season)


def test_a_stranger_cannot_open_share_for_what_is_private(outsider):
    season = Season.objects.create(name="All", first_day=date.min, last_day=date.max)
    for subject in (start(RESULT), days.new(4), season):
        assert share(outsider, subject).status_code == 302


def test_accents_that_were_typed_apart_are_joined_to_their_letters(organiser):
    cup = days.new(4)
    days.play_round(cup)
    Tournament.objects.update(name=normalize("NFD", "Giải Tết Nguyễn Huệ"), revision=1)
    assert text_of(organiser, cup).startswith(normalize("NFC", "Giải Tết Nguyễn Huệ"))


@pytest.mark.parametrize(
    ("places", "headline"),
    [
        ((1, 2), "Winner: P1"),
        ((1, 1, 3), "Joint winners: P1, P2"),
        ((1, 1, 1, 1, 5), "Joint winners: 4 players"),
    ],
)
def test_up_to_three_who_tie_are_named(places, headline):
    assert board(*places, final=True).headline == headline


@pytest.mark.parametrize(("players", "pictures"), [(2, 1), (24, 1), (25, 2), (1000, 50)])
def test_a_large_field_takes_several_pictures(players, pictures):
    assert board(*range(1, players + 1)).page(1).paginator.num_pages == pictures


def test_the_api_gives_each_page_as_the_site_does(api, organiser):
    cup = days.new(28)
    days.play_round(cup)
    first, second = (
        api.get(f"/api/v1/tournaments/{cup.pk}/share/", {"page": n}).json() for n in (1, 2)
    )
    assert (len(first["rows"]), first["rest"]) == (20, "and 8 more players")
    assert (len(second["rows"]), second["rest"], second["leaders"]) == (8, "", "")
    assert second["text"] == text_of(organiser, cup, page=2)


def test_it_warns_of_a_link_that_only_this_computer_can_open(organiser, settings):
    settings.ALLOWED_HOSTS = ["127.0.0.1"]
    night = start("Result An, Chi", players=["An", "Chi"], shared=True)
    address = f"{night.get_absolute_url()}share/"
    assert "Phones cannot reach" in organiser.get(address, HTTP_HOST="127.0.0.1").text
    settings.PUBLIC_URL = "https://club.example"
    assert "Phones cannot reach" not in organiser.get(address, HTTP_HOST="127.0.0.1").text
