"""Moving players between games: to a seat, to the queue, or home."""

from collections.abc import Sequence

from engine.notation.names import tidy_name
from engine.notation.stakes import write_stake
from replays.errors import Declined, in_words
from replays.language import gettext as _
from replays.recording.scorekeeper import Scorekeeper
from replays.recording.table import change_table, locked_table
from replays.records import StoredLog
from replays.rotation.moving import Company, Place, moved
from replays.rotation.next_game import Choice, NextTable
from replays.rotation.styles import Style
from replays.store.roster import LogRoster


def move_player(
    keeper: Scorekeeper, *, player: str, to: Place, seen: Sequence[str], other: str = ""
) -> None:
    """`seen` is the seats that the sender saw. At fixed seats, a queue makes the loser leave."""
    with locked_table(keeper) as now:
        if tuple(seen) != now.players:
            message = _("The seats have changed meanwhile. Look at them, and try again.")
            raise Declined("seats_changed", message)
        player, rotation = _known_as(keeper.log, player), now.rotation
        _check_move(now, player, to, other)
        before = Company(now.players, rotation.waiting)
        after = moved(before, player, to, other, has_queue=rotation.style.has_queue)
        if after.waiting and not rotation.style.has_queue:
            rotation = rotation._replace(style=Style.LOSER_LEAVES)
        _seat(keeper, now, after.seats, rotation._replace(waiting=after.waiting))


def seat_instead(keeper: Scorekeeper, players: Sequence[str]) -> None:
    """Overrules the queue. Whoever was to have had a seat goes to the back."""
    with locked_table(keeper) as now:
        waiting = tuple(p for p in (*now.rotation.waiting, *now.players) if p not in players)
        _seat(keeper, now, players, now.rotation._replace(waiting=waiting))


def _seat(keeper: Scorekeeper, now: NextTable, players: Sequence[str], rotation: Choice) -> None:
    rules, stake = str(now.rules), write_stake(now.stake)
    change_table(keeper, players=players, rules=rules, stake=stake, rotation=rotation)


def _known_as(log: StoredLog, typed: str) -> str:
    """Whoever has been at this table keeps their name, however it is typed."""
    with in_words():
        typed = tidy_name(typed)
    roster = LogRoster(log)
    return roster.name(player) if (player := roster.known(typed)) else typed


def _check_move(now: NextTable, player: str, to: Place, other: str) -> None:
    seated, waits = player in now.players, player in now.rotation.waiting
    if to is Place.SEAT and other not in now.players:
        message = _("Choose whose seat %(player)s takes.")
    elif seated and (to is Place.NEW_SEAT or (to is Place.SEAT and other == player)):
        message = _("%(player)s has a seat already.")
    elif waits and to is Place.QUEUE:
        message = _("%(player)s is waiting already.")
    elif to is Place.HOME and not (seated or waits):
        message = _("%(player)s is neither seated nor waiting.")
    else:
        return
    raise Declined("invalid_move", message % {"player": player})
