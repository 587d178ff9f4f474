"""Until a game is over, only officials see unplayed cards and the faces of swapped ones."""

import re

import pytest
from django.test import Client

from engine.notation.lines import read_line
from tests.club import RESULT, correct, edit_of, event, record, start, tap
from tests.tournaments.corrections.pages import words
from tests.tournaments.world import routes
from tournaments.common.tables.reading import is_workbook, read_book
from tournaments.sessions.recording import correct_game, undo_last
from tournaments.sessions.sharing import open_table_link

SECRET = re.compile(r"\b(AH|2H|QD|KC)\b|A♥|2♥|Q♦|K♣|whisper")
TOLD = re.compile(rf"{SECRET.pattern}|(with|for|:) red 2")
PAGES = [
    "",
    "?version=0",
    "log.tln",
    "audit/",
    "history/",
    "games/2/",
    "games/2/embed/",
    "games/2/positions/",
    "games/2/audit/",
]


@pytest.fixture
def session(db):
    """Game 2 is under way, with a hand, swaps, a comment, an undo and a correction in it."""
    hand = "Bình: holds 3D 4D 5D 6D 7D 8D 9D TD JD QD KC KD AD"
    session = start(RESULT, "Game", hand, "Dũng: gives AH 2S to An", rules="san-jose", shared=True)
    undo_last(session=session, author="lan", reason="whisper")
    record(session, "Dũng: gives AH 2H to An  # whisper", "An: gives 3C 4S to Dũng")
    correct(session, 2, tags=(event('[Stake "2"]'),))
    return record(session, "Chi: gives AS to Bình", "Bình: gives KC to Chi", "An: 5S")


def read(client, session, page):
    answer = client.get(session.get_absolute_url() + page)
    assert answer.status_code == 200
    return unescaped(answer.text)


def unescaped(text):
    """JSON writes a suit as an escape."""
    return re.sub(r"\\u(26..)", lambda found: chr(int(found[1], 16)), text)


@pytest.mark.parametrize("visitor", ["outsider", "table_link"])
def test_no_page_names_a_hidden_card(request, session, visitor):
    client = request.getfixturevalue(visitor)
    assert [page for page in PAGES if SECRET.search(read(client, session, page))] == []


def test_a_referee_sees_the_cards_at_once_and_everybody_when_the_game_is_over(
    session, referee, outsider
):
    telling = ["log.tln", "history/", "games/2/positions/"]
    assert all(SECRET.search(read(referee, session, page)) for page in telling)
    record(session, RESULT)
    assert all(SECRET.search(read(outsider, session, page)) for page in telling)


def test_a_game_that_is_undone_whole_stays_hidden_in_the_history(session, outsider):
    while session.log.games.count() > 1:
        undo_last(session=session, author="lan")
    assert not SECRET.search(read(outsider, session, "history/"))


def undone(session, *lines):
    record(session, *lines)
    for _ in lines:
        undo_last(session=session, author="lan", reason="whisper")


def a_play_undone(session):
    undone(record(session, "An: 5S"), "Bình: QD")


def a_play_corrected_twice(session):
    record(session, "An: 5S", "Bình: QD")
    for card in ("KC", "9S"):
        correct(session, 2, lines=list(map(read_line, ["Game", "An: 5S", f"Bình: {card}"])))


def a_hand_undone(session):
    undone(session, "Bình: holds 3D 4D 5D 6D 7D 8D 9D TD JD QD KC KD AD")


def a_trade_undone(session):
    undone(record(session, '[Rules "classic, swap=trade"]'), "An: trades AH for 2H with Chi")


def a_claim_undone(session):
    undone(session, "An: claims 2S 2C 2D 2H")


def a_game_reopened(session):
    after = ["Dũng: left 2H QD", "Dũng: stuck with red 2", "An: chops Chi for red 2"]
    undone(record(session, "An: 5S"), RESULT, *after)


