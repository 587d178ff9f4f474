"""Undo, and correcting a game."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from replays.errors import Declined
from replays.models import Event, Log
from replays.reading.games import last_game, written
from replays.reading.history import changes_since, history, sheet_at
from replays.recording.corrections import preview_correction
from replays.recording.edits import Edit
from replays.store.chain import Sent
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from tournaments.accounts.access import Access, Visit, at_table
from tournaments.common.forms import errors_into
from tournaments.common.views import errors_as_messages, posted
from tournaments.corrections.forms import CorrectionForm, UndoForm
from tournaments.corrections.previews import cuts_moved_by
from tournaments.corrections.stale_forms import carry_over
from tournaments.sessions.recording import correct_game, undo_last, undoable
from tournaments.tables.checks import table_of


@at_table(Access.REFEREE)
def correct(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    """Previews first. The preview's own button sends the same form again, confirmed."""
    session, log = visit.session, visit.session.log
    context: dict[str, Any] = {"session": session, "number": number}
    if (game := log.games.filter(number=number).first()) is None:
        if "text" not in request.POST:
            raise Http404
        context["typed"] = request.POST["text"]
        return render(request, "tournaments/corrections/correct_gone.html", context, status=404)
    now, seen = Sheet.of(game), _seen(request, log)
    since = changes_since(log, number, seen)
    shown = (sheet_at(log, number, seen) if since else None) or now
    form = CorrectionForm(posted(request), log=log, sheet=shown)
    ready, confirmed = form.is_valid(), "confirm" in request.POST
    if ready and since:
        # A table that plays on would otherwise be ahead of every preview, for ever.
        only_play = shown.over == now.over and all(e.kind == Event.Kind.LINE for e in since)
        confirmed &= only_play and form.cleaned_data["caught_up"]
        context["meanwhile"] = history(log, since, hide_cards=False)
        data, questions = carry_over(form, CorrectionForm(log=log, sheet=now))
        if data is None:
            ready, context["questions"] = False, questions
        else:
            form = CorrectionForm(data, log=log, sheet=now)
            ready = form.is_valid()
        if ready and _may_be_done_already(form.cleaned_data["edit"], since):
            message = _("This game has been corrected meanwhile. Is your correction still needed?")
            form.add_error(None, message)
            ready = False
    if ready and "back" not in request.POST:
        asked = {"number": number, "edit": form.cleaned_data["edit"]}
        with errors_into(form):
            if confirmed:
                correct_game(
                    session=session,
                    author=visit.author,
                    reason=form.cleaned_data["reason"],
                    sent=Sent(log.seq),
                    **asked,
                )
                messages.success(request, _("The game has been corrected."))
                return redirect("game-audit", session.pk, number)
            context |= {
                "preview": preview_correction(log=log, **asked),
                "upsets": cuts_moved_by(session=session, **asked),
            }
    context |= {"form": form, "has_later": number < last_game(log).number}
    return render(request, "tournaments/corrections/correct.html", context)


def _may_be_done_already(edit: Edit, since: Iterable[Event]) -> bool:
    """An exchange that is made twice undoes itself, and a penalty counts twice."""
    return bool(edit.exchange or edit.added) and any(e.kind == Event.Kind.CORRECTION for e in since)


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
    try:
        lines = written(
            "\n".join(undoable(last_game(log), table_of(visit.session), by_official=True).undone),
            LogRoster(log),
        )
    except Declined:
        lines = []
    context = {"session": visit.session, "form": form, "lines": lines}
    return render(request, "tournaments/corrections/undo.html", context)
