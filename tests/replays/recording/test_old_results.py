"""A correction of one game neither accuses nor excuses anybody in another."""

import re

import pytest

from engine.events import Void
from engine.notation.lines import read_line
from replays.reading.games import last_game, written
from replays.recorder.pad import pad
from replays.recording.corrections import preview_correction
from replays.recording.last_tap import last_tap
from replays.store.roster import LogRoster
from tests.club import RESULT, checked, correct, edit_of, event, exported, imported, record, start
from tests.engine.games_with_slips import MISSED_WIN
from tests.tournaments.corrections.pages import Page
from tournaments.analysis.jobs import review_at_once
from tournaments.analysis.review_panel import review_panel
from tournaments.games.search import find_games
from tournaments.models import Session

pytestmark = pytest.mark.django_db

REVERSED = event("Result Dũng, Chi, Bình, An")
UNSEEN = ("Chi: gives ?? to Bình", "Bình: gives ?? to Chi")
SHORT = ("Dũng: gives KH AH to An", "An: gives 3C 4S to Dũng", *UNSEEN)
PLAYS = ("An: 5S", "Bình: pass", "Chi: pass", "Dũng: 2H")
THREE = ("An", "Bình", "Chi")
OLD_RESULT = ("old_result", None)
CORRECTIONS = {
    "reversed": {"result": REVERSED},
    "another loser": {"result": event("Result An, Bình, Dũng, Chi")},
    "another winner": {"result": event("Result Bình, An, Chi, Dũng")},
    "void": {"added": (Void("misdeal"),)},
    "a stranger": {"exchange": ("Dũng", "Giang")},
    "other rules": {"tags": (event('[Rules "classic"]'),), "onward": True},
}


def found(session, number=2):
    return [(f["code"], f["player"]) for f in checked(session)["games"][number - 1]["findings"]]


def lines_of(session, number):
    return written(session.log.games.get(number=number).text, LogRoster(session.log))


@pytest.fixture
def cheated():
    """In game 2, Chi deals for Dũng, who keeps 2♥ back."""
    return start(RESULT, "Game", "Chi: deals", *SHORT, *PLAYS, RESULT, rules="san-jose")


@pytest.mark.parametrize("edit", CORRECTIONS.values(), ids=CORRECTIONS)
def test_real_findings_outlast_a_correction_and_its_reversal(edit):
    session = start(RESULT, "Game", "Bình: deals", *SHORT, *PLAYS, RESULT, rules="san-jose")
    first, before = lines_of(session, 1), checked(session)["games"][1]
    correct(session, 1, **edit)
    assert found(session) == [OLD_RESULT, ("wrong_dealer", "Bình"), ("short_tribute", "Dũng")]
    assert checked(imported(exported(session))) == checked(session)
    correct(session, 1, lines=list(map(read_line, first)), onward=True)
    assert checked(session)["games"][1] == before


@pytest.mark.parametrize("edit", CORRECTIONS.values(), ids=CORRECTIONS)
def test_nobody_is_accused_in_a_game_that_was_legal_when_played(edit):
    swaps = ("Dũng: gives 2D 2H to An", "An: gives 3C 4S to Dũng", *UNSEEN)
    plays = ("An: AS", "Bình: pass", "Chi: pass", "Dũng: pass", "An: 3S")
    session = start(RESULT, "Game", "Dũng: deals", *swaps, *plays, RESULT, rules="san-jose")
    correct(session, 1, **edit)
    assert found(session) == [OLD_RESULT]
    assert not find_games(Session.objects.all(), finding="short_tribute")


def test_the_result_that_a_game_was_played_on_is_kept_through_two_corrections(cheated):
    correct(cheated, 1, result=REVERSED)
    correct(cheated, 1, result=event("Result Chi, An, Dũng, Bình"))
    assert found(cheated) == [OLD_RESULT, ("wrong_dealer", "Chi"), ("short_tribute", "Dũng")]
    assert exported(cheated).count("As played") == 1


def test_a_wrong_opening_stays_when_the_game_before_stops_being_void():
    session = start('Void "misdeal"', "Game", "Bình: 4S", "Chi: pass", "An: 5S", players=THREE)
    record(session, "Bình: pass", "An: 3S", "Result An, Bình, Chi")
    lines = [*lines_of(session, 1)[:-1], "Result Bình, An, Chi"]
    correct(session, 1, lines=list(map(read_line, lines)))
    assert found(session) == [OLD_RESULT, ("wrong_opening", "Bình")]


