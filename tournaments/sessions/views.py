"""An official's buttons on a session, and its exports."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from tournaments.accounts.access import Access, Visit, at_table, organiser_only
from tournaments.common.forms import errors_into
from tournaments.common.spreadsheets import Kind
from tournaments.common.views import errors_as_messages, page_of, posted_for, public_url
from tournaments.models import Session
from tournaments.money.sources import standing_payments_towards
from tournaments.sessions import details, lists
from tournaments.sessions.closing import close_session, reopen_session
from tournaments.sessions.exports import grid_download, log_download
from tournaments.sessions.forms import DetailsForm
from tournaments.sessions.sharing import open_table_link, revoke_table_link, share_session
from tournaments.tables import checks


@at_table(Access.ORGANISE)
def edit(request: HttpRequest, visit: Visit) -> HttpResponse:
    session, author = visit.session, visit.author
    if table := checks.table_of(session):
        return redirect("tournament-settings", table.round.tournament_id)
    initial = {"name": session.name, "date": session.date}
    form = DetailsForm(posted_for(request, "save"), initial=initial)
    if form.is_valid():
        with errors_into(form):
            details.rename_session(session=session, author=author, **form.cleaned_data)
            return redirect(session)
    if (action := request.POST.get("action")) in ("set-aside", "bring-back"):
        details.set_aside(session=session, aside=action == "set-aside", author=author)
        return redirect(session)
    if action in ("settled", "owed"):
        with errors_as_messages(request):
            details.mark_settled(session=session, settled=action == "settled", author=author)
        return redirect(session)
    payments = standing_payments_towards(session).count()
    context = {"session": session, "form": form, "payments": payments}
    return render(request, "tournaments/sessions/edit.html", context)


@organiser_only
def sessions_set_aside(request: HttpRequest) -> HttpResponse:
    page = page_of(request, lists.listed(Session.objects.all(), set_aside=True))
    return render(request, "tournaments/sessions/set_aside.html", {"page": page})


@at_table(Access.ORGANISE)
def sharing(request: HttpRequest, visit: Visit) -> HttpResponse:
    session, author = visit.session, visit.author
    if request.method == "POST":
        match request.POST.get("action"):
            case "share" | "unshare" as action:
                share_session(session=session, shared=action == "share", author=author)
            case "link":
                open_table_link(session=session, author=author)
            case "revoke":
                revoke_table_link(session=session, author=author)
            case "mend" | "unmend" as action:
                with errors_as_messages(request):
                    details.let_phone_mend(session=session, allowed=action == "mend", author=author)
        return redirect("sharing", session.pk)
    link = session.links.filter(revoked_at=None).first()
    address = public_url(request, session.get_absolute_url())
    context = {
        "session": session,
        "link": link and public_url(request, link.get_absolute_url()),
        "address": address,
        "table": checks.table_of(session),
    }
    return render(request, "tournaments/sessions/sharing.html", context)


@at_table(Access.REFEREE)
@require_POST
def close(request: HttpRequest, visit: Visit) -> HttpResponse:
    with errors_as_messages(request):
        close_session(session=visit.session, author=visit.author)
    return redirect(visit.session)


@at_table(Access.REFEREE)
@require_POST
def reopen(request: HttpRequest, visit: Visit) -> HttpResponse:
    reopen_session(session=visit.session, author=visit.author)
    return redirect(visit.session)


@at_table(Access.WATCH)
def export(request: HttpRequest, visit: Visit) -> HttpResponse:
    return log_download(visit.session, hide_cards=visit.hide_cards)


@at_table(Access.WATCH)
def export_grid(request: HttpRequest, visit: Visit, kind: Kind) -> HttpResponse:
    return grid_download(visit.session, kind)
