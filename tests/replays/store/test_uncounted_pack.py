"""Earlier releases stored chops and leftovers that need more cards than the pack has."""

from unittest import mock

import pytest
from django.urls import reverse

from engine import Scoresheet
from engine.play.chops import Charges
from replays.errors import Declined
from replays.reading.games import log_report
from replays.upkeep import rebuilding
from replays.upkeep.verification import first_fault
from tests.club import RESULT, correct, event, exported, imported, record, start

TOTALS = {"An": "8", "Bình": "-2", "Chi": "0", "Dũng": "-6"}


@pytest.fixture
def old(db):
    with mock.patch.object(Charges, "fit_the_pack", return_value=True):
        notes = "An: chops Bình for red 2, red 2", "Dũng: stuck with red 2"
        return start(RESULT, "Game", RESULT, *notes, rules="southern")


def stored_totals(session):
    assert first_fault(session.log) is None
    return log_report(session.log, hide_cards=False)["totals"]


def test_such_a_log_verifies_and_rebuilds_to_the_same_result(old):
    assert stored_totals(old) == TOTALS
    rebuilding.rebuild(old.log)
    assert stored_totals(old) == TOTALS


def test_its_export_says_why_the_line_stands_and_reads_back_the_same(old):
    text = exported(old)
    assert text.count(" stands ") == 1
    assert Scoresheet(text).report()["totals"] == stored_totals(imported(text)) == TOTALS


@pytest.mark.parametrize("number", [1, 2])
def test_it_can_still_be_corrected(old, number):
    correct(old, number, added=(event('Dũng: pays An 1 "bet"'),))
    assert stored_totals(old) == TOTALS | {"An": "9", "Dũng": "-7"}


def test_its_pages_open(old, organiser):
    for address in (reverse("viewer", args=[old.pk, 2]), reverse("audit", args=[old.pk])):
        assert organiser.get(address).status_code == 200


def test_it_takes_no_further_card(old):
    with pytest.raises(Declined, match="pack has too few cards"):
        record(old, "Chi: chops An for red 2")
