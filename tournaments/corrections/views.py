"""Undo, and correcting a game."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from replays.correcting import screen
from replays.errors import Declined
from replays.reading.games import last_game
from replays.store.chain import Sent
from replays.store.roster import LogRoster
from tournaments.accounts.access import Access, Visit, at_table
from tournaments.common.views import errors_as_messages, posted
from tournaments.corrections.corrector import ClubCorrector
from tournaments.corrections.forms import UndoForm
from tournaments.sessions.recording import undo_last
from tournaments.sessions.scorekeeper import undoable
from tournaments.tables.checks import table_of


@at_table(Access.RECORD)
def correct(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    if "text" not in request.POST and visit.session.log.game(number) is None:
        raise Http404
    corrector = ClubCorrector(request, visit, number)
    answer = screen.correct(corrector, dict(request.POST.lists()))
    if not answer.saved:
        context = {"number": number, "screen": answer.html}
        return render(
            request, "tournaments/corrections/correct.html", context, status=answer.status
        )
    # The recorder has no place for a message.
    if corrector.came_from != "recorder":
        messages.success(request, _("The game has been corrected."))
    # The page's script goes back by itself. Following a redirect, it would use the message up.
    if "X-Requested-With" in request.headers:
        return HttpResponse(status=answer.status)
    return redirect(corrector.back.address)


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
        tap = undoable(game, table_of(visit.session), by_official=True)
        changes = tap.changes(game, LogRoster(log).name)
    except Declined:
        changes = []
    context = {"session": visit.session, "form": form, "number": game.number, "changes": changes}
    return render(request, "tournaments/corrections/undo.html", context)
