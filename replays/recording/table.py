"""Setting a table: its seats, rules, stake and rotation, at the start and between games."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from engine.events import Deals, Line, NewGame, Seats, Tag
from engine.notation.lines import make_seats, make_tag
from engine.notation.names import tidy_name
from replays.amounts import stake_in_notation
from replays.errors import Declined, in_words
from replays.language import gettext as _
from replays.recording.dealer import before_the_deal
from replays.recording.queue import change_queue
from replays.recording.scorekeeper import Scorekeeper
from replays.recording.writing import LogWriter, check_open
from replays.rotation.next_game import Choice, NextTable, next_table
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet

CLOCKWISE, ANTICLOCKWISE = "clockwise", "anticlockwise"


class Setting(NamedTuple):
    seats: Seats
    rules: Tag
    stake: Tag


def read_setting(players: Sequence[str], rules: str, stake: str, currency: str) -> Setting:
    """From what was typed. `players` are in order of play."""
    with in_words():
        seats = make_seats(tuple(map(tidy_name, players)))
        return Setting(
            seats, make_tag("Rules", rules), Tag("Stake", stake_in_notation(stake, currency))
        )


def going(direction: str | None, names: Sequence[str]) -> list[str]:
    """From clockwise to the order of play, or back."""
    return [*names[:1], *names[:0:-1]] if direction == ANTICLOCKWISE else list(names)


def unnamed_title() -> str:
    return _("Club night")


def open_table(
    writer: LogWriter,
    setting: Setting,
    *,
    name: str,
    day: date,
    direction: str,
    rotation: Choice | None,
    draw_dealer: bool,
) -> None:
    """Opens game 1 of an empty log."""
    tags = [Tag("Event", name), Tag("Date", day.isoformat())] if name else []
    tags += [setting.rules, setting.stake]
    if direction != CLOCKWISE:
        tags.append(Tag("Direction", direction))
    for line in (*map(Line, tags), Line(NewGame(1)), Line(setting.seats)):
        writer.write(line)
    if rotation:
        writer.choose_rotation(rotation)
    if draw_dealer:
        writer.end_batch()
        writer.write(Line(Deals(secrets.choice(setting.seats.players))))


def change_table(
    keeper: Scorekeeper,
    *,
    players: Sequence[str],
    rules: str,
    stake: str,
    rotation: Choice | None = None,
) -> None:
    """Sets the seats, rules and stake from the next game on, and the rotation if one is given.

    A game of which only the dealer is known has not begun, and so is the next game.
    """
    seats, *tags = read_setting(players, rules, stake, keeper.currency)
    with locked_table(keeper) as now:
        log, before, roster = keeper.log, keeper.log.seq, LogRoster(keeper.log)
        same = tags[0].value == str(now.rules), Decimal(tags[1].value) == now.stake
        lines = [Line(tag) for tag, is_same in zip(tags, same, strict=True) if not is_same]
        choice = rotation or now.rotation
        # Seats and a rotation that are as they were leave its count of games running.
        restarts = seats.players != now.players or not now.rotation.is_kept_by(choice)
        only_joins = choice.waiting[: len(now.rotation.waiting)] == now.rotation.waiting
        keeper.check_may_change(rules=bool(lines), seats=restarts or not only_joins)
        seated = tuple(map(roster.name, Sheet.of(log.last_game()).table.setup.seats))
        if restarts and seats.players != seated:
            _check_not_under_way(now)
            lines.append(Line(seats))
        with (
            before_the_deal(log, keeper.author) if lines else nullcontext(),
            keeper.writing() as writer,
        ):
            for line in lines:
                writer.write(line)
            if restarts and rotation:
                writer.choose_rotation(rotation)
            writer.sheet.table.setup.rules.check_table(len(players))
        if not restarts and choice.waiting != now.rotation.waiting:
            change_queue(log=log, waiting=choice.waiting, author=keeper.author)
            keeper.changed_queue()
        keeper.changed_table(wrote=log.seq > before, names_before=len(roster.names))


@contextmanager
def locked_table(keeper: Scorekeeper) -> Iterator[NextTable]:
    """The next game's table, which nobody else can change until the block ends."""
    with keeper.locked():
        check_open(keeper.log)
        yield next_table(keeper.log)


def _check_not_under_way(now: NextTable) -> None:
    if now.under_way:
        message = _("Game %(number)d is being played. Seats can change once it is over.")
        raise Declined("game_unfinished", message % {"number": now.number - 1})
