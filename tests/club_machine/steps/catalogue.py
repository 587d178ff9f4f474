"""The list of steps, with how often and when each is taken."""

from collections.abc import Callable
from typing import NamedTuple


class Step(NamedTuple):
    take: Callable
    weight: int
    when: Callable


STEPS = {}


def step(weight, when=lambda cup: True):
    def listed(take):
        STEPS[take.__name__] = Step(take, weight, when)
        return take

    return listed


def unfinished(cup):
    return not cup.finished


def in_play(cup):
    return cup.in_play


def published(cup):
    return cup.rounds


def drafted(cup):
    return cup.draft


def some_table(club, dice, suits=lambda table: True):
    """Mostly one of the latest round that suits, but now and then any."""
    likely = list(filter(suits, club.cup.rounds[-1].tables))
    return dice.choice(likely if likely and dice.random() < 0.85 else club.cup.tables)
