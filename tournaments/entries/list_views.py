"""Importing a list of names into the club, and into a tournament if one is named."""

from collections import Counter
from collections.abc import Mapping

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import ngettext

from tournaments.accounts.access import organiser_only
from tournaments.common.forms import errors_into
from tournaments.common.views import errors_as_messages, posted
from tournaments.entries.entering import enter_players
from tournaments.models import Tournament
from tournaments.players.lists.forms import ListForm, PreviewForm
from tournaments.players.lists.importing import Choice, import_list, preview_list, read_list
from tournaments.players.lists.reader import PlayerList
from tournaments.players.lists.wording import why_skipped


@organiser_only
def import_players(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """Into the club, and into the tournament too if there is one."""
    tournament = None if pk is None else get_object_or_404(Tournament, pk=pk)
    if "rows" in request.POST:
        return _confirm(request, tournament)
    form = ListForm(posted(request), request.FILES or None)
    if form.is_valid():
        with errors_into(form):
            return _preview(request, tournament, read_list(form.cleaned_data["source"]), {})
    context = {"form": form, "tournament": tournament}
    return render(request, "tournaments/entries/import.html", context)


def _confirm(request: HttpRequest, tournament: Tournament | None) -> HttpResponse:
    form, author = PreviewForm(request.POST), str(request.user)
    if not form.is_valid():
        messages.error(request, str(form.errors["rows"][0]))
        return redirect(request.path)
    rows = form.cleaned_data["rows"]
    with errors_as_messages(request), transaction.atomic():
        players = import_list(rows=rows, choices=form.choices, author=author)
        if tournament:
            enter_players(tournament=tournament, players=players, author=author)
        done = ngettext("Imported %(count)d player.", "Imported %(count)d players.", len(players))
        messages.success(request, done % {"count": len(players)})
        return redirect(tournament or "players")
    return _preview(request, tournament, PlayerList(rows), form.choices)


def _preview(
    request: HttpRequest,
    tournament: Tournament | None,
    player_list: PlayerList,
    choices: Mapping[int, Choice],
) -> HttpResponse:
    matches = preview_list(player_list.rows)
    context = {
        "tournament": tournament,
        "player_list": player_list,
        "packed": PreviewForm.packed(player_list.rows),
        "counts": Counter(match.status.value for match in matches),
        "lines": [
            (match, choices.get(index), match.row.skip and why_skipped(match.row.skip))
            for index, match in enumerate(matches)
        ],
    }
    return render(request, "tournaments/entries/preview.html", context)
