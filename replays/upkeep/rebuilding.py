"""Working a log of the site's out again, from its events alone."""

from collections.abc import Iterator
from itertools import islice

from django.db import transaction

from replays.models import Log
from replays.records import Kind
from replays.store.derived import rotation_of, standing_lines, store_games
from replays.store.merged import as_merged
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet, stored_lines


def replay(log: Log) -> Iterator[Sheet]:
    rows = log.events.order_by("seq").values_list("game", "kind", "line", "batch").iterator()
    events = ((n, kind, as_merged(log.merged, kind, line), batch) for n, kind, line, batch in rows)
    sheet = None
    for lines in standing_lines(events).values():
        sheet = sheet.following() if sheet else Sheet()
        yield sheet.fill(stored_lines("\n".join(line.text for line in lines)))


@transaction.atomic
def rebuild(log: Log) -> None:
    """Throws away what was derived from the log, and works it out again."""
    log = Log.objects.select_for_update().get(pk=log.pk)
    roster, sheets = LogRoster(log), replay(log)
    log.games.all().delete()
    while chunk := list(islice(sheets, 200)):
        store_games(log, chunk, roster)
    log.closed, log.rotation = is_closed(log), rotation_of(log)
    log.save(update_fields=["closed", "rotation"])


def is_closed(log: Log) -> bool:
    marks = log.events.filter(kind__in=[Kind.CLOSE, Kind.REOPEN]).order_by("seq")
    return marks.values_list("kind", flat=True).last() == Kind.CLOSE
