"""Correcting a game."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from replays.chain import Sent
from replays.corrections import preview_correction
from replays.errors import Behind
from replays.reading import last_game
from tournaments.access import Access, Visit, at_table
from tournaments.forms.base import errors_into
from tournaments.forms.corrections import CorrectionForm
from tournaments.hall.previews import cuts_moved_by
from tournaments.sessions import correct_game
from tournaments.views.base import posted


@at_table(Access.REFEREE)
def correct(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    """Previews first. The preview's own button sends the same form again, confirmed."""
    session, log = visit.session, visit.session.log
    game = get_object_or_404(log.games, number=number)
    form, preview, upsets = CorrectionForm(posted(request), game=game), None, []
    if form.is_valid():
        data = form.cleaned_data
        with errors_into(form):
            # Play may go on in later games meanwhile, but this game must be as the form showed it.
            if log.events.filter(game=number, seq__gt=data["seq"]).exclude(line="").exists():
                raise Behind(log.seq)
            if "confirm" not in request.POST:
                preview = preview_correction(log=log, number=number, edit=data["edit"])
                upsets = cuts_moved_by(session=session, number=number, edit=data["edit"])
            else:
                correct_game(
                    session=session,
                    number=number,
                    edit=data["edit"],
                    author=visit.author,
                    reason=data["reason"],
                    sent=Sent(log.seq),
                )
                messages.success(request, _("The game has been corrected."))
                return redirect("game-audit", session.pk, number)
    context = {
        "session": session,
        "number": number,
        "has_later": number < last_game(log).number,
        "form": form,
        "upsets": upsets,
        "preview": None if "back" in request.POST else preview,
    }
    return render(request, "replays/correct.html", context)
