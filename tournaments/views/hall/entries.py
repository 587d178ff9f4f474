"""A tournament's players: the list, one player's games, and what officials do about them."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from tournaments.access import Access, HallVisit, in_hall
from tournaments.forms.base import errors_into
from tournaments.forms.hall import play
from tournaments.hall import entries, lineups, penalties, records
from tournaments.hall.board import board
from tournaments.hall.changing import live_round
from tournaments.hall.results import Results, results_of
from tournaments.hall.schedule import still_in
from tournaments.hall.seats import LineUp
from tournaments.models import Entry, KeptApart, NameOrder, Table
from tournaments.players import player_called
from tournaments.roster.importing import players_named
from tournaments.search import find_players
from tournaments.views.base import page_of, posted
from tournaments.views.hall.base import answers, button, entry_of, hall_page


@in_hall(Access.WATCH)
def entry_list(request: HttpRequest, visit: HallVisit) -> HttpResponse:
    tournament = visit.tournament
    form = play.NamesForm(posted(request)) if visit.may_organise else None
    if form and form.is_valid():
        with errors_into(form), transaction.atomic():
            players = players_named(form.cleaned_data["names"], author=visit.author)
            new = entries.enter_players(tournament=tournament, players=players, author=visit.author)
            messages.success(request, _("Players entered: %(count)d.") % {"count": len(new)})
            return redirect(new[0] if len(new) == 1 and live_round(tournament) else request.path)
    found = tournament.entries.filter(
        player__in=find_players(request.GET.get("q", "")).values("pk")
    )
    page = page_of(request, found.select_related("player").order_by(NameOrder("player__")), 100)
    expected = tournament.entries.filter(status=Entry.Status.EXPECTED).count()
    shows_form = form and (form.errors or not tournament.finished)
    return hall_page(
        request, visit, "entries", page=page, form=form, shows_form=shows_form, expected=expected
    )


@in_hall(Access.WATCH)
def entry_page(request: HttpRequest, visit: HallVisit, pk: int) -> HttpResponse:
    return _entry_page(request, visit, pk)


def _entry_page(request: HttpRequest, visit: HallVisit, pk: int, **refused: Form) -> HttpResponse:
    """A `refused` form is shown again, with what was typed."""
    entry, results = entry_of(visit, pk), results_of(visit.tournament)
    context = {"entry": entry, "record": records.record_of(entry, results)}
    if visit.may_referee:
        context["penalty_form"] = play.PenaltyForm(auto_id="penalty-%s")
    if visit.may_organise:
        context |= _organisers_forms(entry, results)
    return hall_page(request, visit, "entry", **context | refused)


def _organisers_forms(entry: Entry, results: Results) -> dict[str, Any]:
    tournament, line_up = entry.tournament, lineups.line_up_with(entry)
    live = live_round(tournament)
    now = board(live) if live else None
    present = entry.status == Entry.Status.PRESENT
    left_out = present and entry.pk not in still_in(tournament, results)
    pairs = KeptApart.objects.filter(Q(first=entry) | Q(second=entry))
    return {
        "left_out": left_out,
        "can_undo_check_in": present
        and tournament.needs_check_in
        and entries.can_undo_check_in(entry),
        "changes": [
            change
            for state in (now.tables if now else ())
            for change in state.changes_shown
            if entry in (change.leaver, change.newcomer)
        ],
        "seat_forms": [
            (table, _seat_form(table))
            for table in (now.free_for(entry) if now and not left_out else ())
        ],
        "withdraw_form": play.FromGameForm(line_up=line_up, auto_id="withdraw-%s"),
        "substitute_form": play.SubstituteForm(line_up=line_up),
        "entry_form": play.EntryForm(initial=vars(entry)),
        "apart_form": play.ApartForm(entry=entry),
        "kept_from": [
            pair.second if pair.first == entry else pair.first
            for pair in pairs.select_related("first__player", "second__player")
        ],
    }


def _seat_form(table: Table) -> Form:
    return play.LatecomerForm(
        line_up=LineUp.of(table),
        joining=True,
        initial={"table": table.number},
        auto_id=f"table-{table.number}-%s",
    )


@button(Access.ORGANISE)
def check_everybody_in(request: HttpRequest, visit: HallVisit) -> None:
    entries.check_everybody_in(tournament=visit.tournament, author=visit.author)


@button(Access.ORGANISE)
def check_in(request: HttpRequest, visit: HallVisit, pk: int) -> None:
    entries.check_in(entry=entry_of(visit, pk), author=visit.author)


@button(Access.ORGANISE)
def undo_check_in(request: HttpRequest, visit: HallVisit, pk: int) -> None:
    entries.undo_check_in(entry=entry_of(visit, pk), author=visit.author)


@button(Access.ORGANISE)
def withdraw(request: HttpRequest, visit: HallVisit, pk: int) -> None:
    asked = answers(play.FromGameForm(request.POST))
    lineups.withdraw(entry=entry_of(visit, pk), author=visit.author, **asked)


@button(Access.ORGANISE)
def substitute(request: HttpRequest, visit: HallVisit, pk: int) -> Entry | HttpResponse:
    entry = entry_of(visit, pk)
    form = play.SubstituteForm(request.POST, line_up=lineups.line_up_with(entry))
    if form.is_valid():
        with errors_into(form), transaction.atomic():
            player, game = player_called(form.cleaned_data["name"]), form.cleaned_data["from_game"]
            return lineups.substitute(
                entry=entry, player=player, from_game=game, author=visit.author
            )
    return _entry_page(request, visit, pk, substitute_form=form)


@button(Access.ORGANISE)
def seat(request: HttpRequest, visit: HallVisit, pk: int) -> None:
    asked = answers(play.LatecomerForm(request.POST))
    lineups.seat_latecomer(entry=entry_of(visit, pk), author=visit.author, **asked)


@button(Access.ORGANISE)
def change(request: HttpRequest, visit: HallVisit, pk: int) -> HttpResponse | None:
    entry = entry_of(visit, pk)
    form = play.EntryForm(request.POST, initial=vars(entry))
    if form.is_valid():
        with errors_into(form):
            entries.change_entry(entry=entry, author=visit.author, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return None
    return _entry_page(request, visit, pk, entry_form=form)


@button(Access.ORGANISE)
def keep_apart(request: HttpRequest, visit: HallVisit, pk: int) -> None:
    entry = entry_of(visit, pk)
    asked = answers(play.ApartForm(request.POST, entry=entry))
    entries.keep_apart(
        entry=entry, other=asked["other"], apart=not asked["undo"], author=visit.author
    )


@button(Access.REFEREE)
def penalise(request: HttpRequest, visit: HallVisit, pk: int) -> HttpResponse | None:
    form = play.PenaltyForm(request.POST, auto_id="penalty-%s")
    if form.is_valid():
        with errors_into(form):
            penalties.penalise(entry=entry_of(visit, pk), author=visit.author, **form.cleaned_data)
            return None
    return _entry_page(request, visit, pk, penalty_form=form)


@button(Access.REFEREE)
def lift_penalty(request: HttpRequest, visit: HallVisit, pk: int, penalty: int) -> None:
    found = get_object_or_404(entry_of(visit, pk).penalties, pk=penalty)
    penalties.lift_penalty(penalty=found, author=visit.author)
