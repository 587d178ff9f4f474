"""A Correct page that was opened before the game last changed."""

import pytest

from engine.notation.lines import read_line
from tests.club import RESULT, checked, correct, event, exported, record, start
from tests.tournaments.corrections.pages import Page
from tournaments.sessions.recording import undo_last

MINE, THEIRS, BOTH = "What you entered", "What was recorded meanwhile", "Both, in this order"


@pytest.fixture
def session(db):
    return start("An: 3S", "Bình: 9S")


@pytest.fixture
def page(session, referee):
    return Page(referee, session)


def plays(session):
    checked(session)
    return exported(session).partition("An: 3S\n")[2].splitlines()


def answer(page, label):
    return page.choose("Which is right?", label).tap("Go on")


def test_it_shows_what_changed_keeps_both_and_goes_through_while_play_goes_on(session, page):
    page.retype("9S", "9H")
    record(session, "Chi: TS")
    assert not page.save()
    assert "Chi plays 10♠." in page.text.partition("The deal and the plays")[0]
    assert "Bình plays 9♠. Bình plays 9♥." in page.text
    record(session, "Dũng: pass")
    assert page.save()
    assert plays(session) == ["Bình: 9H", "Chi: TS", "Dũng: pass"]


def test_a_game_that_ends_meanwhile_is_previewed_again(session, page):
    record(session, "Chi: TS")
    page.send(stake="2")
    record(session, RESULT)
    assert not page.save()
    assert page.save()
    assert checked(session)["totals"]["Dũng"] == "-6"


@pytest.mark.parametrize(("kept", "play"), [(MINE, "Bình: 9H"), (THEIRS, "Bình: 8S")])
def test_it_asks_where_both_changed_one_play(session, page, kept, play):
    page.retype("9S", "9H").send(stake="2", onward="on")
    undo_last(session=session, author="lan")
    record(session, "Bình: 8S")
    assert not page.save()
    assert answer(page, kept).save()
    assert plays(session) == [play]


def test_an_answer_drops_no_play_that_its_sender_has_not_seen(session, page):
    page.retype("9S", f"9S\n{RESULT}")
    record(session, "Chi: TS")
    page.send()
    record(session, "Dũng: JS")
    assert "Which is right?" in answer(page, MINE).text
    assert answer(page, BOTH).save()
    assert plays(session) == ["Bình: 9S", "Chi: TS", "Dũng: JS", RESULT]


def test_a_play_that_both_added_goes_in_once(session, page):
    page.retype("9S", "9S\nChi: pass")
    record(session, "Chi: pass", "Dũng: JS")
    assert page.send(stake="2", onward="on").save()
    assert plays(session) == ["Bình: 9S", "Chi: pass", "Dũng: JS"]


def test_an_edit_that_a_new_play_rules_out_is_kept_to_be_mended(session, page):
    page.retype("9S", "KS")
    record(session, "Chi: TS")
    assert "at “Chi plays 10♠”" in page.send().text
    assert page.retype("TS", "AS").save()
    assert plays(session) == ["Bình: KS", "Chi: AS"]


def test_an_open_panel_keeps_to_its_play_when_another_is_put_in_before_it(session, page):
    page.tap("Bình plays")
    lines = ["Game 1", "Seats An, Bình, Chi, Dũng", "Chi: deals", "An: 3S", "Bình: 9S"]
    correct(session, 1, lines=list(map(read_line, lines)))
    assert page.choose("Which cards?", "9♥").tap("Done").save()
    assert plays(session) == ["Bình: 9H"]
    assert "Chi: deals" in exported(session)


def test_it_does_not_set_back_what_another_referee_corrected(db, referee):
    session = start(RESULT, "Game", RESULT)
    page = Page(referee, session, 2).tap("Penalty").choose("Who is", "Chi").choose("Why", "Misdeal")
    correct(session, 1, tags=(event('[Stake "5"]'),), onward=True)
    correct(session, 2, result=event("Result Dũng, Chi, Bình, An"))
    assert page.tap("Done").save()
    payouts = checked(session)["games"][1]["payouts"]
    assert payouts == {"An": "-10", "Bình": "10", "Chi": "-10", "Dũng": "10"}


def test_chosen_places_are_kept_and_two_stakes_are_asked_about(session, referee):
    page = Page(referee, record(session, RESULT)).swap("An", "Dũng").send(stake="2")
    correct(session, 1, tags=(event('[Stake "5"]'),))
    assert "The stake is 5." in page.send().text
    assert answer(page, MINE).save()
    assert checked(session)["totals"]["An"] == "-6"


def test_what_was_typed_is_shown_when_its_game_has_been_undone(db, referee):
    session = start(RESULT, "Game")
    page = Page(referee, session, 2).tap("Type it")
    undo_last(session=session, author="lan")
    assert "An: 7H" in page.fill(text="Game\nAn: 7H").tap("Done").html


def test_a_clash_over_one_play_leaves_the_later_plays_alone(session, page):
    page.retype("9S", "9H")
    undo_last(session=session, author="lan")
    record(session, "Bình: 8S", "Chi: TS", "Dũng: JS")
    assert answer(page.send(), MINE).save()
    assert plays(session) == ["Bình: 9H", "Chi: TS", "Dũng: JS"]


def test_the_same_exchange_from_two_pages_is_not_offered_as_its_reversal(referee):
    session = start(RESULT)
    pages = [Page(referee, session).send(first="An", second="Dũng") for _ in range(2)]
    assert [page.save() for page in pages] == [True, False]
    assert "still needed?" in pages[1].text
    assert "Tapped wrongly" not in pages[1].html.partition("</section>")[2]


@pytest.mark.parametrize("slip", ["a swap", "a chop"])
def test_the_same_slip_mended_from_two_pages_is_mended_once(referee, slip):
    session = start(RESULT, rules="southern")
    pages = [Page(referee, session) for _ in range(2)]
    for page in pages:
        if slip == "a swap":
            page.swap("Chi", "Dũng")
        else:
            page.tap("Chop").choose("Who bombed", "An").choose("Who was", "Chi").tap("red 2 · 2")
    assert pages[0].save()
    mended = exported(session)
    assert not pages[1].save()
    assert "What would change" not in pages[1].text
    assert exported(session) == mended
