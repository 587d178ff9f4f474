"""Which games are to be reviewed: the latest without asking, and any that somebody asks for."""

from typing import Final

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from replays.models import Game
from tournaments.analysis.games import digest_of
from tournaments.analysis.spare_time import latest_first, least_wanted, start_if_due
from tournaments.models import Review, ReviewCheck, Session, counted

MOST_UNASKED = 200
"""However many games come in at once, only this many of the latest are reviewed unasked."""
_SESSIONS_AT_A_TIME: Final = 100
_PLAY: Final = r"(^|\n)P[0-9]+: ((stacks|bombs) )?[2-9TJQKA?][SCDH?]"


def keep_up_with_games() -> None:
    """The worker's chore. Recording knows nothing of reviews, so it is never slowed by them."""
    if (least := least_wanted()) is None:
        return
    if least == Review.Wanted.UNASKED:
        changed = unchecked(Session.objects.filter(counted()))
        for session in changed[:_SESSIONS_AT_A_TIME]:
            _check(session)
        # Until every session is checked, the latest games may not be among those that wait.
        if changed.exists() and not Review.objects.filter(wanted__gt=Review.Wanted.UNASKED):
            return
    start_if_due()


def unchecked(sessions: QuerySet[Session]) -> QuerySet[Session]:
    """Those in which a game may have ended or changed since their reviews were checked."""
    return sessions.exclude(review_check__revision=F("revision"))


def outdated(reviews: QuerySet[Review]) -> list[int]:
    """The keys of those whose game has changed or gone."""
    game = Game.objects.filter(log=OuterRef("log"), number=OuterRef("number"), over=True)
    rows = list(reviews.exclude(digest="").annotate(game=game.values("pk")).defer("result"))
    games = Game.objects.defer("outcome", "end").in_bulk([row.game for row in rows if row.game])
    return [r.pk for r in rows if r.game not in games or r.digest != digest_of(games[r.game])]


def with_plays(games: QuerySet[Game]) -> QuerySet[Game]:
    """Latest first. Whether a hand is known is left for the worker to find."""
    found = games.filter(over=True, void=False, text__regex=_PLAY)
    return found.order_by("-log__session__date", "-log", "-number")


def reviews_of(games: QuerySet[Game]) -> QuerySet[Review]:
    same = games.filter(log=OuterRef("log"), number=OuterRef("number"))
    return Review.objects.filter(Exists(same), log__in=games.values("log"))


def unreviewed(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those with plays that have no whole review, and that nobody has asked for yet."""
    settled = Q(result__has_key="players") | Q(wanted__gt=Review.Wanted.UNASKED)
    same = Review.objects.filter(settled, log=OuterRef("log"), number=OuterRef("number"))
    return with_plays(games.exclude(Exists(same)))


def want(games: list[tuple[int, int]], wanted: Review.Wanted) -> None:
    """Each game is given by its log and its number."""
    Review.objects.bulk_create(
        [Review(log_id=log, number=number, wanted=wanted) for log, number in games],
        update_conflicts=True,
        unique_fields=["log", "number"],
        update_fields=["wanted"],
    )


def discard_outdated(reviews: QuerySet[Review]) -> None:
    """Each is made again, of its game as it now stands."""
    stale = Review.objects.filter(pk__in=outdated(reviews))
    games = list(stale.values_list("log", "number"))
    with transaction.atomic():
        stale.delete()
        want(games, Review.Wanted.WITH_OTHERS)


def _check(session: Session) -> None:
    """The session was read before its games, so a race can only have it checked again."""
    reviews = Review.objects.filter(log=session.log_id)
    discard_outdated(reviews)
    latest = with_plays(Game.objects.filter(log=session.log_id))[:MOST_UNASKED]
    new = [
        Review(log_id=session.log_id, number=number, wanted=Review.Wanted.UNASKED)
        for number in latest.values_list("number", flat=True)
    ]
    with transaction.atomic():
        if Review.objects.bulk_create(new, ignore_conflicts=True):
            waiting = latest_first(Review.objects.filter(wanted=Review.Wanted.UNASKED))
            too_many = list(waiting.values_list("pk", flat=True)[MOST_UNASKED:])
            Review.objects.filter(pk__in=too_many).delete()
        ReviewCheck.objects.update_or_create(
            session=session, defaults={"revision": session.revision}
        )
