"""The pages of an import of a list: the file, its preview, and what it did."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.accounts.access import organiser_only
from tournaments.common.forms import errors_into
from tournaments.common.tables.choosing import unpacked
from tournaments.common.views import errors_as_messages, posted
from tournaments.entries import list_imports
from tournaments.models import ListImport, Tournament
from tournaments.players.lists.forms import ListForm
from tournaments.players.lists.preview import Preview

_RECENT = 10


@organiser_only
def import_players(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """Into the club, and into the tournament too if there is one."""
    tournament = None if pk is None else get_object_or_404(Tournament, pk=pk)
    if "source" in request.POST:
        with errors_as_messages(request):
            preview = Preview(unpacked(request.POST["source"]), request.POST)
            return _answer(request, tournament, preview)
        return redirect(request.path)
    form = ListForm(posted(request), request.FILES or None)
    if form.is_valid():
        with errors_into(form):
            return preview_page(request, tournament, Preview(form.cleaned_data["source"], {}))
    earlier = ListImport.objects.filter(tournament=tournament).exclude(added=0, entered=0)
    context = {"form": form, "tournament": tournament, "earlier": earlier[:_RECENT]}
    return render(request, "tournaments/entries/import.html", context)


def _answer(request: HttpRequest, tournament: Tournament | None, preview: Preview) -> HttpResponse:
    if request.POST.get("action") != "import":
        return preview_page(request, tournament, preview)
    if not preview.was_shown:
        messages.warning(request, _("The list was read again with your choices. Check it first."))
    elif preview.is_settled and not preview.refused:
        with errors_as_messages(request):
            done, _players = list_imports.import_players(
                rows=preview.rows,
                choices=preview.choices,
                tournament=tournament,
                author=str(request.user),
            )
            return redirect(done)
    elif preview.refused:
        messages.error(request, preview.refused.message)
    elif preview.unanswered:
        message = _("Nobody has been added yet. Questions to answer first: %(count)d.")
        messages.warning(request, message % {"count": preview.unanswered})
    return preview_page(request, tournament, preview)


def preview_page(
    request: HttpRequest, tournament: Tournament | None, preview: Preview
) -> HttpResponse:
    context = preview.context() | {"tournament": tournament}
    return render(request, "tournaments/entries/preview.html", context)


@organiser_only
def list_import(request: HttpRequest, pk: int) -> HttpResponse:
    done = get_object_or_404(ListImport, pk=pk)
    if request.method == "POST":
        with errors_as_messages(request):
            undone = list_imports.undo_import(done=done, author=str(request.user))
            said = [_("Removed from the club: %(removed)d.")]
            if done.tournament:
                said.append(_("Taken out of the tournament: %(removed_entries)d."))
            messages.success(request, " ".join(said) % undone._asdict())
        return redirect(done)
    context = {"done": done, "players": list_imports.remaining(done)}
    return render(request, "tournaments/entries/imported.html", context)
