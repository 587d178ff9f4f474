import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from engine.notation.lines import read_line
from replays.errors import AlreadyRecorded, Behind, Declined
from replays.recording.writing import close_log, reopen_log, undo, writing
from replays.store.chain import Sent
from replays.upkeep.rebuilding import rebuild
from tests.club import RESULT, checked, exported, imported, record, start, totals
from tournaments.sessions.recording import record_line

pytestmark = pytest.mark.django_db

EVENTFUL = (
    "# Tết",
    "An: 3S",
    "Bình: 9S  # at once",
    'Chi: 8H stands "noticed late"',
    'An: penalty 2 "looked at the pile"',
    RESULT,
    "An: chops Chi for black 2",
    '[Stake "0.25"]',
    "Seats An, Bình, Chi, Giang",
    "Game",
    "Chi: deals",
    'Void "a card on the floor"',
    "Game 3",
    "An: 5S",
)


def send(session, line, seq, key):
    record_line(session=session, text=line, author="lan", sent=Sent(seq, key, line))


def test_an_event_names_a_label_and_its_author(session):
    last = record(session, "binh: 3♠").log.events.latest("seq")
    assert (last.line, last.author, last.seq) == ("P2: 3S", "lan", session.log.seq)
    assert exported(session).endswith("Bình: 3S\n")


@pytest.mark.parametrize("line", ["Bình: 3C 4C", "Seats An, Newcomer", "Game", "", "An 3S"])
def test_a_refused_line_leaves_nothing(session, line):
    before = exported(record(session, "An: 3S")), session.log.seq
    with pytest.raises(Declined):
        record(session, line)
    assert (exported(session), session.log.events.count()) == before
    assert session.log.participants.count() == 4


def test_lines_written_together_go_in_together_or_not_at_all(session):
    def write(*texts):
        with writing(session.log, author="lan") as writer:
            for text in texts:
                writer.write(read_line(text))

    before = exported(session)
    with pytest.raises(Declined):
        write(RESULT, "Game", "Chi: 3S")
    assert exported(session) == before


def test_the_same_key_gets_the_first_answer_even_after_an_undo(session):
    seq = session.log.seq
    send(session, "An: 3S", seq, "k")
    undo(log=session.log, author="lan")
    with pytest.raises(AlreadyRecorded) as again:
        send(session, "An: 3S", seq, "k")
    assert again.value.seq == seq + 1
    assert "3S" not in exported(session)


def test_a_key_cannot_stand_for_two_lines(session):
    send(session, "An: 3S", session.log.seq, "k")
    with pytest.raises(Declined) as declined:
        send(session, "Bình: 4S", session.log.seq, "k")
    assert declined.value.code == "key_reused"


def test_a_refused_line_does_not_use_up_its_key(session):
    with pytest.raises(Declined):
        send(session, "An: 3S 4S", session.log.seq, "k")
    send(session, "An: 3S", session.log.seq, "k")
    assert exported(session).endswith("An: 3S\n")


@pytest.mark.parametrize("offset", [-1, 1])
def test_a_client_that_saw_another_seq_is_told_the_real_one(session, offset):
    with pytest.raises(Behind) as behind:
        send(session, "An: 3S", session.log.seq + offset, "k")
    assert behind.value.seq == session.log.seq


def test_the_database_refuses_a_second_event_of_one_number(session):
    twin = session.log.events.latest("seq")
    twin.pk = None
    with pytest.raises(IntegrityError):
        twin.save()


def test_an_append_takes_as_many_queries_in_game_100_as_in_game_2():
    def queries(games):
        session = imported("Seats An, Bình, Chi, Dũng\n" + f"Game\n{RESULT}\n" * games)
        with CaptureQueriesContext(connection) as made:
            for line in ("Game", "An: 3S", RESULT):
                send(session, line, session.log.seq, line)
        return len(made)

    assert queries(1) == queries(99)


def test_a_play_reads_no_game_and_writes_only_its_text(session):
    record(session, "An: 3S")
    with CaptureQueriesContext(connection) as queries:
        record(session, "Bình: 4S")
    [about_games] = [query["sql"] for query in queries if "replays_game" in query["sql"]]
    assert about_games.startswith('UPDATE "replays_game" SET "text"')


def test_a_line_that_was_rolled_back_is_forgotten(session):
    with transaction.atomic():
        record(session, "An: 3S")
        transaction.set_rollback(True)
    assert checked(record(session, "Bình: 3S"))["games"][0]["hands"]["Bình"].startswith("3S")


def test_a_game_goes_on_after_its_rows_were_rebuilt(session):
    rebuild(record(session, "An: 3S").log)
    assert totals(record(session, "Bình: 4S", RESULT))["Dũng"] == "-3"


def test_the_export_agrees_with_the_store_after_every_line_and_every_undo():
    session = start(rules="southern")
    states = [(exported(session), checked(session))]
    for line in EVENTFUL:
        states.append((exported(record(session, line)), checked(session)))
    for state in reversed(states[:-1]):
        undo(log=session.log, author="lan")
        assert (exported(session), checked(session)) == state


def test_rulings_voids_penalties_and_comments_survive_export_and_import():
    session = start(*EVENTFUL, rules="southern")
    copy = imported(exported(session))
    assert (exported(copy), checked(copy)) == (exported(session), checked(session))


def test_implied_passes_are_written_out_and_undone_with_their_play(session):
    record(session, '[Passes "implied"]', "An: 3S", "Dũng: 9S")
    assert exported(session).endswith("An: 3S\nBình: pass\nChi: pass\nDũng: 9S\n")
    undo(log=session.log, author="lan")
    assert exported(session).endswith("An: 3S\n")


def test_an_undo_deletes_no_event(session):
    undo(log=record(session, "An: 3S").log, author="khoa", reason="slip")
    last_two = session.log.events.order_by("-seq").values_list("kind", "line", "reason")[:2]
    assert list(last_two) == [("undo", "P1: 3S", "slip"), ("line", "P1: 3S", "")]


def test_the_first_seats_cannot_be_undone(session):
    with pytest.raises(Declined) as declined:
        undo(log=session.log, author="lan")
    assert declined.value.code == "nothing_to_undo"


def test_a_closed_log_takes_no_line_until_it_is_reopened(session):
    close_log(log=record(session, RESULT).log, author="lan")
    with pytest.raises(Declined, match="closed"):
        record(session, "Game")
    reopen_log(log=session.log, author="lan")
    assert len(checked(record(session, "Game"))["games"]) == 2


def test_a_game_under_way_stops_the_log_from_closing(session):
    with pytest.raises(Declined, match="Finish the game"):
        close_log(log=record(session, "An: 3S").log, author="lan")


def test_undo_reaches_the_last_game_of_a_closed_log_and_reopens_it(session):
    close_log(log=record(session, RESULT).log, author="lan")
    undo(log=session.log, author="lan")
    assert not session.log.closed
    assert set(totals(session).values()) == {"0"}


def test_a_payout_too_large_for_the_database_is_declined():
    penalties = 'A: penalty 1000 "why"\n' * 140
    session = imported(f'[Stake "1000000000"]\nSeats A, B, C, D, E, F, G, H\n{penalties}')
    with pytest.raises(Declined) as declined:
        record(session, "Result A, B, C, D, E, F, G, H")
    assert declined.value.code == "too_large"
