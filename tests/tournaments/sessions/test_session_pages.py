"""A session's pages: who may open them, and what their buttons do."""

import re

import pytest

from replays.upkeep.verification import fingerprint
from tests.club import PLAYERS, RESULT, exported, record, start, tap, totals
from tests.tournaments.corrections.pages import Page
from tournaments.models import Action, Session
from tournaments.sessions.closing import close_session

SEATS = {f"seat{n}": name for n, name in enumerate(PLAYERS, 1)}
TABLE = {"preset": "classic", "stake": "1", **SEATS}
OPEN_TO = {
    "": {"outsider", "table_link", "referee", "organiser"},
    "record/": {"table_link", "referee", "organiser"},
    "undo/": {"referee", "organiser"},
    "games/1/correct/": {"referee", "organiser"},
    "table/": {"table_link", "referee", "organiser"},
    "seats/": {"table_link", "referee", "organiser"},
    "followers/": {"table_link", "referee", "organiser"},
    "edit/": {"organiser"},
    "sharing/": {"organiser"},
}


def at(session, page=""):
    return session.get_absolute_url() + page


def correction(client, session, **changes):
    """The form of game 1 as a browser would send it."""
    return Page(client, session).fields | {"reason": "misread"} | changes


@pytest.mark.parametrize("visitor", sorted(OPEN_TO[""]))
def test_each_page_opens_only_for_those_it_is_for(request, session, visitor):
    Session.objects.update(shared=True)
    client = request.getfixturevalue(visitor)
    opened = {page for page in OPEN_TO if client.get(at(session, page)).status_code == 200}
    assert opened == {page for page, visitors in OPEN_TO.items() if visitor in visitors}


def test_a_table_link_reaches_no_other_table_and_cannot_close_its_own(session, table_link):
    assert table_link.get(at(start())).status_code == 302
    table_link.post(at(session, "close/"))
    assert tap(table_link, session, RESULT).status_code == 201
    assert "organiser" in tap(table_link, session, '[Stake "9"]').json()["error"]["message"]


def test_a_session_that_plays_anticlockwise_is_listed_that_way_round(organiser):
    organiser.post("/sessions/new/", TABLE | {"name": "Tết", "direction": "anticlockwise"})
    *_, seats, dealt = exported(Session.objects.get()).splitlines()
    assert seats == "Seats An, Dũng, Chi, Bình"
    assert dealt.removesuffix(": deals") in PLAYERS


def test_a_table_that_cannot_play_keeps_what_was_typed(organiser):
    form = TABLE | {"name": "Tết", "direction": "clockwise", "preset": "southern", "seat5": "Em"}
    page = organiser.post("/sessions/new/", form)
    assert page.context["form"].non_field_errors()
    assert 'value="Em"' in page.text
    assert not Session.objects.exists()


def test_after_a_game_the_page_says_what_is_owed_and_why(organiser):
    page = organiser.get(at(start(RESULT, rules="san-jose", stake="0.25"))).text
    for words in [
        "Dũng deals.",
        "An leads.",
        "Dũng gives An their highest 2 cards.",
        'value="-0.75"',
    ]:
        assert words in page
    assert "Dũng pays An 0.25." in page
    assert "The last player pays each of the others." in page


def test_a_watching_page_is_sent_only_what_is_new(session, organiser):
    asked = organiser.get(at(session, "")).context["poll"]
    assert organiser.get(asked).status_code == 204
    record(session, "An: 3S")
    assert "An plays 3♠." in organiser.get(asked).text


def test_a_name_stays_text_on_every_page(organiser):
    session = start('Result "<i>x", An', players=("<i>x", "An"), name="<i>y")
    for page in [*OPEN_TO, "audit/", "history/", "games/1/"]:
        assert not re.search("<i>[xy]", organiser.get(at(session, page)).text)