def a_void_taken_back(session):
    undone(session, 'Void "whisper"')


def a_result_corrected_away(session):
    record(session, "An: 5S", RESULT, "Dũng: left 2H")
    correct(session, 2, lines=list(map(read_line, ["Game", "An: 5S"])))


def a_game_undone_whole(session):
    undone(session, "An: QD", "Bình: KC")
    undo_last(session=session, author="lan")


def reasons_that_stand(session):
    record(session, 'As played "whisper"', "Bình: 5S", 'Chi: 4S stands "whisper"')
    record(session, 'An: penalty 1 "showed 2H"')


def a_correction_that_reaches_the_game(session):
    record(session, "An: 5S")
    edit = edit_of(session, 1, result=event("Result Dũng, Chi, Bình, An"))
    correct_game(session=session, number=1, edit=edit, author="khoa", reason="whisper")


@pytest.mark.parametrize(
    "mishap",
    [
        *(a_play_undone, a_play_corrected_twice, a_hand_undone, a_trade_undone, a_claim_undone),
        *(a_game_reopened, a_void_taken_back, a_result_corrected_away, a_game_undone_whole),
        *(reasons_that_stand, a_correction_that_reaches_the_game),
    ],
)
@pytest.mark.slow
def test_nothing_that_was_taken_back_shows_while_the_game_is_live(db, client, mishap):
    session = start(RESULT, "Game", rules="southern", shared=True)
    mishap(session)
    client.get(f"/t/{open_table_link(session=session).secret}/state/")
    paths = [
        "/" + pattern.replace("<int:session_id>", str(session.pk)).replace("<int:number>", number)
        for name, pattern, _view in routes()
        for number in "12"
        # The recorder's page draws the whole pack, and gets the game from `state/`.
        if pattern.startswith("sessions/<int:session_id>") and name != "recorder"
    ]
    asked = [
        f"{path}?seen={seen}&version={version}"
        for path in set(paths)
        for seen, version in ((0, ""), (session.log.seq - 1, f"0-{session.revision}"))
    ]
    for visitor in (Client(), client):
        answers = {path: visitor.get(path) for path in [*set(paths), *asked]}
        texts = {
            path: unescaped(str(read_book(a.content)) if is_workbook(a.content) else a.text)
            for path, a in answers.items()
            if a.status_code == 200
        }
        assert f"{session.get_absolute_url()}history/" in texts
        assert [path for path, text in texts.items() if TOLD.search(text)] == []
    assert any("state/" in path for path in texts)
    record(session, *["Game"] * (session.log.games.count() == 1), RESULT)
    assert TOLD.search(read(Client(), session, "history/"))


def test_a_play_that_stands_is_face_up_in_the_history(session, outsider):
    assert "An plays 5♠." in words(read(outsider, session, "history/"))


def test_the_recorder_is_told_nothing_that_the_table_cannot_see(session, table_link):
    answer = table_link.get(f"{table_link.url}state/?seen=1").json()
    assert not SECRET.search(str(answer))
    assert len({len(seat["usable"]) for seat in answer["state"]["seats"][1:]}) == 1


def test_a_phone_that_shows_ranks_is_not_told_which_cards_to_dim(session, table_link):
    answer = table_link.get(f"{table_link.url}state/?pad=ranks").json()
    assert {seat["usable"] for seat in answer["state"]["seats"]} == {None}


def test_a_refusal_does_not_say_who_holds_the_card(session, table_link):
    message = tap(table_link, session, "Chi: QD").json()["error"]["message"]
    assert message == "Chi cannot have those cards."


def test_a_private_session_has_no_page_for_an_outsider(session, outsider):
    session.shared = False
    session.save()
    answers = [outsider.get(session.get_absolute_url() + page) for page in [*PAGES, "fingerprint/"]]
    assert {answer.status_code for answer in answers} == {302}
    assert session.get_absolute_url() not in outsider.get("/").text + outsider.get("/games/").text
