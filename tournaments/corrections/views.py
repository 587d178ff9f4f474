"""Undo, and correcting a game."""

from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from replays.errors import Declined
from replays.models import Event, Game, Log
from replays.reading import reasons
from replays.reading.games import last_game
from replays.reading.history import changes_since, history, sheet_at
from replays.reading.sentences import Change, Told, named
from replays.recording.corrections import preview_correction
from replays.recording.effects import GameChange
from replays.recording.phone_limits import check_phone_may_open
from replays.store.chain import Sent
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet, read_stored
from tournaments.accounts.access import Access, Visit, at_table
from tournaments.common.forms import answers
from tournaments.common.views import errors_as_messages, posted
from tournaments.corrections.draft import Draft
from tournaments.corrections.forms import CorrectionForm, ReasonForm, UndoForm
from tournaments.corrections.page import Page
from tournaments.corrections.previews import cuts_moved_by
from tournaments.corrections.stale_forms import carry_over
from tournaments.corrections.taps import tapped
from tournaments.sessions.phone_limits import phone_may_set_rules
from tournaments.sessions.recording import correct_game, undo_last
from tournaments.sessions.scorekeeper import undoable
from tournaments.tables.checks import table_of


@at_table(Access.RECORD)
def correct(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    """Each tap sends the whole draft, and gets it back changed, with what saving it would do."""
    log = visit.session.log
    context: dict[str, Any] = {"number": number, "back": _way_back(request, visit, number)}
    game = log.games.filter(number=number).first()
    if game is None and "text" not in request.POST:
        raise Http404
    try:
        game = _open(visit, game)
    except Declined as declined:
        return _cannot(request, context, [declined.message], status=403 if game else 404)

    now, seen = Sheet.of(game), _seen(request, log)
    since = changes_since(log, number, seen)
    shown = (sheet_at(log, number, seen) if since else None) or now
    fresh = CorrectionForm(log=log, sheet=now)
    sent = request.POST.dict() if request.method == "POST" else dict(fresh.initial)
    form = CorrectionForm(sent, log=log, sheet=shown, by_official=visit.may_referee)
    confirmed = "confirm" in sent
    if form.is_valid() and (tap := tapped(Draft(form), request.POST)):
        form, confirmed = CorrectionForm(sent | tap.fields, log=log, sheet=shown), False
        if tap.panel:
            return _show(request, context | {"form": form, "panel": tap.panel, "opened": tap.name})
    if not form.is_valid():
        return _cannot(request, context, [str(e) for es in form.errors.values() for e in es], 400)

    if since:
        # A table that plays on would otherwise be ahead of every preview, for ever.
        only_play = shown.over == now.over and all(e.kind == Event.Kind.LINE for e in since)
        confirmed &= only_play and form.cleaned_data["caught_up"]
        context["meanwhile"] = history(log, since, hide_cards=visit.hide_cards)
        data, questions = carry_over(form, fresh)
        if data is None:
            return _show(request, context | {"form": form, "questions": questions})
        # An exchange that is made twice undoes itself.
        corrected = any(event.kind == Event.Kind.CORRECTION for event in since)
        context["in_doubt"] = corrected and form.cleaned_data["edit"].exchange
        form = CorrectionForm(data, log=log, sheet=now)
        if not form.is_valid():
            return _cannot(request, context, list(map(str, form.non_field_errors())), 400)

    draft, why = Draft(form), ReasonForm(posted(request))
    if confirmed:
        try:
            correct_game(
                session=visit.session,
                number=number,
                edit=draft.edit,
                author=visit.author,
                reason=answers(why)["confirm"] or why.cleaned_data["reason"],
                sent=Sent(log.seq),
            )
            return _go_back(request, context["back"])
        except Declined as declined:
            context["unsaved"] = declined.message
    if not context.get("in_doubt"):
        context = _previewed(visit, number, draft) | context
    return _show(request, context | {"form": form, "why": why})


def _open(visit: Visit, game: Game | None) -> Game:
    """Only spares a wasted effort, and keeps cards hidden. `correct_game` decides."""
    if not visit.may_mend:
        raise Declined(
            "forbidden", _("This game cannot be corrected from here. Ask the organiser.")
        )
    if game is None:
        message = _("This game has been undone since you last looked, so nothing was saved.")
        raise Declined("undone", message)
    if not visit.may_referee:
        check_phone_may_open(game)
    return game


def _previewed(visit: Visit, number: int, draft: Draft) -> dict[str, Any]:
    session, problem, upsets = visit.session, None, []
    may_set_rules = visit.may_referee or phone_may_set_rules(session)
    preview: list[GameChange] = []
    if draft.differs:
        asked: dict[str, Any] = {"number": number, "edit": draft.edit}
        try:
            found = preview_correction(
                log=session.log, author=visit.author, own_rules=may_set_rules, **asked
            )
            upsets, preview = cuts_moved_by(session=session, **asked), found
        except Declined as declined:
            problem = None if declined.code == "no_change" else declined
    return {
        "page": Page(draft, preview, problem, may_set_rules=may_set_rules),
        "unsaved": problem and problem.message,
        "upsets": upsets,
        "reasons": [(each, reasons.in_own_language(each)) for each in reasons.FOR_A_CORRECTION],
    }


def _show(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    return render(request, "tournaments/corrections/correct.html", context)


def _cannot(
    request: HttpRequest, context: dict[str, Any], problems: list[str], status: int
) -> HttpResponse:
    typed = request.POST.get("new-text") or request.POST.get("text")
    context = context | {"problems": problems, "typed": typed}
    return render(request, "tournaments/corrections/cannot_correct.html", context, status=status)


class _Place(NamedTuple):
    address: str
    name: str
    shows_messages: bool = True


def _way_back(request: HttpRequest, visit: Visit, number: int) -> _Place:
    session = visit.session
    match request.GET.get("from"):
        case "recorder":
            own = visit.link and visit.link.get_absolute_url()
            return _Place(own or reverse("recorder", args=[session.pk]), str(session), False)
        case "audit":
            return _Place(reverse("game-audit", args=[session.pk, number]), _("Audit"))
    return _Place(f"{session.get_absolute_url()}#game-{number}", str(session))


def _go_back(request: HttpRequest, place: _Place) -> HttpResponse:
    if place.shows_messages:
        messages.success(request, _("The game has been corrected."))
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(place.address)
    return redirect(place.address)


def _seen(request: HttpRequest, log: Log) -> int:
    """The last event that the form showed. The form itself reports one that cannot be read."""
    try:
        seq: int = forms.IntegerField(min_value=0, max_value=log.seq).clean(request.POST.get("seq"))
    except forms.ValidationError:
        return log.seq
    return seq


@at_table(Access.REFEREE)
def undo(request: HttpRequest, visit: Visit) -> HttpResponse:
    log = visit.session.log
    form = UndoForm(posted(request), initial={"seq": log.seq})
    if form.is_valid():
        with errors_as_messages(request):
            reason, sent = form.cleaned_data["reason"], Sent(form.cleaned_data["seq"])
            undo_last(session=visit.session, author=visit.author, reason=reason, sent=sent)
            messages.success(request, _("Undone."))
        return redirect(visit.session)
    game = last_game(log)
    try:
        undone = undoable(game, table_of(visit.session), by_official=True).undone
    except Declined:
        undone = []
    changes = [
        Change("-", Told(line)) for line in named(map(read_stored, undone), LogRoster(log).name)
    ]
    context = {"session": visit.session, "form": form, "number": game.number, "changes": changes}
    return render(request, "tournaments/corrections/undo.html", context)