def test_every_change_by_an_official_is_logged_once(session, organiser):
    record(session, RESULT)
    confirmed = correction(organiser, session, stake="3", confirm="")
    organiser.post(at(session, "games/1/correct/"), confirmed)
    for page, form in [
        ("table/", TABLE | {"stake": "2"}),
        *(("sharing/", {"action": action}) for action in ["share", "unshare", "link", "revoke"]),
        ("close/", {}),
        ("reopen/", {}),
    ]:
        organiser.post(at(session, page), form)
        organiser.post(at(session, page), form)
    session.log.refresh_from_db()
    organiser.post(at(session, "undo/"), {"seq": session.log.seq})
    actions = Action.objects.filter(author="lan", path=at(session)).order_by("pk")
    assert " ".join(action.phrase.split()[0] for action in actions) == (
        "Started Corrected Changed Shared Made Made Revoked Closed Reopened Undid"
    )


def test_an_undo_of_something_that_was_not_shown_is_declined(session, referee):
    shown = record(session, "An: 3S").log.seq
    before = exported(record(session, "Bình: 4S"))
    page = referee.post(at(session, "undo/"), {"seq": shown}, follow=True)
    assert "since you last looked" in page.text
    assert exported(session) == before


def test_a_correction_is_saved_only_when_it_is_confirmed(session, referee):
    record(session, RESULT, "Game", "An: 3S")
    form, path = correction(referee, session, first="An", second="Dũng"), at(session, "games/1/")
    assert "Nothing has been saved" in referee.post(f"{path}correct/", form).text
    assert totals(session)["An"] == "1"
    record(session, "Bình: 4S")
    confirmed = form | {"confirm": ""}
    audit = referee.post(f"{path}correct/?from=audit", confirmed, follow=True).text
    assert totals(session)["An"] == "-3"
    assert "misread" in audit
    assert "by khoa" in audit


def test_a_correction_does_not_overwrite_one_made_meanwhile(session, referee):
    path = at(record(session, RESULT), "games/1/correct/")
    forms = [correction(referee, session, stake=stake, confirm="") for stake in "23"]
    referee.post(path, forms[0])
    assert "since you last looked" in referee.post(path, forms[1]).text
    assert totals(session)["An"] == "2"


def test_the_audit_links_a_finding_to_its_evidence(organiser):
    swaps = ["Dũng: gives KH AH to An", "An: gives 3C 4S to Dũng"]
    swaps += ["Chi: gives ?? to Bình", "Bình: gives ?? to Chi"]
    plays = ["An: 5S", "Bình: pass", "Chi: pass", "Dũng: 2H"]
    session = start(RESULT, "Game", *swaps, *plays, RESULT, rules="san-jose")
    page = organiser.get(at(session, "games/2/audit/")).text
    assert "See the later play" in page
    assert "games/2/?at=8" in page
    assert "What could not be checked" in page


def test_a_closed_session_shows_a_fingerprint_that_checks(session, organiser):
    close_session(session=record(session, RESULT), author="lan")
    kept = fingerprint(session.log)
    assert kept in organiser.get(at(session)).text
    check = organiser.get(at(session, "fingerprint/"), {"fingerprint": kept}).context["check"]
    assert (check.match.seq, check.fault, check.changes_since) == (session.log.seq, None, 0)


def test_a_phone_cannot_reopen_a_closed_session_by_undoing(session, table_link):
    close_session(session=record(session, RESULT), author="lan")
    assert "closed" in tap(table_link, session, "undo").json()["error"]["message"]


def test_a_spectator_is_sent_only_the_game_in_progress_until_something_else_changes(
    organiser, session
):
    def news(*lines):
        poll = organiser.get(session.get_absolute_url()).context["poll"]
        record(session, *lines)
        return organiser.get(poll)

    assert news().status_code == 204
    move = news("An: 3S")
    assert "An plays 3♠." in move.text
    assert "Totals" not in move.text
    for lines in (['[Stake "2"]'], ["Result An, Bình, Chi, Dũng", "Game", "An: 9S"]):
        whole = news(*lines)
        assert "Totals" in whole.text
        assert whole["HX-Retarget"] == "#live"
