"""The podium, the cross-table, a finished table and the exports."""

import re

import pytest
from django.urls import reverse

from tests.tournaments import days
from tests.tournaments.days import FINAL, LAN, entry, new, rotation
from tournaments.entries.penalties import penalise
from tournaments.organising.setup import finish_tournament
from tournaments.organising.stages import StagePlan
from tournaments.standings import exports, reports
from tournaments.standings.podium import podium
from tournaments.standings.results import results_of

pytestmark = pytest.mark.django_db


def backwards(name):
    return -int(name[1:])


def finished(tournament, *keys):
    for key in keys:
        days.play_round(tournament, key)
    finish_tournament(tournament=tournament, **LAN)
    return tournament


def steps(tournament):
    found = podium(tournament, results_of(tournament))
    return [(step.place, [str(each.entry) for each in step.placings], step.more) for step in found]


def moves(tournament):
    [ranking] = reports.rankings(tournament, results_of(tournament).phases[-1:])
    return {str(line.entry): line.moved for line in ranking.lines if line.moved}


def test_the_podium_has_the_first_three_on_today_the_standings_and_the_big_screen(organiser):
    cup = finished(new(4, rotation(1)), None)
    assert steps(cup) == [(1, ["P01"], 0), (2, ["P02"], 0), (3, ["P03"], 0)]
    for page in ("tournament", "standings", "screen"):
        text = organiser.get(reverse(page, args=[cup.pk])).text
        shown = re.search(r'class="podium".*?</ol>', text, re.S)[0]
        assert re.findall(r"P\d\d", shown) == ["P01", "P02", "P03"]


def test_two_winners_share_the_top_step_and_leave_no_second():
    cup = finished(new(4, rotation(2)), None, ["P02", "P01", "P03", "P04"].index)
    assert steps(cup) == [(1, ["P01", "P02"], 0), (3, ["P03"], 0)]


def test_a_crowded_step_counts_those_for_whom_it_has_no_room():
    [(place, names, more)] = steps(finished(new(20, rotation(1)), None))
    assert (place, len(names), more) == (1, 4, 1)


def test_each_place_has_the_score_of_the_last_stage_played():
    cup = finished(new(4, rotation(2), FINAL._replace(cut=2)), None, None, backwards)
    rows = reports.placings(cup, results_of(cup))
    assert [(row.place, str(row.entry), float(row.score), row.stage) for row in rows] == [
        (1, "P02", 2.33, "Final"),
        (2, "P01", 0.67, "Final"),
        (3, "P03", 2, "Rounds 1 to 2"),
        (4, "P04", 0, "Rounds 1 to 2"),
    ]


def test_movement_is_since_the_round_before_and_lasts_until_the_next_has_a_game(organiser):
    cup = new(4, rotation(3))
    days.play_round(cup)
    assert moves(cup) == {}
    days.play_round(cup, ["P03", "P01", "P04", "P02"].index)
    assert moves(cup) == {"P03": 1, "P02": -1}
    third = days.publish(cup)
    assert moves(cup) == {"P03": 1, "P02": -1}
    for page in ("tournament", "standings", "screen"):
        text = organiser.get(reverse(page, args=[cup.pk])).text
        assert re.findall(r"(?:Up|Down) \d+ place", text) == ["Up 1 place", "Down 1 place"]
    days.play(third, ["P01", "P03", "P02", "P04"].index)
    assert moves(cup) == {}


def test_a_penalty_moves_a_player_in_the_round_in_which_it_was_given():
    cup = new(4, rotation(3))
    days.play_round(cup)
    days.play_round(cup)
    penalise(entry=entry(cup, "P01"), points="3", reason="Late", **LAN)
    assert moves(cup) == {"P02": 1, "P01": -1}
    days.play_round(cup, ["P02", "P01", "P03", "P04"].index)
    assert moves(cup) == {}


def test_the_cross_table_marks_each_rounds_best_and_brackets_a_sit_out(organiser):
    cup = new(5, rotation(2))
    days.play_round(cup)
    days.play_round(cup)
    text = organiser.get(reverse("standings", args=[cup.pk])).text
    cells = re.findall(r'#round-\d">(.*?)</a>', text)
    assert len(cells) == 10
    assert (cells.count("<mark>3</mark>"), sum(cell[0] == "(" for cell in cells)) == (2, 2)


@pytest.mark.parametrize("page", ["tournament", "screen"])
def test_a_finished_table_is_listed_by_score_and_one_in_play_by_seat(organiser, page):
    cup = new(8, rotation(1, games=2))
    round = days.publish(cup)
    for table, games in zip(round.tables.all(), (2, 1), strict=True):
        days.play_table(table, games, backwards)
    done, playing = days.seating(round)
    text = organiser.get(reverse(page, args=[cup.pk])).text
    scored = re.findall(r'>(P\d\d) <span class="amount">(\d)', text)
    assert scored == list(zip(sorted(done, reverse=True), "6420", strict=True))
    assert re.findall(r'data-seat="seat (\d)">(P\d\d)', text) == list(
        zip("1234", playing, strict=True)
    )


def test_a_place_in_a_knockout_names_its_round_as_the_bracket_does():
    stages = StagePlan("knockout", games=1), FINAL._replace(cut=2)
    cup = finished(new(5, *stages, table_size=2), None, None, None)
    assert [each.stage for each in reports.placings(cup, results_of(cup))] == [
        *("Final", "Final", "Semi-finals", "Semi-finals", "Quarter-finals")
    ]


def test_with_no_cut_only_the_prize_winners_are_listed_above_the_cross_table(organiser):
    cup = finished(new(4, rotation(1), prizes=["10"]), None)
    text = organiser.get(reverse("standings", args=[cup.pk])).text
    assert re.findall(r"P\d\d", re.search(r'id="places".*?</table>', text, re.S)[0]) == ["P01"]


def test_a_spreadsheet_says_which_stage_each_score_is_from():
    stages = rotation(1), StagePlan("swiss", 1, games=1), FINAL._replace(cut=3)
    cup = finished(new(4, *stages, tie_breaks=["wins"]), None, None, backwards)
    heads, winner, *_, last = exports.standings_rows(cup)
    assert heads == [
        *("Place", "Name", "Score (Rounds 1 to 2)", "Penalty (Rounds 1 to 2)"),
        *("Wins (Rounds 1 to 2)", "Round 1 (Rotation)", "Round 2 (Swiss)", "Final"),
        *("Prize", "Withdrawn", "Last stage", "Score in the last stage"),
    ]
    assert winner == [1, "P03", 2, 0, 0, 1, 1, 2.75, 0, None, "Final", 2.75]
    assert last[-2:] == ["Rounds 1 to 2", 0]
    assert "# Final · Round 3 · Table 1\n" in "".join(exports.all_games(cup))


def test_a_spreadsheet_of_one_stage_has_plain_headings():
    heads, *_ = exports.standings_rows(finished(new(4, rotation(1), tie_breaks=[]), None))
    assert heads == ["Place", "Name", "Score", "Penalty", "Round 1", "Prize", "Withdrawn"]
