"""What the QR codes in the hall open: a table's card, the door's poster and a player's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments import search
from tournaments.access import opened_by_link, remember_player
from tournaments.forms.hall.play import DisputeForm, SeenForm
from tournaments.hall import disputes, entries
from tournaments.hall.agenda import version_of
from tournaments.hall.own_day import current_entries, own_day
from tournaments.models import (
    Entry,
    NameOrder,
    Player,
    Round,
    Seat,
    Session,
    TableCard,
    TableLink,
    Tournament,
)
from tournaments.money.accounts import balances_of
from tournaments.views.base import errors_as_messages, page_of
from tournaments.views.hall.base import answers


@opened_by_link(TableCard.objects.select_related("tournament"))
def table_card(request: HttpRequest, card: TableCard) -> HttpResponse:
    link = TableLink.objects.filter(
        revoked_at=None,
        session__table__number=card.number,
        session__table__round__tournament=card.tournament,
        session__table__round__status=Round.Status.IN_PLAY,
    ).first()
    return (
        redirect(link)
        if link
        else render(request, "tournaments/hall/no_round.html", {"card": card})
    )


@opened_by_link(Tournament.objects.filter(finished=False), "door_secret")
def door(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    # Those who are checked in stay in the list, so that no name moves under the next finger.
    listed = tournament.entries.exclude(status=Entry.Status.WITHDRAWN).select_related("player")
    if request.method == "POST":
        chosen = request.POST.get("entry", "")
        entry = listed.filter(pk=chosen[:18]).first() if chosen.isdecimal() else None
        with errors_as_messages(request):
            if entry:
                entries.check_in(entry=entry, author=_("the QR code at the door"))
        return redirect(request.get_full_path())
    found = listed.filter(player__in=search.find_players(request.GET.get("q", "")).values("pk"))
    page = page_of(request, found.order_by(NameOrder("player__")), 50)
    return render(request, "tournaments/hall/door.html", {"tournament": tournament, "page": page})


@opened_by_link(Player.objects.all())
def own_page(request: HttpRequest, player: Player) -> HttpResponse:
    remember_player(request, player)
    current = current_entries(player)
    version = "-".join(version_of(entry.tournament) for entry in current)
    if request.GET.get("seen") == version:
        return HttpResponse(status=204)
    days = [own_day(entry) for entry in current]
    context = {"player": player, "days": days, "version": version, "dispute_form": DisputeForm()}
    if "seen" in request.GET:
        return render(request, "tournaments/hall/own_days.html", context)
    sessions = search.listed(Session.objects.filter(attendances__player=player))
    context |= {"page": page_of(request, sessions, 10), "balances": balances_of(player)}
    return render(request, "tournaments/hall/own.html", context)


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