def test_a_game_after_a_void_one_and_with_other_seats_stands_too():
    session = start(RESULT, "Game", 'Void "misdeal"', "Game", "Seats An, Bình, Chi", "An: 9S")
    correct(session, 1, result=REVERSED)
    assert (found(session, 2), found(session, 3)) == ([], [OLD_RESULT])
    assert "As played after An, Bình, Chi, (absent)" in exported(session)


def test_rules_corrected_onward_blame_nobody_for_a_tribute_that_was_not_owed():
    session = start(RESULT, "Game", "An: 9S", RESULT)
    correct(session, 1, tags=(event('[Rules "san-jose"]'),), onward=True)
    assert found(session) == [OLD_RESULT]


def test_an_exchange_takes_a_finding_to_whoever_really_sat_there(cheated):
    correct(cheated, 2, exchange=("An", "Dũng"))
    assert found(cheated) == [OLD_RESULT, ("wrong_dealer", "Chi"), ("short_tribute", "An")]
    correct(cheated, 2, exchange=("An", "Dũng"))
    assert found(cheated) == [("wrong_dealer", "Chi"), ("short_tribute", "Dũng")]


def test_a_live_game_finishes_its_swaps_on_the_result_that_they_began_on():
    session = start(RESULT, "Game", SHORT[0], rules="san-jose")
    correct(session, 1, result=REVERSED)
    owed = pad(last_game(session.log), LogRoster(session.log).wording, str, last_tap)["swaps"]
    assert [swap["giver"] for swap in owed] == ["Chi", "An", "Bình"]
    record(session, *SHORT[1:], *PLAYS, RESULT)
    assert found(session) == [OLD_RESULT, ("short_tribute", "Dũng")]


@pytest.mark.parametrize(("dealt", "findings"), [((), []), (("Dũng: deals",), [OLD_RESULT])])
def test_a_game_that_is_at_most_dealt_is_led_by_the_true_winner(dealt, findings):
    session = start(RESULT, "Game", *dealt)
    correct(session, 1, result=REVERSED)
    assert found(record(session, "Dũng: 9S")) == findings


def test_correcting_back_clears_a_game_that_was_only_excused():
    session = start(RESULT, "Game", 'As played "game 1 was corrected"', "Dũng: 9S", RESULT)
    assert found(session) == [("wrong_leader", "Dũng")]
    correct(session, 1, result=REVERSED)
    assert found(session) == []


def test_a_dealer_who_is_right_by_the_true_result_is_cleared_and_the_preview_says_so(cheated):
    edit = edit_of(cheated, 1, result=event("Result An, Bình, Dũng, Chi"))
    _first, second = preview_correction(log=cheated.log, number=1, edit=edit)
    assert second.removed_findings == ["Chi dealt, but Dũng came last and should have."]
    assert ["nobody is at fault" in text for text in second.new_findings] == [True]


def test_the_preview_page_lists_a_finding_that_goes(cheated, referee):
    page = Page(referee, cheated, 2).retype("Dũng: 2H", "Dũng: 9H")
    assert "This finding goes: Dũng gave K♥ A♥" in page.text


def test_a_link_from_the_audit_survives_a_correction_of_another_game(cheated, referee):
    game = f"{cheated.get_absolute_url()}games/2/"
    links = re.findall(r"games/2/\?at=(\d+)", referee.get(f"{game}audit/").text)

    def opened():
        steps = referee.get(f"{game}positions/").json()["steps"]
        return [steps[int(at)]["text"] for at in links]

    before = opened()
    assert before[:3] == ["Chi deals.", "Dũng gives K♥ A♥ to An.", "Dũng plays 2♥."]
    correct(cheated, 1, result=REVERSED, added=(event('An: penalty 1 "late"'),))
    assert opened() == before


def test_a_review_and_its_links_survive_a_correction_of_another_game():
    session = start("Result An, Bình", "Game", *MISSED_WIN, players=("An", "Bình"))
    review_at_once(last_game(session.log), budget=3000)

    def slips():
        panel = review_panel(last_game(session.log), LogRoster(session.log).wording)
        return [(s["step"], s["mark"], [at["text"] for at in s["steps"]]) for s in panel["slips"]]

    before = slips()
    correct(session, 1, result=event("Result Bình, An"))
    assert found(session) == [OLD_RESULT]
    assert slips() == before != []
