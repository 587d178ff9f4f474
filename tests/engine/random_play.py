"""Seeded evenings of legal play, under every preset and under mixed options."""

from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from engine import PRESETS, Rules
from engine.events import Line, Seats, Tag
from engine.rules.rule_set import AMOUNTS, OPTIONS
from engine.rules.tariffs import TARIFFS
from engine.scoring.table import Table
from engine.simulation import play_game

NAMES = ("An", "Bình", "Chi", "Dũng", "Lê, Em", "Game", 'G "Ace"', "Hà")
RULE_SETS = [*PRESETS, "northern, suits=follow_triples, out_on_twos=no", "mixed"]

seeds = st.integers(0, 2**32)


def quick(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def evening(rule_set, seed, games=2):
    """The events of a few games, with every hand recorded."""
    random = Random(f"{rule_set} {seed}")
    rules = mixed(random) if rule_set == "mixed" else Rules.parse(rule_set)
    seated = random.randint(2, 4 if rules.tariff.has_extras or random.random() < 0.6 else 8)
    events = [Tag("Rules", str(rules)), Tag("Stake", "0.35"), Seats(NAMES[:seated])]
    table = replayed(events)
    for _ in range(games):
        events += play_game(table, random, clumping=random.choice([0, 0.2, 0.4, 0.6]))
    return events


def replayed(events):
    table = Table()
    for number, event in enumerate(events, 1):
        if event:
            table.apply(event, number)
    return table


def as_lines(events):
    return [Line(event) for event in events]


def mixed(random):
    options = {option: random.choice(values) for option, values in OPTIONS.items()}
    options["ending"] = TARIFFS[options["payout"]].ending or options["ending"]
    return Rules(**options, **{amount: random.randint(0, 9) for amount in AMOUNTS})
