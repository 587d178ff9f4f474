"""Setting a season up, and choosing what counts in it."""

from contextlib import suppress
from datetime import date
from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.messages.wording import plain
from replays.amounts import read_amount
from replays.errors import Declined
from tournaments.common.actions import log_action
from tournaments.common.versions import new_revision
from tournaments.models import Season, Session, Tournament
from tournaments.seasons.points import USUAL_WEIGHT

USUAL_MINIMUM = 5
"""The games that the form proposes for a new season's club nights."""
_LIGHTEST, _HEAVIEST, _STEP = Decimal("0.1"), Decimal(10), Decimal("0.01")


@transaction.atomic
def plan_season(
    *,
    name: str,
    first_day: date,
    last_day: date,
    author: str,
    best: int | None = None,
    minimum_games: int | None = None,
    shared: bool | None = None,
    season: Season | None = None,
) -> Season:
    """Changes `season`, or starts a new one. `minimum_games` and `shared` stay unless given."""
    if last_day < first_day:
        raise Declined("bad_dates", _("The last day comes before the first."))
    if best is not None and best < 1:
        raise Declined("bad_best", _("At least one result must count."))
    if minimum_games is not None and minimum_games < 1:
        raise Declined("bad_minimum", _("A club night needs at least one game to count."))
    phrase = (
        gettext_noop("Changed the season {season}.")
        if season
        else gettext_noop("Started the season {season}.")
    )
    season = _changing(season) if season else Season()
    season.name, season.first_day, season.last_day, season.best = name, first_day, last_day, best
    season.minimum_games = minimum_games or season.minimum_games
    season.save()
    log_action(author, phrase, path=season.get_absolute_url(), season=season)
    if shared is not None:
        share_season(season=season, shared=shared, author=author)
    return season


@transaction.atomic
def share_season(*, season: Season, shared: bool, author: str) -> None:
    season.shared = shared
    if Season.objects.filter(pk=season.pk).exclude(shared=shared).update(shared=shared):
        words = (
            gettext_noop("Made the season {season} private."),
            gettext_noop("Shared the season {season}."),
        )
        log_action(author, words[shared], path=season.get_absolute_url(), season=season)


@transaction.atomic
def count_event(*, season: Season, event: Tournament | Session, counts: bool, author: str) -> None:
    """Leaves a tournament or a club night out of the season, or counts it again."""
    _changing(season)
    is_night = isinstance(event, Session)
    left_out = season.nights_left_out if is_night else season.tournaments_left_out
    if left_out.filter(pk=event.pk).exists() != counts:
        return
    if counts:
        left_out.remove(event.pk)
        phrase = gettext_noop("Counted {event} in the season {season} again.")
    else:
        left_out.add(event.pk)
        phrase = gettext_noop("Left {event} out of the season {season}.")
    log_action(author, phrase, path=season.get_absolute_url(), event=event, season=season)


@transaction.atomic
def weigh_event(
    *, season: Season, event: Tournament | Session, weight: str | Decimal | int, author: str
) -> None:
    """Its points are multiplied by `weight`, in this season alone."""
    weight = _read_weight(weight)
    which = {"session" if isinstance(event, Session) else "tournament": event}
    stored = _changing(season).weights.filter(**which)
    if weight == (stored.values_list("weight", flat=True).first() or USUAL_WEIGHT):
        return
    stored.delete()
    if weight != USUAL_WEIGHT:
        season.weights.create(weight=weight, **which)
    phrase = gettext_noop("Gave {event} a weight of {weight} in the season {season}.")
    facts = {"event": event, "weight": plain(weight), "season": season}
    log_action(author, phrase, path=season.get_absolute_url(), **facts)


@transaction.atomic
def delete_season(*, season: Season, author: str) -> None:
    """No game or result goes with it."""
    log_action(author, gettext_noop("Deleted the season {season}."), season=season)
    season.delete()


def _changing(season: Season) -> Season:
    """Locks it until the transaction ends, and reloads it with a new revision."""
    if not Season.objects.filter(pk=season.pk).update(revision=new_revision()):
        raise Declined("gone", _("The season has been deleted."))
    season.refresh_from_db()
    return season


def _read_weight(typed: str | Decimal | int) -> Decimal:
    with suppress(Declined):
        weight = read_amount(typed)
        if _LIGHTEST <= weight <= _HEAVIEST and not weight % _STEP:
            return weight
    raise Declined("bad_weight", _("A weight is a number from 0.1 to 10, with up to two decimals."))
