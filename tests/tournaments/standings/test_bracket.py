"""A knockout, drawn as a bracket."""

import pytest
from django.urls import reverse

from tests.tournaments import days
from tests.tournaments.days import FINAL, LAN, new
from tournaments.organising.setup import change_tournament, finish_tournament
from tournaments.organising.stages import StagePlan
from tournaments.players.adding import private_link
from tournaments.standings.bracket import bracket
from tournaments.standings.results import results_of

pytestmark = pytest.mark.django_db


def cup(players, size):
    stages = StagePlan("knockout", games=1), FINAL._replace(cut=size)
    return new(players, *stages, table_size=size, shared=True)


def drawn(tournament, most_tables=8):
    tournament.refresh_from_db()
    return bracket(tournament, results_of(tournament), most_tables)


def shape(tournament, **options):
    """How many players each table of each round has."""
    return {r.title: [len(box.players) for box in r.boxes] for r in drawn(tournament, **options)}


def through(round):
    return [str(e) for box in round.boxes for e, _ in box.players if e.pk in box.through]


def test_there_is_no_bracket_until_its_first_round_is_published():
    tournament = cup(4, 2)
    days.draw(tournament)
    assert drawn(tournament) == []


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [
        (6, 2, {"Quarter-finals": [1, 2, 1, 2], "Semi-finals": [0, 0], "Final": [0]}),
        (9, 3, {"Semi-finals": [3, 3, 3], "Final": [0]}),
        (16, 4, {"Quarter-finals": [4, 4, 4, 4], "Semi-finals": [0, 0], "Final": [0]}),
    ],
)
def test_it_has_the_byes_and_the_rounds_still_to_come(players, size, rounds):
    days.publish(tournament := cup(players, size))
    assert shape(tournament) == rounds
    assert drawn(tournament)[0].in_pairs == (size == 2)


def test_it_marks_who_went_on_and_at_the_end_who_won():
    days.play_round(tournament := cup(8, 4))
    days.play_round(tournament)
    semis, final = drawn(tournament)
    assert sorted(through(semis)) == sorted(str(entry) for entry, _ in final.boxes[0].players)
    assert through(final) == []
    finish_tournament(tournament=tournament, **LAN)
    assert through(drawn(tournament)[-1]) == ["P01"]


def test_a_round_of_too_many_tables_is_left_out():
    days.play_round(tournament := cup(8, 2))
    assert shape(tournament, most_tables=2) == {}
    days.publish(tournament)
    assert shape(tournament, most_tables=2) == {"Semi-finals": [2, 2], "Final": [0]}


def test_the_pages_draw_it_unless_the_standings_are_hidden(outsider):
    days.publish(tournament := cup(3, 2))
    pages = [reverse(name, args=[tournament.pk]) for name in ("tournament", "standings", "screen")]
    for page in pages:
        text = outsider.get(page).text
        assert all(words in text for words in ("Semi-finals", "Bye", "To come"))
    change_tournament(tournament=tournament, standings_hidden=True, **LAN)
    assert not any("Semi-finals" in outsider.get(page).text for page in pages)


def test_a_player_with_a_bye_is_told_so(outsider):
    entry = days.publish(cup(3, 2)).seats.get(bye=True).entry
    assert "You have a bye" in outsider.get(private_link(entry.player)).text
    assert "Had a bye" in outsider.get(entry.get_absolute_url()).text
