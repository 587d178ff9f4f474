"""What each player has won in a log so far, and the limit on it."""

from collections.abc import Collection, Mapping
from decimal import Decimal

from engine.events import Player
from replays.errors import Declined
from replays.formats import format_amount
from replays.language import gettext as _
from replays.records import MAX_SUM, StoredGame, StoredLog
from replays.store.roster import LogRoster
from replays.store.snapshots import load_carry


def totals_after(
    game: StoredGame, players: Collection[Player] | None = None
) -> dict[Player, Decimal]:
    """From its row, or else added up: everybody's, or at least those of `players`."""
    if (carried := load_carry(game.end).totals) is not None:
        return carried
    return game.log.totals(until=game.number, players=players)


def check_change(
    log: StoredLog, changes: Mapping[Player, Decimal], number: int, roster: LogRoster
) -> None:
    """For a log whose rows carry no totals, before game `number` changes them by that much."""
    if moved := [player for player, change in changes.items() if change]:
        sums = log.totals(players=moved)
        for player in moved:
            before = sums.get(player, Decimal(0))
            check_total(before + changes[player], [before], number, roster.name(player))


def check_total(total: Decimal, earlier: Collection[Decimal], number: int, name: str) -> None:
    """A total that is past the limit already may stay or shrink, so that it can be put right."""
    if abs(total) > MAX_SUM and all(abs(total) > abs(each) for each in earlier):
        message = _(
            "Game %(game)d would take what %(player)s has won or lost here past %(limit)s."
            " Check the stake and any penalties."
        )
        limit = format_amount(MAX_SUM)
        raise Declined("too_large", message % {"game": number, "player": name, "limit": limit})
