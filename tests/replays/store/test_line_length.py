import pytest

from engine import Scoresheet
from engine.notation.limits import MAX_LINE, MAX_NAME
from replays.errors import Declined
from tests.club import checked, correct, event, exported, record, run_import, start

pytestmark = pytest.mark.django_db


def longest(form):
    return form.replace("…", "x" * (MAX_LINE - len(form) + 1))


@pytest.mark.parametrize(
    "line",
    [longest("A: 3S#…"), longest("Bình:3S#…"), 'Void "' + "\\x" * 1500 + '"'],
    ids=["with its label", "with its name", "with its escapes"],
)
def test_a_line_that_could_not_be_read_back_is_refused(line):
    session = start(players=("A", "Bình"))
    with pytest.raises(Declined):
        record(session, line)
    assert checked(record(session, "A: 3S"))["games"]


def test_an_import_names_the_line_that_could_not_be_read_back():
    job = run_import(f"Seats A, B\n\n{longest('A: 3S#…')}\n")
    assert (job.result["code"], job.result["line"]) == ("too_large", 3)


def test_a_correction_cannot_store_a_line_that_could_not_be_read_back():
    session = start("Result A, B", players=("A", "B"))
    with pytest.raises(Declined) as declined:
        correct(session, 1, added=(event(longest('A: penalty 1 "…"')),))
    assert declined.value.code == "too_large"


@pytest.mark.parametrize(
    "form", ["An: 3S#…", 'An: 3S stands "…"', 'An: penalty 1 "…"#so', "Result An, Chi#…"]
)
def test_a_longer_name_leaves_the_export_readable_and_the_game_correctable(form):
    session = start(longest(form), 'Void "why"', players=("An", "Chi"))
    session.log.participants.filter(name="An").update(name='"' * MAX_NAME)
    correct(session, 1, tags=(event('[Stake "2"]'),))
    assert "x…" in exported(session)
    assert len(Scoresheet(exported(session)).report()["games"]) == 1
