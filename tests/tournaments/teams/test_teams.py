"""Who is in which team, and the teams' table."""

import io
import unicodedata

import pytest
from django.urls import reverse
from openpyxl import Workbook

from tests.tournaments import days
from tests.tournaments.days import FINAL, LAN, declined, enter, entry, new, play_round, rotation
from tournaments.entries import lineups
from tournaments.entries.list_imports import import_players
from tournaments.entries.penalties import penalise
from tournaments.entries.teams import set_teams
from tournaments.models import Player
from tournaments.players.adding import player_called
from tournaments.players.lists.reader import read_list
from tournaments.profiles.merging import merge_players
from tournaments.standings.exports import standings_rows
from tournaments.standings.results import results_of
from tournaments.teams.scores import team_table

pytestmark = pytest.mark.django_db


def put(tournament, **teams):
    chosen = {player_called(name): team for name, team in teams.items()}
    set_teams(tournament=tournament, teams=chosen, **LAN)


def teams_in(tournament):
    return {str(each): each.team for each in tournament.entries.all()}


def table(tournament):
    return [(t.place, t.name, t.score) for t in team_table(tournament, results_of(tournament))]


def after_a_round(*stages, **options):
    """P01 to P04 score 3, 2, 1 and 0."""
    play_round(tournament := new(4, *stages, **options))
    put(tournament, P01="Sài Gòn", P02="Huế", P03="Sài Gòn", P04="Huế")
    return tournament


@pytest.mark.parametrize("typed", ["hoà  bình ", unicodedata.normalize("NFD", "HÒA BÌNH")])
def test_a_team_is_one_team_however_it_is_typed(typed):
    put(tournament := new(2), P01="Hòa Bình")
    put(tournament, P02=typed)
    assert set(teams_in(tournament).values()) == {"Hòa Bình"}


def test_a_whole_team_can_mend_its_spelling():
    put(tournament := new(2), P01="hà nội", P02="HÀ NỘI")
    assert set(teams_in(tournament).values()) == {"hà nội"}
    put(tournament, P01="Hà Nội", P02="Hà Nội")
    assert set(teams_in(tournament).values()) == {"Hà Nội"}


def test_the_api_gives_changes_and_takes_away_a_team(api):
    url = f"/api/v1/tournaments/{(tournament := new(0)).pk}/entries/"
    an, binh = api.post(url, {"names": ["An", "Bình"], "team": " Huế"}).json()["entries"]
    assert an["team"] == "Huế"
    assert api.patch(f"{url}{an['id']}/", {"fixed_table": 1}).json()["team"] == "Huế"
    assert api.patch(f"{url}{an['id']}/", {"team": "huế"}).json()["team"] == "Huế"
    assert "at most 60" in api.patch(f"{url}{an['id']}/", {"team": "x" * 61}).text
    api.patch(f"{url}{binh['id']}/", {"team": None})
    assert teams_in(tournament) == {"An": "Huế", "Bình": ""}


@pytest.mark.parametrize(
    "text",
    [
        "Name,Team\nAn,Huế\nBình,huế\nChi,2\nDũng,-",
        "Đội\tHọ và tên\nHuế\tAn\nHuế\tBình\n2\tChi\n\tDũng",
        "STT;Tên đội;VĐV\n1;Huế;An\n2;Huế;Bình\n3;2;Chi\n4;;Dũng",
    ],
)
def test_a_lists_team_column_gives_teams_also_to_those_entered_already(text):
    enter(tournament := new(0), "An")
    import_players(rows=read_list(text).rows, tournament=tournament, **LAN)
    assert teams_in(tournament) == {"An": "Huế", "Bình": "Huế", "Chi": "2", "Dũng": ""}


def test_a_team_that_is_merged_down_beside_its_players_is_each_of_theirs():
    book, file = Workbook(), io.BytesIO()
    for row in [("Name", "Team"), ("An", "Huế"), ("Bình",), ("Chi",)]:
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(file)
    assert [row.team for row in read_list(file.getvalue()).rows[1:]] == ["Huế", "Huế", ""]


def test_a_list_with_too_long_a_team_names_the_line_and_adds_nobody():
    rows = read_list(f"Name,Team\nAn,Huế\nBình,{'x' * 61}").rows
    assert "Line 3" in declined(import_players, rows=rows, tournament=new(0)).message
    assert not Player.objects.exists()


