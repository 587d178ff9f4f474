from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.accounts.access import organiser_only
from tournaments.common.forms import errors_into
from tournaments.common.spreadsheets import Kind, spreadsheet
from tournaments.common.views import page_of, posted
from tournaments.players.adding import add_player, find_players
from tournaments.players.forms import PlayerForm
from tournaments.players.lists.exporting import players_table


@organiser_only
def players(request: HttpRequest) -> HttpResponse:
    form = PlayerForm(posted(request))
    if form.is_valid():
        with errors_into(form):
            player = add_player(**form.cleaned_data, author=str(request.user))
            messages.success(request, _("%(player)s has been added.") % {"player": player})
            return redirect("players")
    query = typed_query(request)
    context = {"form": form, "query": query, "page": page_of(request, find_players(query), 50)}
    return render(request, "tournaments/players/list.html", context)


def typed_query(request: HttpRequest) -> str:
    return request.GET.get("q", "").strip()


@organiser_only
def export_players(request: HttpRequest, kind: Kind) -> HttpResponse:
    return spreadsheet(players_table(), title=_("Players"), kind=kind)
