"""What a table does between games: seats, latecomers, rules, and a code for those who watch."""

from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from replays.rotation.next_game import next_table
from tournaments.accounts.access import Access, Visit, at_table
from tournaments.common.forms import errors_into
from tournaments.common.views import posted, public_url
from tournaments.sessions import setup
from tournaments.sessions.forms import ChangeTableForm, MoveForm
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
    now = next_table(session.log)
    here = {*now.players, *now.rotation.waiting}
    everybody = session.log.participants.order_by("pk").values_list("name", flat=True)
    context = {"form": form, "now": now, "gone": [name for name in everybody if name not in here]}
    return render(request, "tournaments/sessions/seats.html", _context(request, visit) | context)


@at_table(Access.RECORD)
def change_table(request: HttpRequest, visit: Visit) -> HttpResponse:
    _check_may_seat(visit)
    session, now, context = visit.session, next_table(visit.session.log), _context(request, visit)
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
    context["sets_rules"] = visit.may_organise or phone_may_set_rules(session)
    if not context["sets_rules"]:
        form.keep_rules()
    if form.is_valid():
        with errors_into(form):
            wanted = ("players", "rules", "stake", "rotation")
            fields = {field: form.cleaned_data[field] for field in wanted}
            setup.change_table(
                session=session, author=visit.author, by_official=visit.may_referee, **fields
            )
            return redirect(context["back"])
    context |= {"form": form, "now": now, "table": checks.table_of(session)}
    return render(request, "tournaments/sessions/change_table.html", context)


@at_table(Access.RECORD)
@never_cache
def followers(request: HttpRequest, visit: Visit) -> HttpResponse:
    link = visit.link or visit.session.links.filter(revoked_at=None).first()
    if not (visit.session.phone_may_mend or visit.may_organise):
        raise PermissionDenied
    context = _context(request, visit)
    if link:
        context["watch"] = public_url(request, reverse("follow", args=[link.followers_secret]))
        context["record"] = visit.link and public_url(request, link.get_absolute_url())
    return render(request, "tournaments/sessions/followers.html", context)


def _check_may_seat(visit: Visit) -> None:
    if not visit.may_seat:
        raise PermissionDenied(_("Only an organiser can change the seats, rules or stake."))


def _context(request: HttpRequest, visit: Visit) -> dict[str, Any]:
    """These pages lead back to the recorder, if that is where they were opened."""
    session, from_recorder = visit.session, request.GET.get("back") == "recorder"
    recorder = (
        visit.link.get_absolute_url() if visit.link else reverse("recorder", args=[session.pk])
    )
    return {
        "visit": visit,
        "session": session,
        "back": recorder if from_recorder else session.get_absolute_url(),
        "query": "?back=recorder" if from_recorder else "",
        "names": partial(names_to_offer, request, session.start_link),
    }
