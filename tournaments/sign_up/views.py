"""The pages that need no account: a tournament's public page, and a sign-up's private link."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from engine.rules.rule_set import Rules
from engine.spelling import tone_folded
from replays.errors import Declined
from tournaments.accounts.access import opened_by_link
from tournaments.accounts.throttling import Throttled, count_sign_up
from tournaments.accounts.visibility import member, remember_sign_up, remembered_sign_ups
from tournaments.common.views import errors_as_messages, public_url
from tournaments.models import Entry, Player, Round, SignUp, SignUpPage
from tournaments.players.adding import private_link
from tournaments.sign_up import signing_up
from tournaments.sign_up.calendar import calendar_file
from tournaments.sign_up.forms import MemberForm, NameForm
from tournaments.sign_up.pages import takes_sign_ups
from tournaments.sign_up.states import Standing, State, standing_of, standings
from tournaments.statistics.tallies import games_played
from tournaments.waiting_list.places import entries_staying, places_of

_by_address = opened_by_link(
    SignUpPage.objects.exclude(status=SignUpPage.Status.HIDDEN).select_related("tournament")
)
_by_private_link = opened_by_link(SignUp.objects.select_related("page__tournament"))


@_by_address
def public_page(request: HttpRequest, page: SignUpPage) -> HttpResponse:
    """It shows no name that this browser did not give, and opens none of the tournament's pages."""
    player = member(request)
    by_name, by_link = NameForm(page=page), MemberForm(page=page, auto_id="member-%s")
    wait = None
    if request.method == "POST":
        if player and "member" in request.POST:
            sent = by_link = MemberForm(request.POST, page=page, auto_id="member-%s")
        else:
            sent = by_name = NameForm(request.POST, page=page)
        try:
            if sent.is_valid():
                return redirect(_sign_up(request, page, sent.cleaned_data, player))
        except Declined as declined:
            sent.add_error(None, declined.message)
            if isinstance(declined, Throttled):
                wait = declined.seconds
    context = _about(page) | _made_here(request, page, player)
    context |= {"player": player, "by_name": by_name, "by_link": by_link, "places": places_of(page)}
    response = render(request, "tournaments/sign_up/public.html", context)
    if wait:
        response.status_code, response["Retry-After"] = 429, wait
    return response


def _sign_up(
    request: HttpRequest, page: SignUpPage, typed: dict[str, Any], player: Player | None
) -> SignUp:
    count_sign_up(request)
    if player and "name" not in typed:
        if request.POST["member"] != str(player.pk):
            raise Declined("stale", _("This browser has since opened another player’s link."))
        return signing_up.sign_up_member(page=page, player=player, **typed)
    if earlier := _same_as_before(request, page, typed):
        signing_up.sign_up_again(sign_up=earlier, contact=typed["contact"])
        told = _("This browser has signed up that name before. For somebody else, add a nickname.")
        messages.info(request, told)
        return earlier
    new = signing_up.sign_up_by_name(page=page, **typed)
    remember_sign_up(request, new)
    return new


def _typed_here(request: HttpRequest, page: SignUpPage) -> QuerySet[SignUp]:
    return remembered_sign_ups(request).filter(page=page)


def _same_as_before(request: HttpRequest, page: SignUpPage, typed: dict[str, Any]) -> SignUp | None:
    """Somebody who is not sure that it worked, or forgot their number, takes no second place."""
    name, team = tone_folded(typed["name"]), tone_folded(typed.get("team", ""))
    for each in _typed_here(request, page):
        two_contacts = len({each.contact, typed["contact"]} - {""}) == 2
        if tone_folded(each.name) == name and tone_folded(each.team) == team and not two_contacts:
            return each
    return None


def _made_here(request: HttpRequest, page: SignUpPage, player: Player | None) -> dict[str, Any]:
    """So that somebody who has lost their link finds it again."""
    own = signing_up.own_sign_up(page, player) if player else None
    made = list(dict.fromkeys([*filter(None, [own]), *_typed_here(request, page)]))
    return {
        "made_here": standings(page, made) if made else [],
        "offers_one_tap": player and not own,
        "is_entered": player and entries_staying(page.tournament).filter(player=player).exists(),
    }


@_by_address
def calendar(request: HttpRequest, page: SignUpPage) -> HttpResponse:
    return calendar_file(request, page)


@_by_private_link
def own_sign_up(request: HttpRequest, sign_up: SignUp) -> HttpResponse:
    """Its one button signs up again."""
    if request.method == "POST":
        with errors_as_messages(request):
            count_sign_up(request)
            signing_up.sign_up_again(sign_up=sign_up)
        return redirect(sign_up)
    now = standing_of(sign_up)
    seats = now.entry and now.entry.seats.filter(round__status=Round.Status.IN_PLAY)
    context = _about(sign_up.page) | {
        "sign_up": sign_up,
        "now": now,
        "seat": seats and seats.select_related("round", "table").first(),
        "address": public_url(request, sign_up.get_absolute_url()),
        "own_page": _own_page(now),
    }
    return render(request, "tournaments/sign_up/own.html", context)


def _own_page(now: Standing) -> str:
    """It opens the club's private results, so it waits until they have really come."""
    entry = now.entry
    if entry and entry.player.secret == now.sign_up.player_secret and _has_come(entry):
        return private_link(entry.player)
    return ""


def _has_come(entry: Entry) -> bool:
    """A seat proves nothing: without check-in, the draw takes somebody who stayed at home."""
    if entry.tournament.needs_check_in and entry.status == Entry.Status.PRESENT:
        return True
    return entry.player.attendances.alias(games=games_played()).filter(games__gt=0).exists()


@_by_private_link
def withdraw(request: HttpRequest, sign_up: SignUp) -> HttpResponse:
    if request.method == "POST":
        with errors_as_messages(request):
            signing_up.withdraw(sign_up=sign_up)
    elif (now := standing_of(sign_up)).state != State.WITHDRAWN:
        context = _about(sign_up.page) | {"sign_up": sign_up, "now": now}
        return render(request, "tournaments/sign_up/withdraw.html", context)
    return redirect(sign_up)


def _about(page: SignUpPage) -> dict[str, Any]:
    tournament = page.tournament
    rules = Rules.parse(tournament.rules)
    return {
        "public": page,
        "tournament": tournament,
        "rules": rules,
        "is_open": takes_sign_ups(page),
    }
