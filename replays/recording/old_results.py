"""Marking a later game with the result that it was played on, when that is corrected.

`As played after` lines part a game into stretches, each played on one result of the game before.
Players here are labels.
"""

from collections.abc import Iterator
from dataclasses import replace

from engine.events import Claims, Deals, Gives, Holds, Line, Pass, Play, PlayedAfter, Trades
from engine.play.setup import Setup
from engine.rules.instant_wins import wins_instantly


def as_played(actions: list[Line], known: PlayedAfter, setup: Setup) -> Iterator[Line]:
    """The actions of a game that began on `known` and now starts from `setup`.

    Only the `As played after` lines that make a difference are there, so correcting the game
    before back again leaves none.
    """
    in_force = setup
    for (mark, comment), stretch in _stretches(actions, known):
        assert isinstance(mark, PlayedAfter)
        mark = replace(mark, rules=mark.rules or known.rules)
        as_it_was = _grounds(stretch, setup.going_by(mark))
        if _grounds(stretch, in_force) != as_it_was:
            shorter = replace(mark, rules=None)
            mark = shorter if _grounds(stretch, setup.going_by(shorter)) == as_it_was else mark
            in_force = setup.going_by(mark)
            yield Line(mark, comment)
        elif comment is not None:
            yield Line(None, comment)
        yield from stretch


def _stretches(actions: list[Line], first: PlayedAfter) -> list[tuple[Line, list[Line]]]:
    stretches: list[tuple[Line, list[Line]]] = [(Line(first), [])]
    for line in actions:
        if isinstance(line.event, PlayedAfter):
            stretches.append((line, []))
        else:
            stretches[-1][1].append(line)
    return stretches


def _grounds(lines: list[Line], setup: Setup) -> list[object]:
    """All that the engine takes from the setup to judge these lines as part of the deal."""
    rules = setup.rules
    grounds: list[object] = []
    for event, _comment in lines:
        match event:
            case Deals(player):
                grounds.append(setup.dealer or player)
            case Holds() if rules.opener_takes_last_card(len(setup.seats)):
                grounds.append(setup.leader or rules.swap)
            case Claims(_, cards):
                wins = not cards or wins_instantly(cards, rules, first_game=not setup.previous)
                grounds.append(rules.has_instant_wins and wins)
            case Trades():
                grounds.append((rules.swap, setup.leader or rules.opening))
            case Gives() | Play() | Pass():
                grounds.append((setup.swaps, setup.leader or rules.opening))
    return grounds
