"""Starting a table, by an organiser or by members, and letting the others follow it."""

from datetime import timedelta

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from tournaments.accounts import access, visibility
from tournaments.accounts.access import opened_by_link, organiser_only
from tournaments.accounts.club import let_phones_mend
from tournaments.common.forms import errors_into
from tournaments.common.views import page_of, posted, public_url
from tournaments.models import Session, StartLink
from tournaments.sessions import lists, start_links
from tournaments.sessions.forms import SessionForm
from tournaments.sessions.setup import start_session
from tournaments.sessions.suggestions import last_table, names_to_offer


@organiser_only
def new_session(request: HttpRequest) -> HttpResponse:
    form = SessionForm(posted(request), **last_table(request, None))
    if form.is_valid():
        with errors_into(form):
            return redirect(
                start_session(author=str(request.user), draw_dealer=True, **form.table())
            )
    context = {"form": form, "names": names_to_offer(request, None)}
    return render(request, "tournaments/sessions/new.html", context)


@opened_by_link(StartLink.objects.all())
def start_table(request: HttpRequest, link: StartLink) -> HttpResponse:
    if link.revoked:
        raise PermissionDenied(access.link_is_dead())
    form = SessionForm(posted(request), by_official=False, **last_table(request, link))
    if form.is_valid():
        with errors_into(form):
            table_link = start_links.start_own_table(link=link, **form.table())
            visibility.remember_link(request, table_link)
            return redirect(table_link)
    # An evening may run past midnight.
    since = timezone.localdate() - timedelta(days=1)
    own = visibility.recorded_sessions(request).filter(
        table=None, log__closed=False, date__gte=since
    )
    context = {"form": form, "names": names_to_offer(request, link), "own": own.first()}
    return render(request, "tournaments/sessions/new.html", context)


@login_not_required
@never_cache
def follow(request: HttpRequest, secret: str) -> HttpResponse:
    if session := visibility.follow_link(request, secret):
        return redirect(session)
    return access.wrong_link(request, access.link_is_dead())


@never_cache
@organiser_only
def own_tables(request: HttpRequest) -> HttpResponse:
    author = str(request.user)
    if request.method == "POST":
        match request.POST.get("action"):
            case "link":
                start_links.open_start_link(author=author)
            case "show-names" | "hide-names" as action if start_links.live_start_link():
                start_links.open_start_link(author=author, suggests_names=action == "show-names")
            case "revoke":
                start_links.revoke_start_link(author=author, stop_tables="stop" in request.POST)
            case "mend" | "unmend" as action:
                let_phones_mend(allowed=action == "mend", author=author)
        return redirect("own-tables")
    link = start_links.live_start_link()
    context = {
        "link": link,
        "address": link and public_url(request, link.get_absolute_url()),
        "page": page_of(request, lists.listed(Session.objects.exclude(start_link=None)), 10),
    }
    return render(request, "tournaments/sessions/own_tables.html", context)
