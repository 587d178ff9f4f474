import pytest
from django.db import connection

from replays.models import Finding, Game, Log, Score
from replays.recording.writing import close_log, undo
from replays.store.chain import hash_of
from replays.upkeep import rebuilding
from replays.upkeep.verification import check_fingerprint, fingerprint, first_fault
from tests.club import RESULT, checked, correct, event, start

pytestmark = pytest.mark.django_db

SECOND = "(SELECT id FROM replays_game WHERE number = 2)"


@pytest.fixture
def night():
    """Closed, with nine events."""
    session = start(RESULT, "Game", "An: deals", RESULT)
    close_log(log=session.log, author="lan")
    return session


def behind_its_back(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)


@pytest.mark.parametrize(
    "change",
    [
        "line = 'Result P4, P3, P2, P1'",
        "author = 'x'",
        "reason = 'x'",
        "kind = 'undo'",
        "game = 7",
        "batch = 1",
        "key = seq",
        "request = 'x'",
        "hash = 'x'",
        "at = '2001-01-01 00:00:00'",
        pytest.param("at = 'noon'", marks=pytest.mark.sqlite),
        "line = x'ff00'",
    ],
)
def test_the_first_edited_event_is_named(night, change):
    behind_its_back(f"UPDATE replays_event SET {change} WHERE seq IN (5, 8)")
    assert first_fault(night.log).startswith("event 5 ")


@pytest.mark.parametrize(
    ("sql", "fault"),
    [
        ("DELETE FROM replays_event WHERE seq = 9", "event 9 is missing"),
        ("DELETE FROM replays_event WHERE seq IN (3, 6)", "event 3 is missing"),
        ("DELETE FROM replays_event", "event 1 is missing"),
        ("UPDATE replays_log SET head = 'x'", "own row"),
        ("UPDATE replays_log SET seq = 8", "own row"),
        ("UPDATE replays_participant SET label = 'P9' WHERE label = 'P1'", "participants"),
    ],
)
def test_a_missing_event_or_an_edited_log_row_is_found(night, sql, fault):
    behind_its_back(sql)
    assert fault in first_fault(night.log)


@pytest.mark.parametrize(
    ("sql", "fault"),
    [
        ("UPDATE replays_score SET payout = payout + 1", "game 1: the stored “scores”"),
        pytest.param(
            "UPDATE replays_score SET payout = 'lots'",
            "game 1 or a later one cannot be read",
            marks=pytest.mark.sqlite,
        ),
        (f"UPDATE replays_score SET place = 1 WHERE game_id = {SECOND}", "game 2: the stored “sc"),
        ("UPDATE replays_game SET text = 'Game' WHERE number = 2", "game 2: the stored “text”"),
        ("UPDATE replays_game SET \"end\" = '{}'", "game 1: the stored “end”"),
        ("UPDATE replays_game SET has_bomb = TRUE", "game 1: the stored “has_bomb”"),
        ("UPDATE replays_game SET number = 5 WHERE number = 2", "game 2: the stored “game”"),
        ("DELETE FROM replays_finding", "game 2: the stored “findings”"),
        ("UPDATE replays_log SET closed = FALSE", "own row"),
    ],
)
def test_an_edited_figure_is_found_and_a_rebuild_mends_it(night, sql, fault):
    before = checked(night)
    behind_its_back(sql)
    assert fault in first_fault(night.log)
    rebuilding.rebuild(night.log)
    assert checked(night) == before


def test_everything_derived_comes_back_from_the_events_alone(night):
    correct(night, 1, exchange=("An", "Giang"))
    undo(log=night.log, author="lan")
    before = checked(night), Score.objects.count(), Finding.objects.count()
    Game.objects.all().delete()
    rebuilding.rebuild(night.log)
    assert (checked(night), Score.objects.count(), Finding.objects.count()) == before


def test_a_kept_fingerprint_matches_however_it_is_typed(night):
    check = check_fingerprint(night.log, fingerprint(night.log).lower().replace("-", " "))
    assert (check.match.seq, check.fault, check.changes_since) == (9, None, 0)


@pytest.mark.parametrize("text", ["", "%", "0000-0000-0000-0000", "\0"])
def test_anything_else_does_not_match(night, text):
    assert check_fingerprint(night.log, text).match is None


def test_a_kept_fingerprint_tells_of_later_corrections(night):
    kept = fingerprint(night.log)
    correct(night, 1, result=event("Result Dũng, Chi, Bình, An"))
    assert fingerprint(night.log) != kept
    # Game 2 has been marked as dealt on the old result.
    assert check_fingerprint(night.log, kept).changes_since == 2


def test_only_a_kept_fingerprint_reveals_a_chain_that_was_rewritten_whole(night):
    kept, head = fingerprint(night.log), ""
    behind_its_back("UPDATE replays_event SET line = 'Result P4, P3, P2, P1' WHERE seq = 8")
    for row in night.log.events.order_by("seq"):
        row.hash = head = hash_of(row, head)
        row.save()
    Log.objects.update(head=head)
    rebuilding.rebuild(night.log)
    assert check_fingerprint(night.log, kept)[:2] == (None, None)


def test_a_new_name_changes_no_hash(night):
    night.log.participants.filter(name="An").update(name="Ân")
    assert "Ân" in checked(night)["totals"]
