"""What a table's phone may correct."""

import pytest
from django.test import Client

from engine.notation.lines import read_line
from replays.errors import Declined
from replays.records import PHONE
from tests.club import PLAYERS, RESULT, correct, event, exported, record, start, tap, totals
from tests.tournaments import days
from tests.tournaments.corrections.pages import Page, words
from tests.tournaments.games.test_secrecy import SECRET
from tournaments.models import Session, StartLink
from tournaments.sessions.closing import close_session
from tournaments.sessions.recording import undo_last
from tournaments.sessions.setup import start_session
from tournaments.sessions.sharing import open_table_link

REVERSED = event("Result Dũng, Chi, Bình, An")
HAND = "Bình: holds 3D 4D 5D 6D 7D 8D 9D TD JD QD KC KD AD"


def phone_at(session):
    phone = Client()
    phone.url = open_table_link(session=session).get_absolute_url()
    phone.get(f"{phone.url}state/")
    return phone


def declined(session, number, **edit):
    before = exported(session)
    with pytest.raises(Declined) as caught:
        correct(session, number, author=f"{PHONE}1", **edit)
    assert exported(session) == before
    return caught.value.message


def test_it_mends_an_earlier_game_in_everybodys_sight_and_goes_back_to_its_recorder(db, outsider):
    session = start(RESULT, "Game", "An: 5S", shared=True)
    phone = phone_at(session)
    page = Page(phone, session, query="?from=recorder").swap("An", "Dũng")
    assert page.save()
    assert page.answer.url == phone.url
    assert totals(session)["An"] == "-3"
    for path in ("history/", "audit/"):
        shown = words(outsider.get(session.get_absolute_url() + path).text)
        assert "Corrected game 1, by the table’s phone" in shown
        assert "Tapped wrongly Result: An 1st, Bình 2nd, Chi 3rd, Dũng last. Result: Dũng" in shown


def test_after_its_own_correction_it_still_adds_a_chop_and_corrects_again(db):
    session = start(rules="southern")
    phone = phone_at(session)
    tap(phone, session, RESULT)
    assert Page(phone, session).swap("An", "Bình").save()
    assert tap(phone, session, "An: chops Chi for red 2").status_code == 201
    assert Page(phone, session).swap("Chi", "Dũng").save()


@pytest.mark.parametrize(
    "ruled",
    [
        [RESULT, 'Void "marked cards"'],
        [RESULT, 'An: penalty 1 "late"'],
        ["An: 3S", 'Chi: 4S stands "let be"', RESULT],
        ['As played "let be"', RESULT],
        None,
    ],
)
def test_a_game_on_which_an_official_has_ruled_is_closed_to_it(db, ruled):
    session = start(*ruled or [RESULT])
    if not ruled:
        correct(session, 1, result=event("Result Bình, An, Chi, Dũng"))
    assert "An official has ruled on game 1" in declined(session, 1, result=REVERSED)
    assert "An official has ruled on game 1" in Page(phone_at(session), session).text


def test_a_ruling_made_while_its_page_is_open_stands(db):
    session = start(RESULT)
    page = Page(phone_at(session), session).swap("An", "Dũng")
    record(session, 'An: penalty 1 "late"')
    assert not page.save()
    assert "An official has ruled" in page.text


def test_its_own_penalty_and_one_that_was_undone_are_no_rulings(db):
    session = start(RESULT, 'An: penalty 1 "late"')
    undo_last(session=session, author="lan")
    phone = phone_at(session)
    tap(phone, session, 'Chi: penalty 1 "late"')
    assert Page(phone, session).tap("Chi pays each").tap("Remove").save()


def test_it_cannot_reach_a_ruling_through_an_earlier_game(db):
    session = start(RESULT, "Game", "An: 5S", RESULT, 'An: penalty 1 "late"')
    assert "ruled on game 2" in declined(session, 1, exchange=("An", "Chi"), onward=True)
    correct(session, 1, author=f"{PHONE}1", result=REVERSED)
    assert "As played after" in exported(session)
    assert "ruled on game 2" in declined(session, 2, result=REVERSED)


def test_it_cannot_change_the_stake_reopen_a_game_or_let_one_stand(db):
    session = start(RESULT, "Game", RESULT)
    assert "rules or the stake" in declined(session, 2, tags=(event('[Stake "9"]'),))
    assert "rules or the stake" not in Page(phone_at(session), session).text
    for lines, why in [
        (["Game", '[Stake "9"]', RESULT], "rules or the stake"),
        (["Game"], "reopen"),
        (["Game", 'As played "so"', RESULT], "stand as played"),
    ]:
        assert why in declined(session, 2, lines=list(map(read_line, lines)))


def test_it_corrects_the_stake_of_a_table_that_its_players_started(db):
    link = StartLink.objects.create(secret="s")
    session = start_session(
        players=PLAYERS, rules="classic", stake="1", author=str(link), start_link=link
    )
    page = Page(phone_at(record(session, RESULT)), session)
    assert page.tap("The rules or the stake").fill(stake="2").tap("Done").save()
    assert totals(session)["Dũng"] == "-6"


def test_it_does_not_move_the_seats_that_an_official_gave_the_next_game(db):
    session = start(RESULT, "Seats An, Chi, Bình, Dũng")
    assert "has seated the next game" in declined(session, 1, exchange=("An", "Em"), onward=True)


@pytest.mark.parametrize("barred", ["switched off", "closed", "a tournament"])
def test_it_mends_only_an_open_club_night_that_allows_it(db, barred):
    if barred == "a tournament":
        table = days.publish(days.new(4, days.rotation(games=2))).tables.get()
        days.key(table, "1234")
        session = table.session
    else:
        session = start(RESULT)
    if barred == "closed":
        close_session(session=session, author="lan")
    elif barred == "switched off":
        Session.objects.update(phone_may_mend=False)
    declined(session, 1, added=(event('Void "no"'),))
    assert Page(phone_at(session), session).answer.status_code == 403


def test_it_neither_learns_nor_loses_the_hidden_cards_of_the_game_in_progress(db):
    swaps = ["Dũng: gives AH 2H to An  # whisper", "An: gives 3C 4S to Dũng"]
    session = start(RESULT, "Game", HAND, *swaps, rules="san-jose")
    phone = phone_at(session)
    assert "not over" in declined(session, 2, lines=[read_line("Game")])
    live = Page(phone, session, 2)
    pages = [live.html, live.send(text="Game", seq="1", rules="classic", stake="1").html]
    page = Page(phone, session).swap("An", "Dũng")
    pages += [page.html, page.send(first="Bình", second="Chi", onward="on").html]
    assert page.save()
    pages += [phone.get(f"{session.get_absolute_url()}{p}/").text for p in ("history", "audit")]
    assert [html for html in pages if SECRET.search(html)] == []
    assert all(kept in exported(session) for kept in ("QD KC", "AH 2H", "whisper"))


def test_a_refusal_in_the_game_in_progress_quotes_none_of_it(db):
    renamed = ["Game 1", "Seats An, Hà, Chi, Dũng", "Result An, Hà, Chi, Dũng"]
    session = start(RESULT, "Game", HAND)
    message = declined(session, 1, lines=list(map(read_line, renamed)), onward=True)
    assert message == "That does not fit game 2, which is being played. Ask a referee."
