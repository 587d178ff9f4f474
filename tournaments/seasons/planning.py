"""Setting a season up, and choosing what counts in it."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.common.actions import log_action
from tournaments.models import Season, Session, Tournament


@transaction.atomic
def plan_season(
    *,
    name: str,
    first_day: date,
    last_day: date,
    author: str,
    best: int | None = None,
    season: Season | None = None,
) -> Season:
    """Changes `season`, or starts a new one."""
    if last_day < first_day:
        raise Declined("bad_dates", _("The last day comes before the first."))
    if best is not None and best < 1:
        raise Declined("bad_best", _("At least one result must count."))
    phrase = (
        gettext_noop("Changed the season {season}.")
        if season
        else gettext_noop("Started the season {season}.")
    )
    season = season or Season()
    season.name, season.first_day, season.last_day, season.best = name, first_day, last_day, best
    season.save()
    log_action(author, phrase, path=season.get_absolute_url(), season=season)
    return season


@transaction.atomic
def count_event(*, season: Season, event: Tournament | Session, counts: bool, author: str) -> None:
    """Leaves a tournament or a club night out of the season, or counts it again."""
    season = Season.objects.select_for_update().get(pk=season.pk)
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
def delete_season(*, season: Season, author: str) -> None:
    """No game or result goes with it."""
    log_action(author, gettext_noop("Deleted the season {season}."), season=season)
    season.delete()
