"""An official's page for one table of a round, and what the table's card opens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from replays.reading.history import recorded_since
from tournaments.accounts.access import Access, TournamentVisit, in_tournament, opened_by_link
from tournaments.accounts.tournament_pages import button, tournament_page
from tournaments.common.forms import answers, errors_into
from tournaments.models import Dispute, Round, Table, TableCard, TableLink
from tournaments.rounds import tables
from tournaments.rounds.disputes import accept_results
from tournaments.rounds.forms import AnswerForm, ExtraTimeForm, MoveChangeForm, SeenForm, SheetForm
from tournaments.rounds.score_sheets import MAX_SHEET, awaits_its_sheet, is_under_way, key_in
from tournaments.rounds.sheet_check import check_sheet
from tournaments.rounds.sheet_lines import BadLine, typed_lines
from tournaments.rounds.views import round_of
from tournaments.standings.records import results_at
from tournaments.tables.board import board, state_of
from tournaments.tables.progress import Done, time_is_up
from tournaments.tables.seats import LineUp


@in_tournament(Access.REFEREE)
def table_page(
    request: HttpRequest, visit: TournamentVisit, number: int, table: int
) -> HttpResponse:
    """A sheet leads straight on to the next table that needs its results, once its game is over."""
    found = table_of(visit, number, table)
    if request.method != "POST":
        return _page(request, visit, found)
    form = SheetForm(request.POST)
    if form.is_valid():
        with errors_into(form):
            session = state_of(found).session
            try:
                key_in(session=session, author=visit.author, **form.cleaned_data)
            except BadLine as bad:
                form.point_at(bad)
                raise
            if is_under_way(game := session.log.last_game()):
                unfinished = _("Saved. Game %(number)d is not over: go on from where it stands.")
                messages.warning(request, unfinished % {"number": game.number})
                return redirect(found)
            messages.success(request, _("%(table)s has been keyed in.") % {"table": found})
            waiting = [each.table for each in board(found.round).playing if each.table != found]
            later = [each for each in waiting if each.number > table] or waiting
            return redirect(later[0] if later else visit.tournament)
    return _page(request, visit, found, refused=form)


@in_tournament(Access.REFEREE)
@require_POST
def sheet_check(
    request: HttpRequest, visit: TournamentVisit, number: int, table: int
) -> HttpResponse:
    text = request.POST.get("text", "")[:MAX_SHEET]
    checked = check_sheet(state_of(table_of(visit, number, table)), text)
    # `34` is no play, but may be on its way to `345`.
    on_last_line = checked.refused and checked.refused.line == typed_lines(text)[-1][0]
    context = {"checked": checked, "still_typing": on_last_line and not text.endswith("\n")}
    return render(request, "tournaments/rounds/sheet_check.html", context)


def _page(
    request: HttpRequest, visit: TournamentVisit, table: Table, refused: SeenForm | None = None
) -> HttpResponse:
    """A `refused` form is shown again with what was typed, and with what its sender had missed."""
    state, line_up = state_of(table), LineUp.of(table)
    log, news = state.session.log, []
    if refused and (seen := refused.cleaned_data.get("seq", log.seq)) != log.seq:
        news = recorded_since(log, seen)
        refused.catch_up(log.seq)
    form = refused if isinstance(refused, SheetForm) else SheetForm(initial={"seq": log.seq})
    form.fields["text"].widget.attrs["autofocus"] = not state.done and not state.open_disputes

    def answer_form(dispute: Dispute) -> SeenForm:
        if refused and refused.cleaned_data.get("dispute") == dispute.pk:
            return refused
        initial = {"seq": log.seq, "dispute": dispute.pk}
        return AnswerForm(initial=initial, auto_id=f"dispute-{dispute.pk}-%s")

    return tournament_page(
        request,
        visit,
        "rounds/table",
        state=state,
        form=form,
        checked=None if refused or state.done else check_sheet(state, ""),
        news=news,
        first_sheet=awaits_its_sheet(line_up),
        may_be_late=state.why_done in (Done.TIME_UP, Done.CLOSED),
        by_cards_left=line_up.sheet.table.setup.rules.ending == "first_out",
        in_points=line_up.sheet.table.setup.rules.in_points,
        games=results_at(state.session),
        disputes=[(each, answer_form(each)) for each in state.disputes],
        after_last=line_up.after_last,
        changes=[
            (
                each,
                MoveChangeForm(
                    line_up=line_up,
                    joining=not each.leaver,
                    initial={"change": each.pk},
                    auto_id=f"change-{each.pk}-%s",
                ),
            )
            for each in state.changes_to_come
            if each.from_game >= line_up.first_open and line_up.first_open < line_up.after_last
        ],
        extra_time=ExtraTimeForm(initial={"minutes": state.table.extra_minutes}),
    )


@button(Access.REFEREE)
def extra_time(request: HttpRequest, visit: TournamentVisit, number: int, table: int) -> Table:
    found = table_of(visit, number, table)
    tables.give_extra_time(table=found, author=visit.author, **answers(ExtraTimeForm(request.POST)))
    if time_is_up(found):
        messages.warning(request, _("Even with those minutes, this table’s time is up."))
    return found


@button(Access.REFEREE)
def accept(
    request: HttpRequest, visit: TournamentVisit, number: int, table: int
) -> HttpResponse | None:
    found, form = table_of(visit, number, table), AnswerForm(request.POST)
    if form.is_valid():
        with errors_into(form):
            seq, dispute, answer = (
                form.cleaned_data[name] for name in ("seq", "dispute", "answer")
            )
            seen = [dispute] if dispute else []
            accept_results(table=found, seq=seq, disputes=seen, answer=answer, author=visit.author)
            return None
    return _page(request, visit, found, refused=form)


@button(Access.ORGANISE)
def move_change(request: HttpRequest, visit: TournamentVisit, number: int, table: int) -> None:
    asked = answers(MoveChangeForm(request.POST))
    change = get_object_or_404(table_of(visit, number, table).changes, pk=asked["change"])
    game = asked["from_game"] or change.from_game
    tables.move_change(change=change, from_game=game, author=visit.author)


@button(Access.ORGANISE)
def replace_card(request: HttpRequest, visit: TournamentVisit, number: int, table: int) -> None:
    tables.replace_card(table=table_of(visit, number, table), author=visit.author)
    messages.success(request, _("The old card no longer works. Print the new one."))


def table_of(visit: TournamentVisit, number: int, table: int) -> Table:
    return get_object_or_404(round_of(visit, number).tables.exclude(session=None), number=table)


@opened_by_link(TableCard.objects.select_related("tournament"))
def table_card(request: HttpRequest, card: TableCard) -> HttpResponse:
    link = TableLink.objects.filter(
        revoked_at=None,
        session__table__number=card.number,
        session__table__round__tournament=card.tournament,
        session__table__round__status=Round.Status.IN_PLAY,
    ).first()
    return (
        redirect(link)
        if link
        else render(request, "tournaments/rounds/no_round.html", {"card": card})
    )
