"""A tournament's players: the list, one player's games, and what officials do about them."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.accounts.access import Access, TournamentVisit, in_tournament, opened_by_link
from tournaments.accounts.tournament_pages import button, tournament_page
from tournaments.common.forms import answers, errors_into
from tournaments.common.views import errors_as_messages, page_of, posted
from tournaments.entries import entering, lineups, penalties
from tournaments.entries.forms import (
    ApartForm,
    EntryForm,
    LatecomerForm,
    MembersForm,
    NamesForm,
    PenaltyForm,
    SubstituteForm,
)
from tournaments.entries.list_imports import import_players
from tournaments.entries.list_views import preview_page
from tournaments.entries.teams import team_names
from tournaments.models import Entry, KeptApart, Table, Tournament, in_name_order
from tournaments.players import adding
from tournaments.players.adding import find_players, player_called
from tournaments.players.lists.preview import Preview
from tournaments.rounds.changing import live_round
from tournaments.rounds.forms import FromGameForm
from tournaments.rounds.schedule import still_in
from tournaments.standings import records
from tournaments.standings.results import Results, results_of
from tournaments.tables.board import board
from tournaments.tables.seats import LineUp


@in_tournament(Access.WATCH)
def entry_list(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    tournament = visit.tournament
    form = NamesForm(posted(request)) if visit.may_organise else None
    if form and form.is_valid():
        with errors_into(form), transaction.atomic():
            preview = Preview(form.cleaned_data["names"], {})
            if not preview.is_plain:
                return preview_page(request, tournament, preview)
            done, _players = import_players(
                rows=preview.rows, tournament=tournament, author=visit.author
            )
            return _after_entering(request, tournament, list(done.entries.all()))
    found = tournament.entries.filter(
        player__in=find_players(request.GET.get("q", "")).values("pk")
    )
    page = page_of(request, in_name_order(found), 100)
    expected = tournament.entries.filter(status=Entry.Status.EXPECTED).count()
    shows_form = form and (form.errors or not tournament.finished)
    return tournament_page(
        request,
        visit,
        "entries/entries",
        page=page,
        form=form,
        shows_form=shows_form,
        expected=expected,
    )


@in_tournament(Access.ORGANISE)
def pick_members(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    tournament = visit.tournament
    form = MembersForm(posted(request), tournament=tournament)
    if form.is_valid():
        with errors_into(form):
            new = entering.enter_players(
                tournament=tournament, author=visit.author, **form.cleaned_data
            )
            return _after_entering(request, tournament, new)
    return tournament_page(request, visit, "entries/pick", form=form)


def _after_entering(request: HttpRequest, tournament: Tournament, new: list[Entry]) -> HttpResponse:
    """One latecomer's own page offers them a seat."""
    messages.success(request, _("Players entered: %(count)d.") % {"count": len(new)})
    if len(new) == 1 and live_round(tournament):
        return redirect(new[0])
    return redirect("entries", tournament.pk)


@in_tournament(Access.WATCH)
def entry_page(request: HttpRequest, visit: TournamentVisit, pk: int) -> HttpResponse:
    return _entry_page(request, visit, pk)


def _entry_page(
    request: HttpRequest, visit: TournamentVisit, pk: int, **refused: Form
) -> HttpResponse:
    """A `refused` form is shown again, with what was typed."""
    entry, results = entry_of(visit, pk), results_of(visit.tournament)
    context = {"entry": entry, "record": records.record_to_show(entry, results, request.user)}
    if visit.may_referee:
        context["penalty_form"] = PenaltyForm(auto_id="penalty-%s")
    if visit.may_organise:
        context |= _organisers_forms(entry, results)
    return tournament_page(request, visit, "entries/entry", **context | refused)


def _organisers_forms(entry: Entry, results: Results) -> dict[str, Any]:
    tournament, line_up = entry.tournament, lineups.line_up_with(entry)
    live = live_round(tournament)
    now = board(live) if live else None
    present = entry.status == Entry.Status.PRESENT
    left_out = present and entry.pk not in still_in(tournament, results)
    pairs = KeptApart.objects.filter(Q(first=entry) | Q(second=entry))
    paired = Entry.objects.filter(
        Q(pk__in=pairs.values("first")) | Q(pk__in=pairs.values("second"))
    )
    return {
        "left_out": left_out,
        "can_undo_check_in": present
        and tournament.needs_check_in
        and entering.can_undo_check_in(entry),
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
        "withdraw_form": FromGameForm(line_up=line_up, auto_id="withdraw-%s"),
        "substitute_form": SubstituteForm(line_up=line_up),
        "entry_form": EntryForm(initial=vars(entry)),
        "team_names": team_names(tournament),
        "apart_form": ApartForm(entry=entry),
        "kept_from": in_name_order(paired.exclude(pk=entry.pk)),
    }


