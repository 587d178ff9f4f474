"""A log's rotation applied to its games: the seats for the game to record, and who waits.

A change that is due is written only when its game starts. Until then it follows an undo, a void
or a correction of the game before, and no line has to be taken back.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from engine.events import Player, Players
from engine.messages.wording import Wording
from engine.rules.rule_set import Rules
from replays.language import gettext as _
from replays.language import gettext_lazy, ngettext
from replays.records import StoredGame, StoredLog
from replays.rotation.styles import Rotation, Style
from replays.store.open_games import watching
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet

STYLE_NAMES = {
    Style.FIXED: gettext_lazy("Fixed seats"),
    Style.ORDERS: gettext_lazy("A new order of play"),
    Style.LOSER_LEAVES: gettext_lazy("The loser leaves"),
    Style.QUEUE: gettext_lazy("A fair queue"),
}


class NextSeats(NamedTuple):
    seats: Players
    waiting: Players = ()


class Choice(NamedTuple):
    """A rotation as an organiser asks for it."""

    style: Style = Style.FIXED
    every: int = 1
    waiting: tuple[str, ...] = ()
    """Names, first in line first."""

    def is_kept_by(self, other: "Choice") -> bool:
        """Whether `other` differs at most in who stands in the queue."""
        counts = self.style in (Style.ORDERS, Style.QUEUE)
        same = other.style is self.style and (other.every == self.every or not counts)
        return same and (self.style.has_queue or not other.waiting)


class NextTable(NamedTuple):
    """What the next game to begin would be played with."""

    players: tuple[str, ...]
    rules: Rules
    stake: Decimal
    rotation: Choice
    number: int
    under_way: bool
    """Whether the game before it is still being played."""


def next_table(log: StoredLog) -> NextTable:
    wording = LogRoster(log).wording
    with as_the_table_sees(log.last_game()) as (sheet, seated):
        setup, begun = sheet.table.setup, sheet.over or sheet.under_way
        return NextTable(
            tuple(map(wording.name, seated.seats)),
            setup.rules,
            setup.stake,
            choice_of(log, seated, wording),
            sheet.number + begun,
            sheet.under_way,
        )


def seats_for_next_game(log: StoredLog, sheet: Sheet) -> NextSeats:
    """`sheet` is the log's last game."""
    setup = sheet.table.setup
    if not log.rotation:
        return NextSeats(setup.seats)
    loser = setup.previous.order[-1] if sheet.over and setup.previous else None
    return _rotated(log.rotation, setup.seats, tuple(log.seats_played().items()), loser)


@lru_cache(maxsize=16)
def _rotated(
    line: str, seats: Players, games: tuple[tuple[int, Players], ...], loser: Player | None
) -> NextSeats:
    """It goes through every game, and one tap asks several times."""
    rotation, played = Rotation.parse(line), dict(games)
    if loser:
        seats = rotation.next_seats(seats, played, loser)
    return NextSeats(seats, rotation.waiting(seats, played))


@contextmanager
def as_the_table_sees(last: StoredGame) -> Iterator[tuple[Sheet, NextSeats]]:
    """The log's last game, face down, with the next one seated as the rotation says."""
    with watching(last) as sheet:
        seated = seats_for_next_game(last.log, sheet)
        sheet.next_seats = seated.seats
        yield sheet, seated


def choice_of(log: StoredLog, seated: NextSeats, wording: Wording) -> Choice:
    rotation = Rotation.parse(log.rotation)
    return Choice(rotation.style, rotation.every, tuple(map(wording.name, seated.waiting)))


def describe(rotation: Rotation) -> str:
    every = rotation.every
    if rotation.style is Style.ORDERS and every > 1:
        words = ngettext("A new order every %(n)d game", "A new order every %(n)d games", every)
    elif rotation.style is Style.QUEUE and every > 1:
        words = ngettext("A fair queue, every %(n)d game", "A fair queue, every %(n)d games", every)
    else:
        return str(STYLE_NAMES[rotation.style])
    return words % {"n": every}


def news_of(line: str, wording: Wording) -> str:
    """What a rotation's event did."""
    rotation = Rotation.parse(line)
    if not rotation.changes:
        return describe(rotation)
    player, joins, _game = rotation.changes[-1]
    words = _("%(player)s joins the queue.") if joins else _("%(player)s leaves the queue.")
    return words % {"player": wording.name(player)}


def moves(before: Players, after: Players, wording: Wording) -> Iterator[str]:
    """Who has to get up, in sentences."""
    changed = [(new, old) for new, old in zip(after, before, strict=True) if new != old]
    for new, old in changed:
        names = {"player": wording.name(new), "other": wording.name(old)}
        if old not in after:
            yield _("%(other)s leaves, and %(player)s takes that seat.") % names
        elif (old, new) not in changed:
            yield _("%(player)s moves to where %(other)s sat.") % names
        elif before.index(old) < before.index(new):
            yield _("%(other)s and %(player)s change places.") % names
