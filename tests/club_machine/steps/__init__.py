"""What people do. A step takes the club and its own dice, calls the site, and tells the model."""

from tests.club_machine.steps import (  # noqa: F401
    day,
    disputes,
    entries,
    money,
    recording,
    rounds,
    seasons,
    setup,
    sign_ups,
    teams,
    weeks,
)
from tests.club_machine.steps.catalogue import STEPS

__all__ = ["STEPS"]
