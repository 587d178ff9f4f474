"""Finding games."""

from datetime import date

from django.db.models import Prefetch, Q, QuerySet

from replays.models import Finding, Game, Score
from tournaments.models import Player, Session, counted

HAPPENINGS = {
    "bomb": Q(has_bomb=True),
    "instant_win": Q(instant_win=True),
    "void": Q(void=True),
}


def find_games(
    sessions: QuerySet[Session],
    *,
    player: Player | None = None,
    since: date | None = None,
    until: date | None = None,
    rules: str = "",
    finding: str = "",
    happened: str = "",
) -> QuerySet[Game]:
    """Only games that are over: a finding in a live game would give a hand away."""
    wanted = {
        "scores__participant__attendance__player": player,
        "log__session__date__gte": since,
        "log__session__date__lte": until,
        "preset": rules,
        "findings__code": finding,
    }
    scores = Score.objects.select_related("participant").order_by("place", "pk")
    findings = Finding.objects.order_by("code")
    # Asked for membership of every session, the database would no longer walk them by date.
    in_any = (Session.objects.all(), Session.objects.filter(counted()))
    every = sessions.query.where in (each.query.where for each in in_any)
    seen = counted("log__session__") & (Q() if every else Q(log__session__in=sessions))
    return (
        Game.objects.filter(HAPPENINGS.get(happened, Q()), seen, over=True)
        .filter(**{lookup: value for lookup, value in wanted.items() if value})
        .select_related("log__session")
        .prefetch_related(Prefetch("scores", scores), Prefetch("findings", findings))
        .defer("text", "start", "outcome", "end", "seats", "first_line")  # The rest is indexed.
        .order_by("-log__session__date", "-log__session__pk", "-number")
    )
