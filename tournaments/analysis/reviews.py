"""Asking for reviews: of one game, of a session's or of a player's."""

from typing import Final, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from replays.models import Game
from tournaments.analysis import backlog
from tournaments.analysis.games import check_reviewable, is_whole, review_of
from tournaments.analysis.spare_time import start_if_due
from tournaments.common.actions import log_action
from tournaments.models import Player, Review, Session, counted
from tournaments.players.games import games_of

MOST_ASKED: Final = 1000
"""The latest so many are taken at a time."""


class Progress(NamedTuple):
    waiting: int
    unasked: int
    """Games with plays that have no review, and are not waiting for one."""


@transaction.atomic
def request_review(*, session: Session, number: int, author: str) -> None:
    """Puts the game ahead of the others, unless it has been reviewed as it stands."""
    game = session.log.games.filter(number=number).first()
    if game is None:
        raise Declined("no_game", _("This session has no game {number}.").format(number=number))
    check_reviewable(game)
    review = review_of(game)
    if is_whole(review) or review.wanted == Review.Wanted.BY_ITSELF:
        return
    backlog.want([(game.log_id, number)], Review.Wanted.BY_ITSELF)
    log_action(
        author,
        gettext_noop("Asked for a review of game {number} of {session}."),
        path=reverse("viewer", args=[session.pk, number]),
        number=number,
        session=session,
    )
    start_if_due()


@transaction.atomic
def request_session_reviews(*, session: Session, author: str) -> None:
    if _request(session.log.games.all()):
        phrase = gettext_noop("Asked for a review of the games of {session}.")
        log_action(author, phrase, path=reverse("reviews", args=[session.pk]), session=session)


@transaction.atomic
def request_player_reviews(*, player: Player, author: str | None) -> None:
    """There is no `author` when players ask for their own."""
    if _request(counted_games(player)) and author:
        phrase = gettext_noop("Asked for a review of the games of {player}.")
        log_action(author, phrase, path=reverse("player", args=[player.pk]), player=player)


def counted_games(player: Player) -> QuerySet[Game]:
    return games_of(player).filter(counted("log__session__"))


def progress_of(games: QuerySet[Game]) -> Progress:
    waiting = backlog.reviews_of(games).exclude(wanted=Review.Wanted.NO)
    queued = waiting.filter(wanted=Review.Wanted.UNASKED).count()
    return Progress(waiting.count(), max(0, backlog.unreviewed(games).count() - queued))


def _request(games: QuerySet[Game]) -> bool:
    changed = backlog.unchecked(Session.objects.all()).values("log")
    backlog.discard_outdated(backlog.reviews_of(games).filter(log__in=changed))
    new = list(backlog.unreviewed(games).values_list("log", "number")[:MOST_ASKED])
    backlog.want(new, Review.Wanted.WITH_OTHERS)
    start_if_due()
    return bool(new)
