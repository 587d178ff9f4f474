"""Starting a session, and an organiser's buttons on it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from replays.reading import last_game
from replays.roster import LogRoster
from replays.seating import as_the_table_sees, choice_of
from tournaments import sessions
from tournaments.access import Access, Visit, at_table, organiser_only
from tournaments.downloads import log_download
from tournaments.forms.base import errors_into
from tournaments.forms.sessions import ChangeTableForm, SessionForm
from tournaments.hall import oversight
from tournaments.views.base import errors_as_messages, posted, public_url


@organiser_only
def new_session(request: HttpRequest) -> HttpResponse:
    form = SessionForm(posted(request))
    if form.is_valid():
        wanted = ("name", "players", "direction", "rules", "stake", "rotation")
        with errors_into(form):
            fields = {field: form.cleaned_data[field] for field in wanted}
            return redirect(
                sessions.start_session(author=str(request.user), draw_dealer=True, **fields)
            )
    return render(request, "tournaments/sessions/new.html", {"form": form})


@at_table(Access.ORGANISE)
def change_table(request: HttpRequest, visit: Visit) -> HttpResponse:
    log = visit.session.log
    voice = LogRoster(log).voice
    with as_the_table_sees(last_game(log)) as (sheet, seated):
        setup = sheet.table.setup
    form = ChangeTableForm(
        posted(request),
        rules=setup.rules,
        stake=setup.stake,
        seats=list(map(voice.name, seated.seats)),
        rotation=choice_of(log, seated, voice),
    )
    if form.is_valid():
        with errors_into(form):
            wanted = ("players", "rules", "stake", "rotation")
            fields = {field: form.cleaned_data[field] for field in wanted}
            sessions.change_table(session=visit.session, author=visit.author, **fields)
            return redirect(visit.session)
    context = {"form": form, "session": visit.session, "table": oversight.table_of(visit.session)}
    return render(request, "tournaments/sessions/change_table.html", context)


@at_table(Access.ORGANISE)
def sharing(request: HttpRequest, visit: Visit) -> HttpResponse:
    session, author = visit.session, visit.author
    if request.method == "POST":
        match request.POST.get("action"):
            case "share" | "unshare" as action:
                sessions.share_session(session=session, shared=action == "share", author=author)
            case "link":
                sessions.open_table_link(session=session, author=author)
            case "revoke":
                sessions.revoke_table_link(session=session, author=author)
        return redirect("sharing", session.pk)
    link = session.links.filter(revoked_at=None).first()
    address = public_url(request, session.get_absolute_url())
    context = {
        "session": session,
        "link": link and public_url(request, link.get_absolute_url()),
        "address": address,
        "table": oversight.table_of(session),
    }
    return render(request, "tournaments/sessions/sharing.html", context)


@at_table(Access.REFEREE)
@require_POST
def close(request: HttpRequest, visit: Visit) -> HttpResponse:
    with errors_as_messages(request):
        sessions.close_session(session=visit.session, author=visit.author)
    return redirect(visit.session)


@at_table(Access.REFEREE)
@require_POST
def reopen(request: HttpRequest, visit: Visit) -> HttpResponse:
    sessions.reopen_session(session=visit.session, author=visit.author)
    return redirect(visit.session)


@at_table(Access.WATCH)
def export(request: HttpRequest, visit: Visit) -> HttpResponse:
    return log_download(visit.session, hide_cards=visit.hide_cards)
