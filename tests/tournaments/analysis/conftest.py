from datetime import timedelta

import pytest

from tests.club import start
from tests.engine.games_with_slips import MISSED_WIN
from tests.engine.review.advisers import preferring
from tests.tournaments.analysis.reviewing import TWO


@pytest.fixture(autouse=True)
def _quick_reviews(monkeypatch):
    monkeypatch.setattr("tournaments.analysis.jobs.BUDGET", 300)
    preferring(monkeypatch, "2H", to="4H")


@pytest.fixture
def session(db):
    return start(*MISSED_WIN, players=TWO)


@pytest.fixture
def still(monkeypatch):
    """As if nothing had been recorded for a while."""
    monkeypatch.setattr("tournaments.analysis.spare_time.LULL", timedelta(0))
