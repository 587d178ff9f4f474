"""A player's own page, once they are entered for weeks to come."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.tournaments import days
from tournaments.models import Player
from tournaments.profiles.own_day import current_entries

pytestmark = pytest.mark.django_db


def test_tonight_comes_first_and_then_the_nearest_weeks():
    for week in range(5):
        days.new(1, name=f"Week {week}", date=timezone.localdate() + timedelta(weeks=week))
    shown = current_entries(Player.objects.get())
    assert [entry.tournament.name for entry in shown] == ["Week 0", "Week 1", "Week 2"]
