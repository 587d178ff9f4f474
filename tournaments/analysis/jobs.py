"""Making the reviews that are wanted. This loads the model, so no web process imports it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from django.db import transaction

from engine.endgame.review import BUDGET
from engine.events import Line, Pass, Play
from engine.notation.writer import write_line
from engine.review.marks import Mark
from engine.review.whole_game import GameReview, review_game
from engine.scoring.report import Json
from replays.errors import Declined
from replays.models import Game, Log
from replays.store.roster import LogRoster
from tournaments.analysis.games import check_reviewable, digest_of, record_of
from tournaments.analysis.spare_time import KIND, due
from tournaments.jobs.running import Run
from tournaments.models import Job, Review, Split

logger = logging.getLogger(__name__)

_PERCENT_STEP: Final = 10


class _GiveWay(Exception):
    """Another job is waiting, or the tables have need of the machine."""


def run_reviews(run: Run) -> None:
    made = 0
    with suppress(_GiveWay):
        while review := due().defer("result").first():
            _make(review)
            made += 1
            run.progress(made / (made + due().count()))
    # A club night makes one after every game, and the last says all that they do.
    Job.objects.filter(kind=KIND, state=Job.State.DONE, author="").delete()
    run.finish(games=made)


def review_at_once(game: Game, *, budget: int = BUDGET) -> GameReview:
    """Reviews a game without the worker."""
    check_reviewable(game)
    found = review_game(*record_of(game), budget=budget)
    _keep(game, found)
    return found


def _make(review: Review) -> None:
    row = Review.objects.filter(pk=review.pk)
    game = Game.objects.filter(log=review.log_id, number=review.number, over=True).first()
    if game is None:
        row.delete()
        return
    try:
        check_reviewable(game)
        found = review_game(*record_of(game), budget=BUDGET, progress=_reporter(review))
    except Declined:
        found = GameReview()
    except _GiveWay:
        row.update(percent=0)
        raise
    except Exception:
        # One game must not hold up the rest. Its page says so, and it can be asked for again.
        logger.exception("Game %d of log %d could not be reviewed.", game.number, game.log_id)
        row.update(wanted=Review.Wanted.NO, percent=0, digest=digest_of(game), result=None)
        return
    _keep(game, found)


def _reporter(review: Review) -> Callable[[float], None]:
    def report(fraction: float) -> None:
        if not due().filter(pk=review.pk).exists():
            raise _GiveWay
        percent = max(1, int(100 * fraction) // _PERCENT_STEP * _PERCENT_STEP)
        if percent != review.percent:
            review.percent = percent
            Review.objects.filter(pk=review.pk).update(percent=percent)

    return report


@transaction.atomic
def _keep(game: Game, found: GameReview) -> None:
    """Unless the game was undone or corrected meanwhile, which leaves its review still wanted."""
    log = Log.objects.select_for_update().get(pk=game.log_id)
    now, digest = log.game(game.number), digest_of(game)
    if now is None or digest_of(now) != digest:
        return
    fields = {"wanted": Review.Wanted.NO, "percent": 0, "digest": digest, "result": _stored(found)}
    review, _created = Review.objects.update_or_create(log=log, number=game.number, defaults=fields)
    review.splits.all().delete()
    ids = LogRoster(log).ids
    Split.objects.bulk_create(
        Split(review=review, participant_id=ids[each.player], deal=each.deal, play=each.play)
        for each in found.players
        if each.counts
    )


def _stored(found: GameReview) -> Json:
    slips = [
        slip._asdict() | {"winning_line": list(map(_written, slip.winning_line))}
        for slip in (found.ending.slips if found.ending else ())
    ]
    players = [
        each._asdict() | {"expected": [[line, round(points, 2)] for line, points in each.expected]}
        for each in found.players
    ]
    return {
        "players": players,
        "marks": list(map(_stored_mark, found.marks)),
        "guessed": found.guessed,
        "plays_missing": found.plays_missing,
        "searched": found.ending is not None,
        "slips": slips,
        "not_solved": found.ending and found.ending.not_solved,
    }


def _stored_mark(mark: Mark) -> Json:
    choices = [
        [_written(move), loss and round(loss, 2), verdict] for move, loss, verdict in mark.choices
    ]
    return mark._asdict() | {
        "played": _written(mark.played),
        "reason": [mark.reason.phrase.name, mark.reason.facts],
        "choices": choices,
    }


def _written(move: Play | Pass) -> str:
    return write_line(Line(move))
