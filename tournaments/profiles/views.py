"""A player's pages: their own, their figures, and the organiser's page about them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournaments.accounts.access import opened_by_link, organiser_only
from tournaments.accounts.visibility import remember_player
from tournaments.common import versions
from tournaments.common.forms import answers, errors_into
from tournaments.common.views import errors_as_messages, number_in, page_of, posted_for, public_url
from tournaments.models import Player, Seat
from tournaments.money.accounts import balances_of
from tournaments.players.adding import find_players, private_link, renew_private_link
from tournaments.players.deleting import why_kept
from tournaments.players.forms import AnonymiseForm, DeleteForm, MergeForm, PlayerForm
from tournaments.players.identities import rename_player
from tournaments.players.matching import Matcher
from tournaments.players.views import typed_query
from tournaments.profiles.anonymising import anonymise_player
from tournaments.profiles.deleting import remove_player
from tournaments.profiles.merging import merge_players
from tournaments.profiles.own_day import current_entries, own_day, own_version
from tournaments.profiles.own_tables import OwnTables
from tournaments.profiles.profile import profile_of
from tournaments.ratings.jobs import refresh_if_stale
from tournaments.rounds import disputes
from tournaments.rounds.forms import DisputeForm, SeenForm
from tournaments.sign_up.states import waits_of


@opened_by_link(Player.objects.all())
def own_page(request: HttpRequest, player: Player) -> HttpResponse:
    remember_player(request, player)
    current = current_entries(player)
    version = own_version(player, current)
    if versions.is_shown(request, version):
        return HttpResponse(status=204)
    waits = waits_of(player)
    # Somebody who withdrew and signed up again is waiting, and no longer withdrawn.
    awaited = {each.sign_up.page.tournament for each in waits}
    days = [
        d for d in map(own_day, current) if d.record.rounds or d.entry.tournament not in awaited
    ]
    tables = OwnTables(player, days)
    context = {
        "player": player,
        "days": days,
        "waits": waits,
        "version": version,
        "dispute_form": DisputeForm(),
        "balances": balances_of(player),
        "tables_tag": tables.tag,
        "page_number": number_in(request, "page") or 1,
    }
    is_poll = versions.seen(request) is not None
    if not (is_poll and request.GET.get("tables") == tables.tag):
        context["page"] = page_of(request, tables.listed(), 10)
    name = "own_days" if is_poll else "own"
    return render(request, f"tournaments/profiles/{name}.html", context)


@opened_by_link(Player.objects.all())
@require_POST
def answer_for_table(request: HttpRequest, player: Player, seat: int) -> HttpResponse:
    """Confirms the results of the player's table or, with a reason, disputes them."""
    own = get_object_or_404(Seat, pk=seat, entry__player=player)
    with errors_as_messages(request):
        if "reason" in request.POST:
            disputes.dispute_results(seat=own, **answers(DisputeForm(request.POST)))
        else:
            disputes.confirm_results(seat=own, **answers(SeenForm(request.POST)))
    return redirect("own-page", player.secret)


def player(request: HttpRequest, pk: int) -> HttpResponse:
    return _profile(request, get_object_or_404(Player, pk=pk), "player")


@opened_by_link(Player.objects.all())
def own_figures(request: HttpRequest, player: Player) -> HttpResponse:
    remember_player(request, player)
    return _profile(request, player, "own_figures")


def _profile(request: HttpRequest, player: Player, template: str) -> HttpResponse:
    job = refresh_if_stale()
    profile = profile_of(player, request.user, page=request.GET.get("page"))
    context = {"profile": profile, "job": job}
    return render(request, f"tournaments/profiles/{template}.html", context)


_MOST_OFFERED = 10


@never_cache
@organiser_only
def edit_player(request: HttpRequest, pk: int) -> HttpResponse:
    player, author = get_object_or_404(Player, pk=pk), str(request.user)
    now = {"name": player.name, "note": player.note}
    rename = PlayerForm(posted_for(request, "rename"), initial=now)
    merge = MergeForm(posted_for(request, "merge"))
    anonymise = AnonymiseForm(posted_for(request, "anonymise"))
    delete = DeleteForm(posted_for(request, "delete"))

    def done(message: str) -> HttpResponse:
        messages.success(request, message % {"player": player})
        return redirect("edit-player", pk)

    if rename.is_valid():
        with errors_into(rename):
            rename_player(player=player, author=author, **rename.cleaned_data)
            return done(_("The player is now called %(player)s."))
    if merge.is_valid():
        with errors_into(merge):
            merge_players(keep=player, duplicate=merge.cleaned_data["duplicate"], author=author)
            return done(_("The duplicate’s games and payments now belong to %(player)s."))
    if anonymise.is_valid():
        with errors_into(anonymise):
            anonymise_player(player=player, author=author)
            return done(_("The player is now called %(player)s."))
    if delete.is_valid():
        with errors_into(delete):
            remove_player(player=player, author=author)
            messages.success(request, _("%(player)s has been deleted.") % {"player": player})
            return redirect("players")
    if posted_for(request, "renew"):
        renew_private_link(player=player, author=author)
        return done(_("%(player)s has a new link, and the old one no longer works."))

    query = typed_query(request) or player.name
    context = {
        "player": player,
        "rename": rename,
        "merge": merge,
        "anonymise": anonymise,
        "delete": delete,
        "why_kept": why_kept(player),
        "query": query,
        "offered": _duplicates(player, query),
        "link": public_url(request, private_link(player)),
    }
    return render(request, "tournaments/profiles/edit.html", context)


def _duplicates(player: Player, query: str) -> list[Player]:
    """Those whose name could be the same come first."""
    found = Matcher().match(query)
    alike = [each.pk for each in (found.player, *found.near) if each]
    offered = [*find_players().filter(pk__in=alike), *find_players(query)[: _MOST_OFFERED + 1]]
    return [other for other in dict.fromkeys(offered) if other != player][:_MOST_OFFERED]
