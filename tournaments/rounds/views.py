"""Drawing, arranging, publishing and ending a round."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from tournaments.accounts.access import Access, TournamentVisit, in_tournament
from tournaments.accounts.tournament_pages import button, tournament_page
from tournaments.common.forms import answers, errors_into
from tournaments.common.views import errors_as_messages, posted
from tournaments.models import Entry, Job, Round, published
from tournaments.rounds import moves, transitions
from tournaments.rounds.disputes import open_disputes
from tournaments.rounds.draws import request_draw
from tournaments.rounds.forms import DrawForm, MoveForm
from tournaments.rounds.schedule import is_out_of_date
from tournaments.standings.reports import entries_of, scores_to_show
from tournaments.standings.results import results_of
from tournaments.tables.board import board


@in_tournament(Access.WATCH)
def round_page(request: HttpRequest, visit: TournamentVisit, number: int) -> HttpResponse:
    round = round_of(visit, number)
    now, form = board(round), None
    if round.is_draft and visit.may_organise:
        free = [state.table.number for state in now.tables if state.has_free_seat]
        form = MoveForm(posted(request), tournament=visit.tournament, free=free)
        if form.is_valid():
            with errors_into(form):
                messages.success(request, _move(round, visit.author, **form.cleaned_data))
                return redirect(round)
    stale = form and is_out_of_date(round, results_of(visit.tournament))
    return tournament_page(
        request,
        visit,
        "rounds/round",
        board=now,
        form=form,
        out_of_date=stale,
        scores=scores_to_show(visit.tournament, round, request.user),
        **draft_notes(round),
    )


def _repeat(one: Entry, other: Entry, met: int) -> str:
    """From a pair's third meeting on, it says which this is."""
    return f"{one} – {other} (×{met + 1})" if met > 1 else f"{one} – {other}"


def draft_notes(round: Round) -> dict[str, Any]:
    """What an organiser should know before publishing."""
    if not round.is_draft:
        return {}
    flaws, entries = moves.flaws_of(round), entries_of(round.tournament)
    results = results_of(round.tournament)
    unseated = results.everybody - set(round.seats.values_list("entry", flat=True))
    unplaced = [entries[pk] for pk in sorted(unseated - set(results.places))] if round.cut else []
    return {
        "unplaced": [entry for entry in unplaced if entry.status == Entry.Status.PRESENT],
        "repeats": [_repeat(entries[one], entries[other], n) for one, other, n in flaws.repeats],
        "together": [(entries[one], entries[other]) for one, other in flaws.together],
        "team_mates": [f"{entries[one]} – {entries[other]}" for one, other in flaws.team_mates],
        "last_week": [f"{entries[one]} – {entries[other]}" for one, other in flaws.last_week],
        "moved": [entries[pk] for pk in flaws.moved],
        "tied": [entries[pk] for pk in round.cut["tied"]] if round.cut else [],
    }


@button(Access.ORGANISE)
def draw(request: HttpRequest, visit: TournamentVisit) -> Job | None:
    asked = answers(DrawForm(request.POST))
    drawn = request_draw(tournament=visit.tournament, author=visit.author, **asked)
    return drawn if isinstance(drawn, Job) else None


@button(Access.ORGANISE)
def publish(request: HttpRequest, visit: TournamentVisit, number: int) -> None:
    transitions.publish_round(round=round_of(visit, number), author=visit.author)


@button(Access.ORGANISE)
def take_back(request: HttpRequest, visit: TournamentVisit, number: int) -> None:
    transitions.take_back_round(round=round_of(visit, number), author=visit.author)


@button(Access.REFEREE)
def start_clock(request: HttpRequest, visit: TournamentVisit, number: int) -> None:
    transitions.start_clock(round=round_of(visit, number), author=visit.author)


@in_tournament(Access.ORGANISE)
def end(request: HttpRequest, visit: TournamentVisit, number: int) -> HttpResponse:
    """It stops only tables that the organiser has been shown."""
    round = round_of(visit, number)
    if not round.is_live:
        return redirect(visit.tournament)
    if open_disputes(visit.tournament).exists():
        messages.error(request, _("A result is disputed"))
        return redirect(visit.tournament)
    now = board(round)
    stopping = [*now.playing, *now.unconfirmed]
    shown = set(request.POST.getlist("stopping"))
    if request.method == "POST" and {str(state.table.number) for state in stopping} <= shown:
        with errors_as_messages(request):
            transitions.end_round(round=round, early=bool(stopping), author=visit.author)
            return redirect(visit.tournament)
    return tournament_page(request, visit, "rounds/end_round", round=round, stopping=stopping)


def _move(round: Round, author: str, *, entry: Any, other: Any, table: int | None) -> str:
    before = len(moves.flaws_of(round).repeats)
    if other:
        moves.exchange_seats(round=round, entry=entry, other=other, author=author)
    else:
        moves.move_player(round=round, entry=entry, table=table or None, author=author)
    counts = {"before": before, "after": len(moves.flaws_of(round).repeats)}
    return _("Moved. Pairs who meet again: %(after)d, where there were %(before)d.") % counts


def round_of(visit: TournamentVisit, number: int) -> Round:
    """Only officials see a draft."""
    rounds = visit.tournament.rounds.select_related("stage")
    return get_object_or_404(
        rounds if visit.may_referee else rounds.filter(published()), number=number
    )
