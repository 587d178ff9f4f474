"""Points taken off a player's score."""

from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.messages.wording import plain
from engine.notation.text import clean
from replays.amounts import read_amount
from replays.errors import Declined, in_words
from tournaments.common.versions import refresh_players
from tournaments.models import Entry, Penalty, published
from tournaments.rounds.changing import changing
from tournaments.standings.awards import award_again


def penalise(*, entry: Entry, points: str | Decimal, reason: str, author: str) -> Penalty:
    """It counts with the player's latest round, or with round 1 if they have had none."""
    with in_words(), changing(entry.tournament, author, even_if_finished=True) as log:
        points, reason = read_amount(points), clean(reason)[:300]
        if not points or not reason:
            raise Declined("invalid", _("A penalty needs a number of points and a reason."))
        seats = entry.seats.filter(published("round__")).order_by("round__number")
        number = seats.values_list("round__number", flat=True).last() or 1
        phrase = gettext_noop("Penalised {player} by {points} at {event}: “{reason}”")
        log(phrase, player=entry.player, points=plain(points), reason=reason)
        penalty = entry.penalties.create(round_number=number, points=points, reason=reason)
        award_again(entry.tournament)
        refresh_players(pk=entry.player_id)
        return penalty


def lift_penalty(*, penalty: Penalty, author: str) -> None:
    with changing(penalty.entry.tournament, author, even_if_finished=True) as log:
        penalty.lifted = True
        if Penalty.objects.filter(pk=penalty.pk, lifted=False).update(lifted=True):
            award_again(penalty.entry.tournament)
            refresh_players(pk=penalty.entry.player_id)
            log(
                gettext_noop("Lifted a penalty on {player} at {event}."),
                player=penalty.entry.player,
            )
