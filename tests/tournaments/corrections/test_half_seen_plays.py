"""Correct shows, keeps and takes plays whose suits or cards nobody noted."""

import re

import pytest

from engine.cards import UNSEEN, rank_alone
from engine.notation.lines import read_line
from tests.club import RESULT, checked, exported, start
from tests.tournaments.corrections.pages import Page

pytestmark = pytest.mark.django_db

PLAYS = ["An: 3? 3?", "Bình: 9? 9?", "Chi: ?? ??", "Dũng: KS K?"]


@pytest.fixture
def session():
    return start(*PLAYS, RESULT)


def saved(page, session):
    assert page.save(), page.text
    checked(session)
    return exported(session).partition("Seats An, Bình, Chi, Dũng\n")[2].splitlines()


def with_cards(page, written):
    cards = read_line(f"An: {written}").event.cards
    return page.fill(cards=[f"{card}.{cards[:n].count(card)}" for n, card in enumerate(cards)])


def test_they_are_drawn_and_outlast_a_correction_of_the_result(referee, session):
    page = Page(referee, session)
    assert (page.html.count("card rank-only"), page.html.count("card face-down")) == (5, 2)
    assert saved(page.swap("An", "Chi"), session) == [*PLAYS, "Result Chi, Bình, An, Dũng"]


def test_a_panel_opens_with_them_and_gives_them_back_unchanged(referee, session):
    page = Page(referee, session)
    nine = rank_alone(6)
    assert page.tap("Bình plays").fields["new-cards"] == [f"{nine}.0", f"{nine}.1"]
    assert page.tap("Done").tap("Chi plays").fields["new-cards"] == [f"{UNSEEN}.0", f"{UNSEEN}.1"]
    assert "Start again" not in page.tap("Done").tap("Dũng plays").tap("Done").text


@pytest.mark.parametrize(
    ("player", "cards"),
    [("Bình", "9H 9?"), ("Bình", "?? ??"), ("Chi", "J? J?"), ("Chi", "JS ??"), ("Dũng", "K? K?")],
)
def test_a_play_of_a_finished_game_gains_or_loses_suits_and_ranks(referee, session, player, cards):
    page = with_cards(Page(referee, session).tap(f"{player} plays"), cards).tap("Done")
    plays = [re.sub(f"^{player}: .*", f"{player}: {cards}", play) for play in PLAYS]
    assert saved(page, session) == [*plays, RESULT]


def test_a_suit_that_somebody_else_played_is_refused_and_its_play_marked(referee, session):
    page = with_cards(Page(referee, session).tap("Chi plays"), "KS K?").tap("Done")
    assert re.search(r'refused"><span>Dũng plays', page.html)
    assert "To save it" not in page.text


def test_a_pass_becomes_a_play_that_was_missed(referee):
    session = start("An: 3?", "Bình: pass", "Chi: 9?", RESULT)
    page = with_cards(Page(referee, session).tap("Bình passes"), "??").tap("Done")
    assert saved(page, session) == ["An: 3?", "Bình: ??", "Chi: 9?", RESULT]


def test_cards_left_by_rank_alone_are_kept(referee):
    page = Page(referee, start(*PLAYS, RESULT, "Dũng: left 7S 7? Q?"))
    page.send(tap=re.search(r'value="(shown \d+)"', page.html)[1])
    assert len(page.fields["new-cards"]) == 3
    assert "Start again" not in page.tap("Done").text


def test_somebody_goes_out_with_their_last_play_and_is_changed_for_another(referee, session):
    page = Page(referee, session).tap("Went out").choose("Who?", "Bình").tap("Done")
    assert "Bình: 9? 9?\nBình: out\nChi" in page.fields["text"][0]
    page.send(tap=re.search(r'value="(out \d+)"', page.html)[1]).choose("Who?", "An").tap("Done")
    assert saved(page, session) == [PLAYS[0], "An: out", *PLAYS[1:], RESULT]
