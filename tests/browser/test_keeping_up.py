"""Whole games by ranks alone, by somebody who misses one play in ten and mends it later."""

from typing import NamedTuple

import pytest

from engine.events import Pass, Play
from engine.play.trick import Move
from tests.browser.club import FOUR
from tests.browser.games import simulate, written
from tests.browser.test_ranks import plays_in
from tests.browser.thumb import PLAYS, Thumb, by_ranks, rank_keys, shape_keys

pytestmark = pytest.mark.slow


class Step(NamedTuple):
    play: Play
    move: Move
    goes_out: bool
    keys: list[str]
    keys_if_missed: list[str]
    seat: str


def steps_of(setup, moves):
    thumb, late, steps = Thumb(setup), Thumb(setup), []
    for move in moves:
        kind, keys = thumb.game.judge(move), (thumb.keys(move), late.keys(move, missed=True))
        if isinstance(move, Play):
            out = move.player in thumb.game.trick.out
            steps.append(Step(move, kind, out, *keys, thumb.seat(move.player)))
    return steps


def goes_unnoticed(before, step, after):
    """Whether the next play can be recorded as if this one had been a pass."""
    answers = step.move is after.move is Move.ANSWER
    return answers and not step.goes_out and after.play.player != before.play.player


def mend(phone, entry, button, step):
    phone.saved()
    phone.keys("#to-plays")
    phone.tap(entry.last)
    phone.tap(phone.button(button, within="#earlier"))
    shape = shape_keys(step.play.cards) if step.move is Move.LEAD else []
    phone.keys(*[f"#earlier {key}" for key in (*shape, *rank_keys(step.play.cards))])
    phone.saved()


def record(phone, steps):
    """Returns how many plays were missed."""
    tapped, missed = 0, 0
    for due in range(4, len(steps) - 2, 10):
        n = next(n for n in range(due, len(steps)) if steps[n].move is not Move.BOMB)
        for earlier in steps[tapped:n]:
            phone.keys(*earlier.keys)
            phone.saved()
        before, step, after = steps[n - 1 : n + 2]
        tapped, missed = n + 2, missed + 1
        if missed % 2 and goes_unnoticed(before, step, after):
            phone.keys(*dict.fromkeys([after.seat, *after.keys]))
            passed = phone["#tricks .passed"].filter(has=phone.page.get_by_title(step.play.player))
            mend(phone, passed, "They played these cards…", step)
            continue
        phone.keys(*step.keys_if_missed)
        # Only a plain answer can follow a play of which nothing is known.
        if step.move is after.move is Move.ANSWER:
            phone.keys(*after.keys)
        else:
            tapped -= 1
        mend(phone, phone["#tricks button:has(.face-down)"], "Other cards", step)
    for step in steps[tapped:]:
        phone.keys(*step.keys)
        phone.saved()
    return missed


@pytest.mark.parametrize(
    ("rules", "seed"),
    [("southern", 1), ("southern", 2), ("classic", 3), ("dem-la", 4), ("northern", 5), ("lu", 6)],
)
def test_the_places_and_payouts_are_those_of_the_exact_record(club, scan, rules, seed):
    setup, events = simulate(rules, FOUR, seed)
    moves = [event for event in events if isinstance(event, Play | Pass)]
    steps, table = steps_of(setup, moves), club.table(rules=rules)
    phone = scan(table, pad="ranks")
    phone.keys(PLAYS)

    assert record(phone, steps) >= len(steps) // 10

    assert plays_in(table) == [by_ranks(step.play) for step in steps]
    [game], [exact] = (
        table.report()["games"],
        club.table(*written(moves), rules=rules).report()["games"],
    )
    assert exact["places"]
    assert (game["places"], game["payouts"]) == (exact["places"], exact["payouts"])
