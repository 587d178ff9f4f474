"""An official takes back the last tap."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from replays.chain import Sent
from replays.errors import Declined
from replays.reading import last_game, written
from replays.roster import LogRoster
from tournaments.access import Access, Visit, at_table
from tournaments.forms.base import LineField
from tournaments.sessions import undo_last, undoable
from tournaments.views.base import errors_as_messages, posted


class _UndoForm(forms.Form):
    seq = forms.IntegerField(widget=forms.HiddenInput)
    reason = LineField(label=gettext_lazy("Reason"), max_length=300, required=False)


@at_table(Access.REFEREE)
def undo(request: HttpRequest, visit: Visit) -> HttpResponse:
    log = visit.session.log
    form = _UndoForm(posted(request), initial={"seq": log.seq})
    if form.is_valid():
        with errors_as_messages(request):
            reason, sent = form.cleaned_data["reason"], Sent(form.cleaned_data["seq"])
            undo_last(session=visit.session, author=visit.author, reason=reason, sent=sent)
            messages.success(request, _("Undone."))
        return redirect(visit.session)
    try:
        lines = written(
            "\n".join(undoable(last_game(log), by_official=True).undone), LogRoster(log)
        )
    except Declined:
        lines = []
    context = {"session": visit.session, "form": form, "lines": lines}
    return render(request, "replays/undo.html", context)
