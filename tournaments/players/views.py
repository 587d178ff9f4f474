from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.accounts.access import organiser_only
from tournaments.common.forms import errors_into
from tournaments.common.spreadsheets import Kind, spreadsheet
from tournaments.common.views import page_of, posted
from tournaments.players.adding import add_player, find_players
from tournaments.players.forms import NewPlayerForm
from tournaments.players.games import game_together
from tournaments.players.lists.exporting import players_table
from tournaments.players.matching import spelt_two_ways


@organiser_only
def players(request: HttpRequest) -> HttpResponse:
    form = NewPlayerForm(posted(request))
    if form.is_valid():
        if known := form.cleaned_data.pop("known"):
            messages.info(request, _("%(player)s is in the club already.") % {"player": known})
            return redirect("players")
        with errors_into(form):
            player = add_player(**form.cleaned_data, author=str(request.user))
            messages.success(request, _("%(player)s has been added.") % {"player": player})
            return redirect("players")
    query = typed_query(request)
    context = {"form": form, "query": query, "page": page_of(request, find_players(query), 50)}
    context["twins"] = [pair for pair in spelt_two_ways() if not game_together(*pair)]
    return render(request, "tournaments/players/list.html", context)


def typed_query(request: HttpRequest) -> str:
    return request.GET.get("q", "").strip()


@organiser_only
def export_players(request: HttpRequest, kind: Kind) -> HttpResponse:
    return spreadsheet(players_table(), title=_("Players"), kind=kind)
