import pytest

from tests.tournaments.figures import DAY
from tournaments.seasons.planning import plan_season


@pytest.fixture
def spring(db):
    """A private season of March 2026, in which every club night counts."""
    return plan_season(name="Spring", first_day=DAY, last_day=DAY.replace(day=31), author="lan")
