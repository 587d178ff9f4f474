"""Correct on the phone: the same taps give the same page and the same games as on the site."""

import re
from types import SimpleNamespace

import pytest

from replays.pocket.entry import Pocket
from tests.club import RESULT, exported, start
from tests.replays.pocket.phone import LOCALE, Phone
from tests.tournaments.corrections.pages import Page

PLAYED = ["Dũng: deals", "An: 3S", "Bình: 9S", "Chi: pass", "Dũng: JS", RESULT]
GAMES = [*PLAYED, "Game", "Dũng: deals", "An: 5S", "Result Chi, An, Bình, Dũng"]


class PhonePage(Page):
    def __init__(self, phone, number=1, query=""):
        self.phone, self.path = phone, f"games/{number}/correct/{query}"
        self._ask(None)

    def send(self, **more):
        return self._ask(self.fields | more)

    def save(self):
        return self.tap("Tapped wrongly").status == 204

    def _ask(self, posted):
        answer = self.phone.ask(self.path, posted)
        self.status = answer["status"]
        if self.status != 204:
            self._show(SimpleNamespace(status_code=200, text=f"<main>{answer['body']}</main>"))
        return self


def phone_with(*lines, **setup):
    phone = Phone()
    phone.start(**setup)
    phone.taps(*lines)
    return phone


def games_in(export):
    """What names and dates a session differs between the homes."""
    return [line for line in export.splitlines() if not re.match(r"$|#:|\[(?!Rules|Stake)", line)]


CORRECTIONS = {
    "places, after which the next game stands": lambda page: page.swap("An", "Dũng"),
    "a chop": lambda page: (
        page.tap("Chop").choose("Who bombed", "Dũng").choose("Who was", "An").tap("red 2 · 2")
    ),
    "a play": lambda page: page.tap("Bình plays").choose("Which cards", "9♥").tap("Done"),
    "a newcomer": lambda page: (
        page.tap("mixed up").choose("Whose name", "Chi").fill(newcomer="<b>Em").tap("Done")
    ),
    "the stake of this game": lambda page: (
        page.tap("The rules or the stake").fill(stake="5k").tap("Done")
    ),
    "the rules from here on": lambda page: (
        page.tap("The rules or the stake").send(preset="classic").tap("Later games too")
    ),
    "typed lines": lambda page: page.retype("JS", "QS  # slowly"),
}


@pytest.mark.parametrize("name", CORRECTIONS)
@pytest.mark.slow
def test_the_same_taps_give_the_same_games_in_both_homes(db, referee, name):
    session, phone = start(*GAMES, rules="southern"), phone_with(*GAMES, rules="southern")
    before = games_in(phone.export())
    pages = Page(referee, session), PhonePage(phone)
    on_site, on_phone = (
        CORRECTIONS[name](page).text.partition("Correct game")[2] for page in pages
    )
    assert on_phone == on_site
    assert [page.save() for page in pages] == [True, True]
    phone.reload()
    assert before != games_in(phone.export()) == games_in(exported(session))


def test_nothing_is_stored_before_a_reason_is_tapped():
    phone = phone_with(RESULT)
    before = phone.text
    page = PhonePage(phone).tap("More or fewer").fill(newcomer="Em").tap("Done")
    assert "Give a reason." in page.tap("Save").text
    assert phone.text == before
    assert "Em" not in PhonePage(phone).tap("More or fewer").text


@pytest.mark.parametrize("slip", [{"tap": "swap 0 3"}, {"first": "An", "second": "Dũng"}])
def test_a_second_tap_on_save_does_nothing(slip):
    phone = phone_with(RESULT)
    page = PhonePage(phone).send(**slip)
    assert page.save()
    once = phone.text
    phone.reload()
    assert not page.save()
    assert "Something else has been recorded" in page.text
    assert phone.text == once


def test_a_draft_outlasts_a_restart_and_is_joined_with_what_was_played_meanwhile():
    phone = phone_with("An: 3S", "Bình: 9S")
    page = PhonePage(phone).retype("9S", "9H")
    phone.taps("Chi: TS")
    phone.reload()
    assert not page.save()
    assert "Chi plays 10♠." in page.text.partition("The deal and the plays")[0]
    assert page.save()
    assert games_in(phone.export())[-3:] == ["An: 3S", "Bình: 9H", "Chi: TS"]


def test_two_tabs_that_changed_one_result_are_asked_which_is_right():
    phone = phone_with(RESULT)
    one, other = PhonePage(phone).swap("An", "Bình"), PhonePage(phone).swap("Chi", "Dũng")
    assert [one.save(), other.save()] == [True, False]
    assert other.choose("Which is right?", "What you entered").tap("Go on").save()
    assert games_in(phone.export())[-1] == "Result An, Bình, Dũng, Chi"


def test_what_was_typed_is_shown_when_its_game_has_been_undone():
    phone = phone_with(RESULT, "Game")
    page = PhonePage(phone, 2).tap("Type it")
    phone.taps("undo")
    assert "An: 7H" in page.fill(text="Game\nAn: 7H").tap("Done").html
    assert page.status == 404


@pytest.mark.parametrize("damage", [{"seq": "x"}, {"text": ""}, {"rules": "?"}, {"first": "An"}])
def test_a_damaged_form_is_refused(damage):
    page = PhonePage(phone_with(RESULT)).send(confirm="Why not", **damage)
    assert (page.status, 'role="alert">' in page.html) == (400, True)


def test_a_shared_evening_cannot_be_corrected():
    phone, friend = phone_with(RESULT), Phone()
    sent = PhonePage(phone).swap("An", "Chi").fields | {"confirm": "Tapped wrongly"}
    friend.open(text=phone.export())
    answer = friend.ask("games/1/correct/", sent)
    assert (answer["status"], answer["save"]) == (403, None)


@pytest.mark.parametrize(
    ("query", "back"),
    [("", "#game-1"), ("?from=recorder", "record/"), ("?from=audit", "games/1/audit/")],
)
def test_it_goes_back_to_where_it_was_opened(query, back):
    phone = phone_with(RESULT)
    assert f'class="back" href="/sessions/{phone.id}/{back}"' in PhonePage(phone, 1, query).html


def test_the_clubs_house_rules_are_offered_in_the_readers_language():
    phone = phone_with(RESULT)
    phone.pocket, phone.language = Pocket(LOCALE, {"southern, quad=9": "Nhà Lan"}), "vi"
    page = PhonePage(phone).send(tap="rules")
    assert "Nhà Lan" in page.text
    assert "House rules" not in page.text
