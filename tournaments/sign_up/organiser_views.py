"""The organiser's pages about a tournament's sign-up."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from replays.errors import Declined
from tournaments.accounts.access import Access, TournamentVisit, in_tournament
from tournaments.accounts.tournament_pages import button, tournament_page
from tournaments.common.forms import answers, errors_into
from tournaments.common.views import errors_as_messages, page_of, posted, public_url
from tournaments.entries.teams import team_names
from tournaments.models import SignUp, SignUpPage
from tournaments.sign_up import deciding
from tournaments.sign_up.forms import ConfirmForm, PageForm
from tournaments.sign_up.pages import page_for, set_page, takes_sign_ups
from tournaments.sign_up.states import doubts, standings, to_confirm
from tournaments.waiting_list.places import entries_staying, length_of_list, places_of

_ROWS = 100
_QUESTIONS = 20


@never_cache
@in_tournament(Access.ORGANISE)
def sign_ups(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    if (public := page_for(visit.tournament)) is None:
        return redirect("sign-up-settings", visit.tournament.pk)
    page = page_of(request, public.sign_ups.select_related("player"), _ROWS)
    unsettled = to_confirm(page=public)
    asked = [] if visit.tournament.finished else list(unsettled[:_QUESTIONS])
    doubt = doubts(public, asked)
    return tournament_page(
        request,
        visit,
        "sign_up/sign_ups",
        public=public,
        address=public_url(request, public.get_absolute_url()),
        is_open=takes_sign_ups(public),
        places=places_of(public),
        waiting=length_of_list(public),
        unsettled=unsettled.count(),
        questions=[(each, doubt[each.sign_up.pk]) for each in standings(public, asked)],
        entered=set(entries_staying(visit.tournament).values_list("player", flat=True)),
        page=page,
        rows=standings(public, page),
    )


@in_tournament(Access.ORGANISE)
def settings(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    tournament = visit.tournament
    public = page_for(tournament) or SignUpPage(asks_team=bool(team_names(tournament)))
    form = PageForm(posted(request), page=public)
    if form.is_valid():
        with errors_into(form):
            set_page(tournament=tournament, author=visit.author, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(_the_list(visit))
    return tournament_page(request, visit, "sign_up/settings", form=form, public=public)


@in_tournament(Access.ORGANISE)
def poster(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    public = get_object_or_404(SignUpPage, tournament=visit.tournament)
    address = public_url(request, public.get_absolute_url())
    return tournament_page(request, visit, "sign_up/poster", public=public, address=address)


@button(Access.ORGANISE)
def confirm(request: HttpRequest, visit: TournamentVisit, pk: int) -> str:
    with errors_as_messages(request):
        asked = answers(ConfirmForm(request.POST))
        deciding.confirm(sign_up=_sign_up(visit, pk), author=visit.author, **asked)
    return _the_list(visit)


@button(Access.ORGANISE)
def let_in(request: HttpRequest, visit: TournamentVisit, pk: int) -> str:
    with errors_as_messages(request):
        deciding.let_in(sign_up=_sign_up(visit, pk), author=visit.author)
    return _the_list(visit)


@button(Access.ORGANISE)
def remove(request: HttpRequest, visit: TournamentVisit) -> HttpResponse | str:
    """It asks first."""
    public = get_object_or_404(SignUpPage, tournament=visit.tournament)
    ticked = [pk[:18] for pk in request.POST.getlist("sign_up")[:_ROWS] if pk.isdecimal()]
    chosen = list(public.sign_ups.filter(pk__in=ticked))
    if not chosen:
        messages.warning(request, _("Tick the sign-ups to remove."))
    elif "sure" not in request.POST:
        return tournament_page(request, visit, "sign_up/remove", rows=standings(public, chosen))
    else:
        count = deciding.remove(page=public, sign_ups=chosen, author=visit.author)
        messages.success(request, _("Sign-ups removed: %(count)d.") % {"count": count})
    return _the_list(visit)


def _sign_up(visit: TournamentVisit, pk: int) -> SignUp:
    if found := SignUp.objects.filter(page__tournament=visit.tournament, pk=pk).first():
        return found
    raise Declined("gone", _("That sign-up has been removed."))


def _the_list(visit: TournamentVisit) -> str:
    return reverse("sign-ups", args=[visit.tournament.pk])
