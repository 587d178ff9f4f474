"""Writes lines in their one tidy form."""

from collections.abc import Callable, Iterable
from typing import assert_never

from engine import events
from engine.cards import codes
from engine.events import Event, Line, Player
from engine.notation.limits import MAX_LINE
from engine.notation.names import write_name
from engine.notation.stakes import write_amount, write_stake
from engine.notation.text import quote


def write(lines: Iterable[Line], name: Callable[[Player], str] = str) -> str:
    """A whole file, with a blank line between games."""
    rows, in_a_game = [], False
    for line in lines:
        if in_a_game and isinstance(line.event, events.NewGame):
            rows.append("\n")
        in_a_game |= not isinstance(line.event, events.Tag | events.Seats | None)
        rows.append(write_line(line, name) + "\n")
    return "".join(rows)


def write_line(line: Line, name: Callable[[Player], str] = str) -> str:
    code = _event(line.event, lambda player: write_name(name(player))) if line.event else ""
    if line.comment is None:
        return code
    text = f"{code}  # {line.comment}".strip()
    # The tidy spacing must not push a line that was read over the limit.
    return text if len(text) <= MAX_LINE else f"{code}#{line.comment}"


def _event(event: Event, name: Callable[[Player], str]) -> str:
    match event:
        case events.Tag(tag, value):
            return f"[{tag} {quote(value)}]"
        case events.NewGame(number):
            return "Game" if number is None else f"Game {number}"
        case events.Seats(players):
            return "Seats " + ", ".join(map(name, players))
        case events.Result(players, cards_left):
            counts = ("" if count is None else f" ({count})" for count in cards_left)
            return "Result " + ", ".join(name(p) + n for p, n in zip(players, counts, strict=True))
        case events.Scores(players, amounts):
            scored = zip(players, amounts, strict=True)
            return "Scores " + ", ".join(f"{name(p)} {write_amount(n)}" for p, n in scored)
        case events.Frozen(players):
            return "Frozen " + ", ".join(map(name, players))
        case events.Void(reason):
            return f"Void {quote(reason)}"
        case events.AsPlayed(reason):
            return f"As played {quote(reason)}"
        case events.PlayedAfter():
            return _played_after(event, name)
        case events.Pass(player, ruling):
            return f"{name(player)}: pass{_ruling(ruling)}"
        case events.Play(player, cards, mark, ruling):
            return f"{name(player)}: {mark + ' ' if mark else ''}{codes(cards)}{_ruling(ruling)}"
        case events.Deals(player):
            return f"{name(player)}: deals"
        case events.Holds(player, cards):
            return f"{name(player)}: holds {codes(cards)}"
        case events.Gives(player, cards, other):
            return f"{name(player)}: gives {codes(cards)} to {name(other)}"
        case events.Trades(player, cards, taken, other):
            return f"{name(player)}: trades {codes(cards)} for {codes(taken)} with {name(other)}"
        case events.Claims(player, cards):
            return f"{name(player)}: " + (f"claims {codes(cards)}" if cards else "wins instantly")
        case events.Out(player):
            return f"{name(player)}: out"
        case events.Left(player, cards):
            return f"{name(player)}: left {codes(cards)}"
        case events.Chops(player, other, held, ruling):
            return f"{name(player)}: chops {name(other)} for {', '.join(held)}{_ruling(ruling)}"
        case events.Stuck(player, held, ruling):
            return f"{name(player)}: stuck with {', '.join(held)}{_ruling(ruling)}"
        case events.Pays(player, other, stakes, reason):
            return f"{name(player)}: pays {name(other)} {write_stake(stakes)} {quote(reason)}"
        case events.Penalty(player, stakes, reason):
            return f"{name(player)}: penalty {stakes} {quote(reason)}"
        case _:
            assert_never(event)


def _played_after(known: events.PlayedAfter, name: Callable[[Player], str]) -> str:
    names = ["(absent)" if player == events.ABSENT else name(player) for player in known.players]
    if known.instant_win:
        names[0] += " (instant win)"
    under = f" under {quote(known.rules)}" if known.rules else ""
    return f"As played{under} after {', '.join(names) or 'no game'}"


def _ruling(reason: str | None) -> str:
    return "" if reason is None else f" stands {quote(reason)}"
