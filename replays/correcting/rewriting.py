"""What each tap of the Correct page does to a game's lines. Players are names.

Nothing is judged here. A draft may be illegal on its way to being right, and the engine says so.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import TypeAlias

from engine import events
from engine.events import Event, Line, Player, Players, Result, Scores
from engine.rules.extras import TO_WINNER, Extras
from engine.rules.rule_set import Rules
from replays.recording.edits import before_play

Lines: TypeAlias = list[Line]

_IN_ORDER: tuple[tuple[type, ...], ...] = (
    (events.PlayedAfter, events.AsPlayed, events.Deals),
    (events.Holds,),
    (events.Gives, events.Trades),
    (events.Claims, events.Play, events.Pass, events.Out),
    (Result, Scores),
    (events.Frozen,),
    (events.Chops, events.Stuck, events.Left, events.Pays),
    (events.Void,),
    (events.Penalty,),
)
_STAGE = {kind: stage for stage, kinds in enumerate(_IN_ORDER) for kind in kinds}


def ending(lines: Lines) -> Result | Scores | None:
    return next((event for event, _ in lines if isinstance(event, Result | Scores)), None)


def winner(lines: Lines) -> Player | None:
    for event, _comment in lines:
        match event:
            case Scores(players, amounts):
                return players[amounts.index(max(amounts))]
            case Result((player, *_), _) | events.Claims(player):
                return player
    return None


def seats_in(lines: Lines) -> Players | None:
    heads = (event for event, _ in reversed(before_play(lines)))
    return next((event.players for event in heads if isinstance(event, events.Seats)), None)


def added(lines: Lines, event: Event, *, before: int | None = None) -> Lines:
    """By itself, it goes where it would have been recorded."""
    if isinstance(event, Result | Scores | events.Claims):
        lines = _without_ending(lines, for_a_result=isinstance(event, Result))
    if before is None:
        stage = _STAGE[type(event)]
        earlier = (
            n for n, line in enumerate(lines, 1) if _STAGE.get(type(line.event), 99) <= stage
        )
        before = max(earlier, default=len(before_play(lines)))
    return _frozen_last([*lines[:before], Line(event), *lines[before:]], event)


def gone_out(lines: Lines, player: Player) -> Lines:
    """With their last play, whatever cards the record leaves them."""
    own = (
        n for n, (e, _) in enumerate(lines, 1) if isinstance(e, events.Play) and e.player == player
    )
    return added(lines, events.Out(player), before=max(own, default=None))


def changed(lines: Lines, at: int, event: Event) -> Lines:
    return _frozen_last([*lines[:at], lines[at]._replace(event=event), *lines[at + 1 :]], event)


def removed(lines: Lines, at: int) -> Lines:
    return [*lines[:at], *lines[at + 1 :]]


def without_plays_from(lines: Lines, at: int) -> Lines:
    moves = events.Play | events.Pass | events.Out
    return [*lines[:at], *(line for line in lines[at:] if not isinstance(line.event, moves))]


def places_exchanged(lines: Lines, one: Player, other: Player) -> Lines:
    """Each takes the other's place, with its cards left or its amount."""
    if (end := ending(lines)) is None:
        return lines
    swap = {one: other, other: one}
    return _ending_as(lines, events.renamed(end, lambda player: swap.get(player, player)))


def paid_to_the_winner(lines: Lines, extras: Extras, *, instead_of: Player) -> Lines:
    names = {extra.name for extra in extras if extra.way == TO_WINNER}
    payee = winner(lines) or instead_of
    return [
        line._replace(event=replace(paid, other=payee))
        if isinstance(paid := line.event, events.Pays)
        and paid.reason in names
        and paid.other == instead_of
        else line
        for line in lines
    ]


def with_cards_left(lines: Lines, player: Player, count: int) -> Lines:
    """The counts rank the players."""
    if not isinstance(end := ending(lines), Result):
        return lines
    left = dict(zip(end.players, end.cards_left, strict=True)) | {player: count}
    winner, *others = end.players
    order = (winner, *sorted(others, key=lambda each: left[each] or 0))
    return _ending_as(lines, Result(order, tuple(left[each] for each in order)))


def with_amounts(lines: Lines, amounts: Mapping[Player, Decimal]) -> Lines:
    """Among equals, the first named wins, so they stay in the order that they had."""
    end = ending(lines)
    known = [player for player in (end.players if end else ()) if player in amounts]
    order = sorted(dict.fromkeys([*known, *amounts]), key=lambda player: -amounts[player])
    scores = Scores(tuple(order), tuple(amounts[player] for player in order))
    return _ending_as(lines, scores) if isinstance(end, Scores) else added(lines, scores)


def likely_result(lines: Lines, seats: Players, rules: Rules, winner: Player) -> Result:
    """The others rank by the cards that the plays leave them, and then as they did before."""
    left = dict.fromkeys(seats, rules.hand_size(len(seats)))
    last_play = dict.fromkeys(seats, 0)
    for at, (event, _comment) in enumerate(lines):
        if isinstance(event, events.Play) and event.player in left:
            left[event.player] -= len(event.cards)
            last_play[event.player] = at
        elif isinstance(event, events.Out) and event.player in left:
            left[event.player], last_play[event.player] = 0, at
    end = ending(lines)
    others = [p for p in dict.fromkeys([*(end.players if end else ()), *seats]) if p in left]
    others.remove(winner)
    others.sort(key=lambda player: (left[player], last_play[player]))
    counted = rules.ending == "first_out"
    return Result(
        (winner, *others), (None, *(max(left[p], 1) if counted else None for p in others))
    )


def reseated(lines: Lines, seats: Players) -> Lines:
    """Whoever is new to the game comes last in it, until they are given their place."""
    head = before_play(lines)
    kept = [line for line in head if not isinstance(line.event, events.Seats)]
    lines = [*kept, Line(events.Seats(seats)), *lines[len(head) :]]
    if (end := ending(lines)) is None:
        return lines
    order = (*(p for p in end.players if p in seats), *(p for p in seats if p not in end.players))
    if isinstance(end, Scores):
        amounts = dict(zip(end.players, end.amounts, strict=True))
        return _ending_as(lines, Scores(order, tuple(amounts.get(p, Decimal(0)) for p in order)))
    left = dict(zip(end.players, end.cards_left, strict=True))
    counts = (left.get(player, end.cards_left[-1]) for player in order[1:])
    return _ending_as(lines, Result(order, (None, *counts)))


def _ending_as(lines: Lines, new: Event) -> Lines:
    old = ending(lines)
    return [line._replace(event=new) if line.event is old else line for line in lines]


def _without_ending(lines: Lines, *, for_a_result: bool) -> Lines:
    """Only a result has chops, leftovers and frozen players noted beside it."""
    going: Sequence[type] = (Result, Scores, events.Claims)
    if not for_a_result:
        going = (*going, events.Chops, events.Stuck, events.Frozen)
    return [line for line in lines if type(line.event) not in going]


def _frozen_last(lines: Lines, event: Event) -> Lines:
    end = ending(lines)
    if not (isinstance(event, events.Frozen) and isinstance(end, Result)) or any(end.cards_left):
        return lines
    order = tuple(sorted(end.players, key=event.players.__contains__))
    return _ending_as(lines, replace(end, players=order))
