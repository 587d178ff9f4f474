"""A session's score sheet, kept under its revision. Its page and the recorder both show it."""

from threading import Lock

from cachetools import LRUCache, cached
from django.utils.translation import get_language
from markupsafe import Markup

from replays.reading.games import last_game
from replays.records import StoredGame
from replays.screens.sheet import draw_sheet
from replays.store.roster import LogRoster
from tournaments.accounts.access import Visit
from tournaments.sessions.home import home_of

_KEPT_CHARACTERS = 3_000_000


def _key(visit: Visit, page: int = 1, *_known: object, **_named: object) -> tuple[object, ...]:
    session = visit.session
    # An import leaves the revision at 0.
    return session.pk, session.revision or session.log.head, visit.may_mend, page, get_language()


@cached(LRUCache(_KEPT_CHARACTERS, getsizeof=len), key=_key, lock=Lock())
def sheet_html(
    visit: Visit, page: int = 1, last: StoredGame | None = None, roster: LogRoster | None = None
) -> Markup:
    """Page 1 has the latest games. Giving the log's last game and its roster saves two queries."""
    log, home = visit.session.log, home_of(visit.session)
    last, roster = last or last_game(log), roster or LogRoster(log)
    return draw_sheet(last, roster, home, may_mend=visit.may_mend, page=page)
