import pytest

from replays.errors import Declined
from tournaments.models import Action, Player
from tournaments.players.adding import add_player
from tournaments.players.lists.importing import import_list, preview_list
from tournaments.players.lists.reader import read_list

pytestmark = pytest.mark.django_db


def players_named(text, author):
    return import_list(rows=read_list(text).rows, author=author).players


def named(text):
    return [player.label for player in players_named(text, author="lan")]


def test_an_exact_label_is_that_player_and_other_names_are_added():
    an = add_player(name="An", note="cao")
    players = players_named("an (Cao)\nBình", author="lan")
    assert players == [an, Player.objects.get(name="Bình")]
    assert Action.objects.get().facts == {"count": "1"}


def test_a_name_given_twice_is_a_namesake_and_the_same_two_next_time():
    assert named("An\nBình\nAn") == named("An\nBình\nAn") == ["An", "Bình", "An (2)"]
    assert named("Hà (cao)\n" * 2) == named("Hà (cao)\n" * 2) == ["Hà (cao)", "Hà (cao 2)"]
    assert Player.objects.count() == 5


def test_a_namesake_does_not_take_a_label_that_the_list_gives_to_somebody_else():
    assert named("An\nAn\nAn (2)") == named("An\nAn\nAn (2)") == ["An", "An (3)", "An (2)"]


def test_the_longest_name_can_have_a_namesake():
    assert named(f"{'x' * 80}\n{'x' * 80}")[1] == f"{'x' * 76} (2)"


def test_the_preview_accounts_for_every_row():
    named("Nguyễn Văn An\nBình")
    rows = read_list("Name\nBình\nChi\nan nguyen van\nChi\n---").rows
    statuses = [match.status for match in preview_list(rows)]
    assert statuses == ["skipped", "known", "new", *["likely_duplicate"] * 2, "skipped"]


def test_the_organiser_overrules_the_preview_row_by_row():
    an, _binh = players_named("Ân\nBình", author="lan")
    rows = read_list("An\nBình\nChi\nDũng").rows
    players = import_list(rows=rows, choices={0: an.pk, 1: "new", 2: "skip"}, author="lan")[0]
    assert [player.label for player in players] == ["Ân", "Bình (2)", "Dũng"]


@pytest.mark.parametrize(("offset", "reason"), [(0, "earlier row"), (9, "no longer")])
def test_a_choice_that_cannot_be_is_declined(offset, reason):
    an = add_player(name="An")
    with pytest.raises(Declined, match=f"Line 2.*{reason}"):
        import_list(rows=read_list("An\nÂn").rows, choices={1: an.pk + offset}, author="lan")


def test_either_place_of_a_tone_mark_is_the_same_player():
    assert named("Hòa") == named("Hoà") == ["Hòa"]
    assert named("Hoà\nHòa") == named("Hoà\nHòa") == ["Hòa", "Hòa (2)"]
