"""A Correct form that was opened before the game last changed."""

import pytest

from tests.club import RESULT, checked, correct, event, exported, record, start
from tournaments.sessions.recording import undo_last


class Page:
    """The form as a browser holds it: each answer's fields are what is sent next."""

    def __init__(self, client, session, number=1):
        self.client, self.path = client, f"{session.get_absolute_url()}games/{number}/correct/"
        self._show(client.get(self.path))
        self.fields["reason"] = "misread"

    def retype(self, old, new):
        self.fields["text"] = self.fields["text"].replace(old, new)

    def send(self, **more):
        self._show(self.client.post(self.path, self.fields | more))
        return self.answer.text

    def choose(self, label):
        [question] = self.answer.context["questions"]
        [value] = [answer.value for answer in question.answers if label in answer.label]
        return {question.name: value}

    def save(self):
        self.send(confirm="")
        return self.answer.status_code == 302

    def _show(self, answer):
        self.answer = answer
        if answer.status_code == 200:
            self.fields = {f.name: f.value() for f in answer.context["form"] if f.value()}


@pytest.fixture
def session(db):
    return start("An: 3S", "Bình: 9S")


@pytest.fixture
def page(session, referee):
    return Page(referee, session)


def plays(session):
    checked(session)
    return exported(session).partition("An: 3S\n")[2].splitlines()


def test_it_shows_what_changed_keeps_both_and_goes_through_while_play_goes_on(session, page):
    page.retype("9S", "9H")
    record(session, "Chi: TS")
    assert not page.save()
    assert "<ins>Chi: TS</ins>" in page.answer.text
    assert "<del>Bình: 9S</del><ins>Bình: 9H</ins>" in page.answer.text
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


@pytest.mark.parametrize(("answer", "play"), [("you typed", "Bình: 9H"), ("meanwhile", "Bình: 8S")])
def test_it_asks_where_both_changed_one_play(session, page, answer, play):
    page.retype("9S", "9H")
    undo_last(session=session, author="lan")
    record(session, "Bình: 8S")
    assert "Which is right?" in page.send(stake="2", confirm="")
    page.send(**page.choose(answer))
    assert page.save()
    assert plays(session) == [play]


def test_an_answer_drops_no_play_that_its_sender_has_not_seen(session, page):
    page.retype("9S", f"9S\n{RESULT}")
    record(session, "Chi: TS")
    page.send()
    mine = page.choose("you typed")
    record(session, "Dũng: JS")
    assert "Which is right?" in page.send(**mine)
    page.send(**page.choose("Both"))
    assert page.save()
    assert plays(session) == ["Bình: 9S", "Chi: TS", "Dũng: JS", RESULT]


def test_a_play_that_both_added_goes_in_once(session, page):
    page.retype("9S", "9S\nChi: pass")
    record(session, "Chi: pass", "Dũng: JS")
    page.send(stake="2")
    assert page.save()
    assert plays(session) == ["Bình: 9S", "Chi: pass", "Dũng: JS"]


def test_an_edit_that_a_new_play_rules_out_is_kept_to_be_mended(session, page):
    page.retype("9S", "KS")
    record(session, "Chi: TS")
    assert "at “Chi: TS”" in page.send()
    page.retype("TS", "AS")
    page.send()
    assert page.save()
    assert plays(session) == ["Bình: KS", "Chi: AS"]


def test_it_does_not_set_back_what_another_referee_corrected(db, referee):
    session = start(RESULT, "Game", RESULT)
    page = Page(referee, session, 2)
    correct(session, 1, tags=(event('[Stake "5"]'),), onward=True)
    correct(session, 2, result=event("Result Dũng, Chi, Bình, An"))
    page.send(penalised="Chi")
    assert page.save()
    payouts = checked(session)["games"][1]["payouts"]
    assert payouts == {"An": "-10", "Bình": "10", "Chi": "-10", "Dũng": "10"}


def test_chosen_places_are_kept_and_two_stakes_are_asked_about(session, referee):
    page = Page(referee, record(session, RESULT))
    correct(session, 1, tags=(event('[Stake "5"]'),))
    page.send(place1="Dũng", place4="An", stake="2")
    page.send(**page.choose("you typed"))
    assert page.save()
    assert checked(session)["totals"]["An"] == "-6"


def test_what_was_typed_is_shown_when_its_game_has_been_undone(db, referee):
    session = start(RESULT, "Game")
    page = Page(referee, session, 2)
    undo_last(session=session, author="lan")
    assert "An: 7H" in page.send(text="Game\nAn: 7H")


def test_a_clash_over_one_play_leaves_the_later_plays_alone(session, page):
    page.retype("9S", "9H")
    undo_last(session=session, author="lan")
    record(session, "Bình: 8S", "Chi: TS", "Dũng: JS")
    page.send()
    page.send(**page.choose("typed"))
    assert page.save()
    assert plays(session) == ["Bình: 9H", "Chi: TS", "Dũng: JS"]


def test_the_same_exchange_from_two_pages_is_not_offered_as_its_reversal(referee):
    session = start(RESULT)
    pages = [Page(referee, session) for _ in range(2)]
    for page in pages:
        page.send(first="An", second="Dũng")
    assert [page.save() for page in pages] == [True, False]
    assert "still needed?" in pages[1].answer.text
    assert "Save the correction" not in pages[1].answer.text
