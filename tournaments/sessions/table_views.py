"""What a table does between games: seats, latecomers, rules, and a code for those who watch."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from replays.rotation.next_game import next_table
from replays.screens.seats import change_table_html, seats_html
from tournaments.accounts.access import Access, Visit, at_table
from tournaments.common.forms import errors_into, filled
from tournaments.common.views import posted, public_url
from tournaments.sessions import setup
from tournaments.sessions.forms import ChangeTableForm, MoveForm
from tournaments.sessions.home import home_of
from tournaments.sessions.phone_limits import phone_may_set_rules
from tournaments.sessions.seats import move_player
from tournaments.sessions.suggestions import names_to_offer
from tournaments.tables import checks


@at_table(Access.RECORD)
@never_cache
def seats(request: HttpRequest, visit: Visit) -> HttpResponse:
    _check_may_seat(visit)
    session = visit.session
    form = MoveForm(posted(request), at=session, by_official=visit.may_referee)
    if form.is_valid():
        with errors_into(form):
            move_player(
                session=session,
                seen=request.POST.getlist("seen"),
                author=visit.author,
                by_official=visit.may_referee,
                **form.cleaned_data,
            )
            return redirect(request.get_full_path())
        session.log.refresh_from_db()
    screen = seats_html(
        session.log,
        next_table(session.log),
        filled(form),
        home_of(session),
        **_surroundings(request, visit, form),
    )
    return _page(request, visit, form, _("Seats and latecomers"), screen)


@at_table(Access.RECORD)
def change_table(request: HttpRequest, visit: Visit) -> HttpResponse:
    _check_may_seat(visit)
    session, now = visit.session, next_table(visit.session.log)
    form = ChangeTableForm(
        posted(request),
        rules=now.rules,
        stake=now.stake,
        currency=session.currency,
        seats=now.players,
        rotation=now.rotation,
        at=session,
        by_official=visit.may_referee,
    )
    sets_rules = visit.may_organise or phone_may_set_rules(session)
    if not sets_rules:
        form.keep_rules()
    if form.is_valid():
        with errors_into(form):
            wanted = ("players", "rules", "stake", "rotation")
            fields = {field: form.cleaned_data[field] for field in wanted}
            setup.change_table(
                session=session, author=visit.author, by_official=visit.may_referee, **fields
            )
            return redirect(_recorder(request, visit) or session)
    screen = change_table_html(
        now,
        filled(form),
        home_of(session),
        rules_fields=form.rules_fields() if sets_rules else "",
        in_a_round=bool(checks.table_of(session)),
        **_surroundings(request, visit, form),
    )
    return _page(request, visit, form, _("Seats and rules"), screen)


@at_table(Access.RECORD)
@never_cache
def followers(request: HttpRequest, visit: Visit) -> HttpResponse:
    link = visit.link or visit.session.links.filter(revoked_at=None).first()
    if not (visit.session.phone_may_mend or visit.may_organise):
        raise PermissionDenied
    back = _recorder(request, visit) or visit.session.get_absolute_url()
    context: dict[str, Any] = {"visit": visit, "session": visit.session, "back": back}
    if link:
        context["watch"] = public_url(request, reverse("follow", args=[link.followers_secret]))
        context["record"] = visit.link and public_url(request, link.get_absolute_url())
    return render(request, "tournaments/sessions/followers.html", context)


def _check_may_seat(visit: Visit) -> None:
    if not visit.may_seat:
        raise PermissionDenied(_("Only an organiser can change the seats, rules or stake."))


def _recorder(request: HttpRequest, visit: Visit) -> str:
    """These pages lead back to the recorder, if that is where they were opened."""
    if request.GET.get("back") != "recorder":
        return ""
    link = visit.link
    return link.get_absolute_url() if link else reverse("recorder", args=[visit.session.pk])


def _surroundings(request: HttpRequest, visit: Visit, form: Form) -> dict[str, Any]:
    return {
        "known": names_to_offer(request, visit.session.start_link),
        "recorder": _recorder(request, visit),
        "top": render_to_string("tournaments/sessions/form_top.html", {"form": form}, request),
    }


def _page(request: HttpRequest, visit: Visit, form: Form, title: str, screen: str) -> HttpResponse:
    context = {"session": visit.session, "form": form, "title": title, "screen": screen}
    return render(request, "tournaments/sessions/table_page.html", context)
