"""Drawing a round. It stays a draft until it is published."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.jobs.running import Run, queue_job
from tournaments.models import Job, Round, Tournament
from tournaments.rounds.changing import changing, latest_round
from tournaments.rounds.disputes import check_undisputed
from tournaments.rounds.schedule import basis_of, is_out_of_date, next_round
from tournaments.rounds.seat_plans import plan_seats
from tournaments.rounds.transitions import check_can_end, end_round, store_draft
from tournaments.standings.results import results_of

KIND = "draw"
LARGE_FIELD = 100
"""Above this many entries, the worker makes the draw."""


def request_draw(
    *, tournament: Tournament, number: int, again: bool = False, author: str
) -> Round | Job:
    if tournament.entries.count() <= LARGE_FIELD or _drawn(tournament, number, again):
        return draw_round(tournament=tournament, number=number, again=again, author=author)
    with changing(tournament, author):
        _round_to_end(tournament, number)
        unfinished = Job.objects.filter(kind=KIND, state__in=Job.UNFINISHED)
        title = _("Drawing round %(number)d") % {"number": number}
        return unfinished.filter(arguments__tournament=tournament.pk).first() or queue_job(
            kind=KIND,
            title=title,
            author=author,
            tournament=tournament.pk,
            number=number,
            again=again,
        )


def run_draw(run: Run) -> None:
    asked = run.job.arguments
    tournament = Tournament.objects.get(pk=asked["tournament"])
    run.progress(0.1)
    drawn = draw_round(
        tournament=tournament, number=asked["number"], again=asked["again"], author=run.job.author
    )
    run.finish(tournament=tournament.pk, number=drawn.number)


def draw_round(*, tournament: Tournament, number: int, again: bool = False, author: str) -> Round:
    """Ends the round before, if its tables are done. Both happen, or neither.

    Asking twice for one number draws one round. A draft is replaced if it is out of date, or
    with `again`.
    """
    if drawn := _drawn(tournament, number, again):
        return drawn
    _round_to_end(tournament, number)
    coming = next_round(tournament, results_of(tournament))
    if coming is None:
        raise Declined("no_more_rounds", _("Every round has been played."))
    # The search can take seconds, so it holds no lock. Publishing notices what changed meanwhile.
    basis, plan = basis_of(tournament, coming), plan_seats(tournament, coming)
    with changing(tournament, author) as log:
        if drawn := _drawn(tournament, number, again):
            return drawn
        if live := _round_to_end(tournament, number):
            end_round(round=live, author=author)
        log(gettext_noop("Drew round {number} of {event}."), number=number)
        return store_draft(tournament, coming, plan, basis=basis)


def _drawn(tournament: Tournament, number: int, again: bool) -> Round | None:
    found = tournament.rounds.filter(number=number).first()
    if found and found.is_draft and (again or is_out_of_date(found, results_of(tournament))):
        return None
    return found


def _round_to_end(tournament: Tournament, number: int) -> Round | None:
    """The one in play, if any. Refuses unless round `number` can be drawn now."""
    latest = latest_round(tournament)
    due = latest.number + (not latest.is_draft) if latest else 1
    if number != due:
        raise Declined("wrong_round", _("The next round to draw is %(number)d.") % {"number": due})
    check_undisputed(tournament)
    if not latest or not latest.is_live:
        return None
    try:
        check_can_end(latest)
    except Declined as declined:
        message = _("Round %(number)d is still being played.") % {"number": latest.number}
        raise Declined("round_in_play", f"{message} {declined.message}") from None
    return latest