def _seat_form(table: Table) -> Form:
    return LatecomerForm(
        line_up=LineUp.of(table),
        joining=True,
        initial={"table": table.number},
        auto_id=f"table-{table.number}-%s",
    )


@button(Access.ORGANISE)
def check_everybody_in(request: HttpRequest, visit: TournamentVisit) -> None:
    entering.check_everybody_in(tournament=visit.tournament, author=visit.author)


@button(Access.ORGANISE)
def check_in(request: HttpRequest, visit: TournamentVisit, pk: int) -> None:
    entry = entry_of(visit, pk)
    was_out = entry.withdrawn
    entering.check_in(entry=entry, author=visit.author)
    if was_out and live_round(visit.tournament):
        words = _("%(player)s is back for the next draw. To play in this round, they need a seat.")
        messages.warning(request, words % {"player": entry})


@button(Access.ORGANISE)
def undo_check_in(request: HttpRequest, visit: TournamentVisit, pk: int) -> None:
    entering.undo_check_in(entry=entry_of(visit, pk), author=visit.author)


@button(Access.ORGANISE)
def withdraw(request: HttpRequest, visit: TournamentVisit, pk: int) -> None:
    asked = answers(FromGameForm(request.POST))
    lineups.withdraw(entry=entry_of(visit, pk), author=visit.author, **asked)


@button(Access.ORGANISE)
def substitute(request: HttpRequest, visit: TournamentVisit, pk: int) -> Entry | HttpResponse:
    entry = entry_of(visit, pk)
    form = SubstituteForm(request.POST, line_up=lineups.line_up_with(entry))
    if form.is_valid():
        with errors_into(form), transaction.atomic():
            player, game = player_called(form.cleaned_data["name"]), form.cleaned_data["from_game"]
            return lineups.substitute(
                entry=entry, player=player, from_game=game, author=visit.author
            )
    return _entry_page(request, visit, pk, substitute_form=form)


@button(Access.ORGANISE)
def seat(request: HttpRequest, visit: TournamentVisit, pk: int) -> None:
    asked = answers(LatecomerForm(request.POST))
    lineups.seat_latecomer(entry=entry_of(visit, pk), author=visit.author, **asked)


@button(Access.ORGANISE)
def change(request: HttpRequest, visit: TournamentVisit, pk: int) -> HttpResponse | None:
    entry = entry_of(visit, pk)
    form = EntryForm(request.POST, initial=vars(entry))
    if form.is_valid():
        with errors_into(form):
            entering.change_entry(entry=entry, author=visit.author, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return None
    return _entry_page(request, visit, pk, entry_form=form)


@button(Access.ORGANISE)
def keep_apart(request: HttpRequest, visit: TournamentVisit, pk: int) -> None:
    entry = entry_of(visit, pk)
    asked = answers(ApartForm(request.POST, entry=entry))
    entering.keep_apart(
        entry=entry, other=asked["other"], apart=not asked["undo"], author=visit.author
    )


@button(Access.REFEREE)
def penalise(request: HttpRequest, visit: TournamentVisit, pk: int) -> HttpResponse | None:
    form = PenaltyForm(request.POST, auto_id="penalty-%s")
    if form.is_valid():
        with errors_into(form):
            penalties.penalise(entry=entry_of(visit, pk), author=visit.author, **form.cleaned_data)
            return None
    return _entry_page(request, visit, pk, penalty_form=form)


@button(Access.REFEREE)
def lift_penalty(request: HttpRequest, visit: TournamentVisit, pk: int, penalty: int) -> None:
    found = get_object_or_404(entry_of(visit, pk).penalties, pk=penalty)
    penalties.lift_penalty(penalty=found, author=visit.author)


def entry_of(visit: TournamentVisit, pk: int) -> Entry:
    return get_object_or_404(visit.tournament.entries.select_related("player"), pk=pk)


@opened_by_link(Tournament.objects.filter(finished=False), "door_secret")
def door(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    # Those who are checked in stay in the list, so that no name moves under the next finger.
    listed = tournament.entries.exclude(status=Entry.Status.WITHDRAWN).select_related("player")
    if request.method == "POST":
        chosen = request.POST.get("entry", "")
        entry = listed.filter(pk=chosen[:18]).first() if chosen.isdecimal() else None
        with errors_as_messages(request):
            if entry:
                entering.check_in(entry=entry, author=_("the QR code at the door"))
        return redirect(request.get_full_path())
    found = listed.filter(player__in=adding.find_players(request.GET.get("q", "")).values("pk"))
    page = page_of(request, in_name_order(found), 50)
    return render(
        request, "tournaments/entries/door.html", {"tournament": tournament, "page": page}
    )
