"""When the worker may review: in time that recording and the other jobs have no use for."""

from datetime import timedelta
from typing import Final

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from replays.models import Event
from tournaments.jobs.running import current_job, queue_job
from tournaments.models import Job, Review, Table

KIND: Final = "review"
LULL = timedelta(seconds=20)
"""With nothing recorded for this long, even games that nobody is waiting for are reviewed."""
MOST_TABLES = 50
"""With more in play, the machine is the hall's, and nothing is reviewed."""
_IN_PLAY_FOR: Final = timedelta(minutes=2)
_ROUND_LASTS: Final = timedelta(hours=3)
_LATEST_EVENTS: Final = 500
_REST_AFTER_FAILURE: Final = timedelta(minutes=10)


def least_wanted() -> Review.Wanted | None:
    """How much a review must be wanted to be made now. None while a hall is playing."""
    now = timezone.now()
    latest = list(Event.objects.order_by("-pk").values_list("log", "at")[:_LATEST_EVENTS])
    recording = {log for log, at in latest if at > now - _IN_PLAY_FOR}
    if len(recording) > MOST_TABLES or _is_large_round_on():
        return None
    is_still = all(at <= now - LULL for _log, at in latest)
    return Review.Wanted.UNASKED if is_still else Review.Wanted.BY_ITSELF


def due() -> QuerySet[Review]:
    """Those that may be made now, in the order to make them."""
    others = Job.objects.filter(state=Job.State.WAITING).exclude(kind=KIND)
    if others.exists() or (least := least_wanted()) is None:
        return Review.objects.none()
    return latest_first(Review.objects.filter(wanted__gte=least))


def latest_first(reviews: QuerySet[Review]) -> QuerySet[Review]:
    return reviews.order_by("-wanted", "-log__session__date", "-log", "-number")


def start_if_due() -> None:
    """One job makes them all, until it has to give way."""
    if due().exists() and not current_job(KIND, _REST_AFTER_FAILURE):
        queue_job(kind=KIND, title=_("Reviews"), author="")


def _is_large_round_on() -> bool:
    """Its players follow their phones even while nobody taps, and between the rounds."""
    return Table.objects.filter(
        number__gt=MOST_TABLES,
        round__published_at__gt=timezone.now() - _ROUND_LASTS,
        round__tournament__finished=False,
    ).exists()