def test_ticked_players_are_put_in_a_team_and_taken_out(organiser):
    url = reverse("assign-teams", args=[(tournament := new(3)).pk])
    one, two, _ = Player.objects.values_list("pk", flat=True)
    assert "Type the team’s name." in organiser.post(url, {"players": [one]}).text
    organiser.post(url, {"players": [one, two], "team": "Huế"})
    organiser.post(url, {"players": [two], "team": "Huế", "take_out": "1"})
    assert teams_in(tournament) == {"P01": "Huế", "P02": "", "P03": ""}


def test_merging_two_entries_keeps_the_team():
    put(tournament := new(2), P02="Huế")
    merge_players(keep=player_called("P01"), duplicate=player_called("P02"), **LAN)
    assert teams_in(tournament) == {"P01": "Huế"}


def test_the_api_lists_teams_best_first_with_the_sum_of_their_scores(api):
    page = api.get(f"/api/v1/tournaments/{after_a_round().pk}/teams/?page_size=1").json()
    (best,) = page["results"]
    assert (page["count"], best["place"], best["team"], best["score"]) == (2, 1, "Sài Gòn", "4")
    assert [(m["name"], m["score"]) for m in best["members"]] == [("P01", "3"), ("P03", "1")]


def test_a_penalty_counts_and_level_teams_share_the_place():
    tournament = after_a_round()
    penalise(entry=entry(tournament, "P03"), points="2", reason="Late", **LAN)
    assert table(tournament) == [(1, "Huế", 2), (1, "Sài Gòn", 2)]


def test_the_games_after_a_cut_add_to_those_before_it():
    play_round(tournament := after_a_round(rotation(1), FINAL))
    assert table(tournament) == [(1, "Sài Gòn", 8), (2, "Huế", 4)]


def test_a_match_is_not_won_by_the_larger_teams_sit_outs():
    tournament = new(3, rotation(2), table_size=2)
    put(tournament, P01="Huế", P02="Sài Gòn", P03="Sài Gòn")
    play_round(tournament)
    play_round(tournament, key=lambda name: name == "P01")
    assert sorted(days.scores(tournament).values()) == [0, 1, 2]
    assert table(tournament) == [(1, "Huế", 1), (1, "Sài Gòn", 1)]


def test_outside_a_match_a_sit_out_counts_for_the_team():
    tournament = new(3, rotation(3), table_size=2)
    put(tournament, P01="Huế", P02="Sài Gòn", P03="Cà Mau")
    for _ in range(3):
        play_round(tournament)
    assert table(tournament) == [(1, "Huế", 3), (2, "Sài Gòn", 1.5), (3, "Cà Mau", 0)]


def test_the_seating_the_standings_and_the_spreadsheet_name_a_players_team(organiser):
    days.publish(tournament := new(4))
    pages = [reverse(name, args=[tournament.pk]) for name in ("tournament", "standings")]
    assert not any("data-team" in organiser.get(page).text for page in pages)
    put(tournament, P01='"Huế"')
    assert all('data-team="&quot;Huế&quot;">P01<' in organiser.get(page).text for page in pages)
    tournament.refresh_from_db()
    assert [row[-1] for row in standings_rows(tournament)] == ["Team", '"Huế"', "", "", ""]


def test_a_leavers_score_stays_and_their_substitute_plays_for_the_team():
    tournament = after_a_round()
    lineups.substitute(entry=entry(tournament, "P02"), player=player_called("An"), **LAN)
    play_round(tournament)
    assert table(tournament) == [(1, "Sài Gòn", 4 + 2 + 1), (2, "Huế", 2 + 3)]


def test_a_team_that_has_not_played_has_no_place_and_comes_last():
    tournament = after_a_round()
    penalise(entry=entry(tournament, "P04"), points="9", reason="Late", **LAN)
    enter(tournament, "An")
    put(tournament, An="Cà Mau")
    assert table(tournament)[1:] == [(2, "Huế", -7), (None, "Cà Mau", 0)]


def test_the_page_and_its_tab_exist_only_where_there_are_teams(organiser):
    url = reverse("teams", args=[(tournament := new(2)).pk])
    assert organiser.get(url).status_code == 404
    assert url not in organiser.get(tournament.get_absolute_url()).text
    put(tournament, P01="Huế")
    assert "Huế" in organiser.get(url).text
    assert url in organiser.get(tournament.get_absolute_url()).text


def test_hidden_standings_show_a_visitor_only_who_is_in_which_team(outsider, referee):
    url = reverse("teams", args=[after_a_round(shared=True, standings_hidden=True).pk])
    hidden, shown = outsider.get(url).text, referee.get(url).text
    assert hidden.index("Huế") < hidden.index("Sài Gòn")
    assert 'class="amount"' not in hidden
    assert shown.index("Sài Gòn") < shown.index("Huế")
    assert 'class="amount"' in shown
