"""Iterating over every session of the club, with progress for a job."""

from collections.abc import Callable, Iterator

from tournaments.models import Session


def each_session(progress: Callable[[float], None] = lambda done: None) -> Iterator[Session]:
    """Each is read when its turn comes: with a cursor left open, SQLite would refuse a write."""
    numbers = list(Session.objects.order_by("pk").values_list("pk", flat=True))
    for done, number in enumerate(numbers):
        progress(done / len(numbers))
        yield from Session.objects.select_related("log").filter(pk=number)
