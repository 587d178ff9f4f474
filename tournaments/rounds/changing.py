"""The transaction in which a tournament is changed, and the change is logged."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from replays.errors import Declined
from tournaments.common.actions import log_action
from tournaments.common.versions import refresh_tournaments
from tournaments.models import Round, Tournament
from tournaments.standings.awards import update_awards
from tournaments.waiting_list.moving_up import move_up


@contextmanager
def changing(
    tournament: Tournament, author: str, *, even_if_finished: bool = False
) -> Iterator[Callable[..., None]]:
    """Yields a function that logs what was done. The waiting list and the awards then follow."""
    with transaction.atomic():
        # The update takes the row's lock, so two clicks are dealt with one after the other.
        refresh_tournaments(pk=tournament.pk)
        tournament.refresh_from_db()
        if tournament.finished and not even_if_finished:
            raise Declined("finished", _("This tournament is over. Reopen it to change that."))
        yield partial(log_action, author, path=tournament.get_absolute_url(), event=tournament)
        move_up(tournament)
        update_awards(tournament)


def latest_round(tournament: Tournament) -> Round | None:
    return tournament.rounds.select_related("stage").last()


def live_round(tournament: Tournament) -> Round | None:
    latest = latest_round(tournament)
    return latest if latest and latest.is_live else None
