"""Runs of the whole club.

    ./run test tests/club_machine -m "not slow"                   the same few runs each time
    CLUB_MINUTES=20 ./run test tests/club_machine -m slow -n0 -s  new runs, for that long

A failure prints every call, and a line that repeats it in a test of this module.
"""

import os
import random
import time
from collections import Counter

import pytest
from celery import current_app
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.club_machine import checks
from tests.club_machine.runs import Run, shortened
from tests.club_machine.site import LOTS, Clock

pytestmark = pytest.mark.django_db(transaction=True)

MINUTES = float(os.environ.get("CLUB_MINUTES", 0))
LANDMARKS = {"cut", "knockout", "final", "finish", "prize", "reopening", "payment", "copy"}
BYWAYS = {
    *("swiss", "sit-out", "take-back", "time up", "early end", "late sheet", "correction"),
    *("game by phone", "game refused at a done table", "undo by a phone", "undo by an official"),
    *("phone's undo refused", "withdrawal at a table", "substitute at a table", "latecomer"),
    *("substitute in a draw", "player's dispute", "settled dispute", "merge"),
}
CLUBS_YEAR = {
    *("ticked off", "draw after last week", "weight", "league table shown to a visitor"),
    *("sign-up", "waiting list", "moved up", "withdrawal by link", "sign-up again"),
    *("member confirmed", "namesake confirmed", "team-mates parted", "match of two teams"),
    *("change of team", "tables of 2", "tables of 3", "swiss bye", "knockout bye"),
    *("bracket's second round", "standings kept from a visitor", "standings shown to a visitor"),
}


@pytest.fixture(autouse=True)
def _own_clock_lots_and_worker(monkeypatch, settings, tmp_path):
    monkeypatch.setattr("django.utils.timezone.datetime", Clock)
    # The site draws each first dealer, and a run must be the same when it is repeated.
    monkeypatch.setattr("secrets.choice", LOTS.choice)
    settings.DATA_DIR = tmp_path
    # A job runs at once only if its task is known.
    current_app.loader.import_default_modules()


class ClubMachine(RuleBasedStateMachine):
    """It has one rule because Hypothesis picks rules evenly, and steps need their weights."""

    def __init__(self, number, runs):
        super().__init__()
        self.number, self.run = number, Run()
        runs.append(self.run)

    @rule(dice=st.integers(0, 10**6))
    def take_a_step(self, dice):
        # Hypothesis starts with all zeros and often repeats itself. Each should be a new step.
        dice = random.Random(f"{self.number} {dice} {self.run.script[-1:]}")
        self.run.take(dice.choice(self.run.possible()), dice.randrange(10**6))

    @invariant()
    def site_agrees_with_model(self):
        if self.run.script:
            checks.check(self.run.club)


def explore(number, *, runs, steps):
    """Counts what the runs reached."""
    made = []
    limits = settings(
        max_examples=runs,
        stateful_step_count=steps,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    try:
        run_state_machine_as_test(seed(number)(lambda: ClubMachine(number, made)), settings=limits)
    except Exception as failure:
        failure.add_note(shortened(made[-1], failure, seconds=45).report())
        raise
    made[-1].end()
    return sum((run.club.reached + Counter(step=len(run.script)) for run in made), Counter())


def explore_seeds(steps_by_seed):
    """Only Hypothesis's first run, all zeros: its later ones vary with the code that is loaded."""
    each = (explore(number, runs=1, steps=steps) for number, steps in steps_by_seed.items())
    return sum(each, Counter())


def explore_for(minutes):
    reached, stop = Counter(), time.monotonic() + 60 * minutes
    while time.monotonic() < stop:
        reached += explore(random.SystemRandom().randrange(2**32), runs=2, steps=90)
    print(", ".join(f"{what}: {times}" for what, times in reached.most_common()))


# Runs that got nowhere would prove nothing. A change to the steps may call for other seeds.
def test_the_club_agrees_with_its_model():
    assert LANDMARKS - explore_seeds({1501: 36}).keys() == set()


@pytest.mark.slow
def test_the_club_agrees_with_its_model_for_longer():
    if MINUTES:
        explore_for(MINUTES)
    else:
        reached = explore_seeds(
            {113: 38, 208: 22, 245: 12, 287: 30, 446: 30, 676: 8, 1476: 8, 1501: 36}
        )
        assert (LANDMARKS | BYWAYS | CLUBS_YEAR) - reached.keys() == set()
