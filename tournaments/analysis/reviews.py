"""Asking for the review of an ending, and carrying it out."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.endgame.review import BUDGET, review
from engine.events import Line
from engine.notation.writer import write_line
from engine.scoring.report import Json
from replays.errors import Declined
from replays.models import Game, Log
from tournaments.analysis.games import digest_of, hindsight_of, review_of
from tournaments.common.actions import log_action
from tournaments.jobs.running import Run, queue_job
from tournaments.models import Review, Session


@transaction.atomic
def request_review(*, session: Session, number: int, author: str) -> Review:
    """Queues the search, unless the game as it stands has one done or under way."""
    Log.objects.select_for_update().get(pk=session.log_id)
    game = _game(session, number)
    hindsight_of(game)
    if (known := review_of(game)) and (known.result or known.under_way):
        return known
    title = _("Review of game {number} of {session}").format(number=number, session=session)
    job = queue_job(kind="review", title=title, author=author, session=session.pk, number=number)
    log_action(
        author,
        gettext_noop("Asked for a review of game {number} of {session}."),
        path=reverse("viewer", args=[session.pk, number]),
        number=number,
        session=session,
    )
    return _keep(game, job=job, result=None)


def run_review(run: Run) -> None:
    session = Session.objects.get(pk=run.job.arguments["session"])
    game = _game(session, run.job.arguments["number"])
    result = _search(game, BUDGET)
    with transaction.atomic():
        Review.objects.filter(job=run.job).update(digest=digest_of(game), result=result)
        run.finish(slips=len(result["slips"]))


def review_at_once(*, session: Session, number: int, budget: int = BUDGET) -> bool:
    """Reviews a game without the worker, if it can be reviewed. True if a win was missed."""
    game = _game(session, number)
    try:
        result = _search(game, budget)
    except Declined:
        return False
    _keep(game, job=None, result=result)
    return any(slip["costly"] for slip in result["slips"])


def _game(session: Session, number: int) -> Game:
    game = session.log.games.filter(number=number).first()
    if game is None:
        raise Declined("no_game", _("This session has no game {number}.").format(number=number))
    return game


def _search(game: Game, budget: int) -> Json:
    found = review(hindsight_of(game), budget)
    slips = [
        slip._asdict() | {"winning_line": [write_line(Line(move)) for move in slip.winning_line]}
        for slip in found.slips
    ]
    return {"slips": slips, "not_solved": found.not_solved}


def _keep(game: Game, **fields: object) -> Review:
    kept, _created = Review.objects.update_or_create(
        log_id=game.log_id, number=game.number, defaults={"digest": digest_of(game), **fields}
    )
    return kept
