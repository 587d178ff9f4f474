"""The version of what a live page shows. The page asks again with it, and gets only news.

A version has a part for each subject that the page follows, such as `s12:40-981` for session 12.
Revisions are drawn at random and not counted, so that one which was rolled back never recurs.
"""

import re
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from string import Formatter
from typing import Any

from django.db.models import F, Func, Max, QuerySet, Sum, TextField, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import Concat
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from replays.prepared import Argument, prepared
from tournaments.models import Player, Session, Tournament

FOLLOWED = "tienlen.version"
"""Where a request's `META` has the version of its answer."""
AUDIENCE_HEADER = "Tienlen-Audience"
AUDIENCE_SECONDS = 300
"""How long a private tournament's pages are sent before a spectator's right is checked again."""

_PART = re.compile(r"[a-z][0-9]{1,15}:[0-9-]{1,80}")
_MOST_PARTS = 12
_SESSION, _RESULTS, _PLAYER = "s{pk}:{log__seq}-{revision}", "r{pk}:{revision}", "p{pk}:{revision}"


def new_revision() -> int:
    return secrets.randbelow(2**31)


def refresh_sessions(**which: object) -> None:
    Session.objects.filter(**which).update(revision=new_revision())


def refresh_players(**which: object) -> None:
    Player.objects.filter(**which).update(revision=new_revision())


def refresh_tournaments(**which: object) -> None:
    Tournament.objects.filter(**which).update(revision=new_revision())


def of_session(session: Session) -> str:
    """Changes with every event."""
    return _SESSION.format(pk=session.pk, log__seq=session.log.seq, revision=session.revision)


def differs_only_in_plays(session: Session, seen: str) -> bool:
    return seen.endswith(f"-{session.revision}")


def of_results(session: Session) -> str:
    """Changes with all but the plays of a game."""
    return _RESULTS.format(pk=session.pk, revision=session.revision)


def of_player(player: Player) -> str:
    return _PLAYER.format(pk=player.pk, revision=player.revision)


def of_tournament(tournament: Tournament) -> str:
    """Changes with anything on its pages, but for the clock."""
    return next(_tournaments(tournament.pk), "")


def catch_up(tournament: Tournament) -> str:
    """`of_tournament`, having read the row again if it has changed since it was loaded.

    A page with the new version and the old row would stay as it was until the next change.
    """
    version = of_tournament(tournament)
    if version and not version.startswith(_part("t", tournament.pk, tournament.revision, "")):
        tournament.refresh_from_db()
    return version


def of_hiding(tournament: Tournament) -> str:
    """Changes when its standings are hidden or shown."""
    return _part("h", tournament.pk, int(tournament.standings_hidden))


def of_entries(tournament: Tournament) -> tuple[int, int]:
    """Changes with all but the games of a round in play."""
    pk, revision, _tables = _revisions(tournament.pk)[0]
    return pk, revision


def of_rounds(tournament: Tournament) -> str:
    """Changes when a round is published, timed or ended, and when the tournament ends."""
    return next(_rounds(tournament.pk), "")


def joined(parts: Iterable[str]) -> str:
    return "~".join(parts)


def parts_of(version: str) -> list[str]:
    parts = version.split("~", _MOST_PARTS)
    return parts if all(map(_PART.fullmatch, parts)) else []


def subject_of(part: str) -> str:
    return part.partition(":")[0]


def reader_of(subjects: Iterable[str]) -> Callable[[], set[str]]:
    """Each call of it gives the part that each subject has then."""
    pks = defaultdict(list)
    for subject in subjects:
        pks[subject[0]].append(int(subject[1:]))
    many = (Session, _SESSION, pks["s"]), (Session, _RESULTS, pks["r"]), (Player, _PLAYER, pks["p"])
    queries = [_all_parts(model, form, which) for model, form, which in many if which]

    def read() -> set[str]:
        parts = {part for query in queries for part in (query()[0] or "").split()}
        return parts.union(
            *map(_tournaments, pks["t"]), *map(_rounds, pks["d"]), *map(_hidings, pks["h"])
        )

    return read


def seen(request: HttpRequest) -> str | None:
    """None unless the request is a poll."""
    return request.GET.get("version")


def is_shown(request: HttpRequest, version: str) -> bool:
    """Whether the page that asks has it already. `tienlen.front` follows it from now on."""
    request.META[FOLLOWED] = version
    return seen(request) == version


def audience_of(request: HttpRequest, tournament: Tournament) -> str:
    """A secret of those who may watch this page, and who all get it alike."""
    period = "everybody" if tournament.shared else time.time() // AUDIENCE_SECONDS
    facts = [request.path, request.get_host(), get_language(), period]
    return salted_hmac(__name__, str(facts), algorithm="sha256").hexdigest()[:24]


def for_audience(response: HttpResponse, audience: str) -> HttpResponse:
    """Lets `tienlen.front` send it to whoever else polls with this audience's secret."""
    response.headers[AUDIENCE_HEADER] = audience
    return response


def _part(kind: str, pk: int, *figures: object) -> str:
    return f"{kind}{pk}:{'-'.join(map(str, figures))}"


class _Spaced(Func):
    """The texts of all the rows as one."""

    template = "%(function)s(%(expressions)s, ' ')"
    function = "STRING_AGG"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **context)


def _all_parts(
    model: type[Session | Player], form: str, pks: list[int]
) -> Callable[[], list[str | None]]:
    """In one row and with no list of parameters, since a hall follows hundreds.

    Python's SQLite gives up the interpreter at every row, and takes it back from a tap.
    """
    pieces = ((Value(text), F(column or "")) for text, column, *_ in Formatter().parse(form))
    part = Concat(*chain(*pieces), output_field=TextField())
    rows = model.objects.filter(pk__in=RawSQL(", ".join(map(str, pks)), ())).order_by()
    return prepared(lambda: rows.values_list(_Spaced(part), flat=True))


def _hidings(pk: int) -> Iterator[str]:
    return map(of_hiding, _hiding_row(pk))


def _tournaments(pk: int) -> Iterator[str]:
    return (_part("t", *row) for row in _revisions(pk))


def _rounds(pk: int) -> Iterator[str]:
    for finished, *moments in _moments(pk):
        yield _part(
            "d", pk, int(finished), *(f"{each:%j%H%M%S%f}" if each else 0 for each in moments)
        )


@prepared
def _hiding_row(pk: Argument) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk=pk).only("standings_hidden")


@prepared
def _revisions(pk: Argument) -> QuerySet[Tournament, Any]:
    rows = Tournament.objects.filter(pk=pk).order_by().values_list("pk", "revision")
    return rows.annotate(tables=Sum("rounds__tables__session__revision", default=0))


@prepared
def _moments(pk: Argument) -> QuerySet[Tournament, Any]:
    times = (Max(f"rounds__{field}") for field in ("published_at", "clock_started_at", "ended_at"))
    return Tournament.objects.filter(pk=pk).order_by().values_list("finished").annotate(*times)
