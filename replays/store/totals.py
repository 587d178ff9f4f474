"""What each player has won in a log so far, and the limit on it."""

from collections.abc import Collection, Mapping
from decimal import Decimal

from django.utils.formats import number_format

from engine.events import Player
from replays.errors import Declined
from replays.fields import MAX_SUM, AmountSum
from replays.language import gettext as _
from replays.models import Game, Score
from replays.store.roster import LogRoster
from replays.store.snapshots import load_carry


def totals_after(game: Game, players: Collection[Player] | None = None) -> dict[Player, Decimal]:
    """From its row, or else added up: everybody's, or at least those of `players`."""
    if (carried := load_carry(game.end).totals) is not None:
        return carried
    scores = Score.objects.filter(participant__log=game.log_id, game__number__lte=game.number)
    if players is not None:
        scores = scores.filter(participant__label__in=players)
    return dict(scores.values_list("participant__label").annotate(AmountSum("payout")))


def check_change(changes: Mapping[Player, Decimal], number: int, roster: LogRoster) -> None:
    """For a log whose rows carry no totals, before game `number` changes them by that much."""
    if moved := {roster.ids[player]: player for player, change in changes.items() if change}:
        scores = Score.objects.filter(participant__in=moved).values_list("participant")
        sums = dict(scores.annotate(AmountSum("payout")))
        for pk, player in moved.items():
            before = sums.get(pk, Decimal(0))
            check_total(before + changes[player], [before], number, roster.name(player))


def check_total(total: Decimal, earlier: Collection[Decimal], number: int, name: str) -> None:
    """A total that is past the limit already may stay or shrink, so that it can be put right."""
    if abs(total) > MAX_SUM and all(abs(total) > abs(each) for each in earlier):
        message = _(
            "Game %(game)d would take what %(player)s has won or lost here past %(limit)s."
            " Check the stake and any penalties."
        )
        limit = number_format(MAX_SUM, force_grouping=True)
        raise Declined("too_large", message % {"game": number, "player": name, "limit": limit})
