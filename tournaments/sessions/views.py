"""Starting a session, and an organiser's buttons on it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from replays.reading.games import last_game
from replays.rotation.next_game import as_the_table_sees, choice_of
from replays.store.roster import LogRoster
from tournaments.accounts.access import Access, Visit, at_table, organiser_only
from tournaments.common.forms import errors_into
from tournaments.common.views import errors_as_messages, posted, public_url
from tournaments.sessions import recording
from tournaments.sessions.exports import log_download
from tournaments.sessions.forms import ChangeTableForm, ImportForm, SessionForm
from tournaments.sessions.imports import import_file
from tournaments.tables import checks


@organiser_only
def new_session(request: HttpRequest) -> HttpResponse:
    form = SessionForm(posted(request))
    if form.is_valid():
        wanted = ("name", "players", "direction", "rules", "stake", "rotation")
        with errors_into(form):
            fields = {field: form.cleaned_data[field] for field in wanted}
            return redirect(
                recording.start_session(author=str(request.user), draw_dealer=True, **fields)
            )
    return render(request, "tournaments/sessions/new.html", {"form": form})


@at_table(Access.ORGANISE)
def change_table(request: HttpRequest, visit: Visit) -> HttpResponse:
    log = visit.session.log
    wording = LogRoster(log).wording
    with as_the_table_sees(last_game(log)) as (sheet, seated):
        setup = sheet.table.setup
    form = ChangeTableForm(
        posted(request),
        rules=setup.rules,
        stake=setup.stake,
        seats=list(map(wording.name, seated.seats)),
        rotation=choice_of(log, seated, wording),
    )
    if form.is_valid():
        with errors_into(form):
            wanted = ("players", "rules", "stake", "rotation")
            fields = {field: form.cleaned_data[field] for field in wanted}
            recording.change_table(session=visit.session, author=visit.author, **fields)
            return redirect(visit.session)
    context = {"form": form, "session": visit.session, "table": checks.table_of(visit.session)}
    return render(request, "tournaments/sessions/change_table.html", context)


@at_table(Access.ORGANISE)
def sharing(request: HttpRequest, visit: Visit) -> HttpResponse:
    session, author = visit.session, visit.author
    if request.method == "POST":
        match request.POST.get("action"):
            case "share" | "unshare" as action:
                recording.share_session(session=session, shared=action == "share", author=author)
            case "link":
                recording.open_table_link(session=session, author=author)
            case "revoke":
                recording.revoke_table_link(session=session, author=author)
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
        recording.close_session(session=visit.session, author=visit.author)
    return redirect(visit.session)


@at_table(Access.REFEREE)
@require_POST
def reopen(request: HttpRequest, visit: Visit) -> HttpResponse:
    recording.reopen_session(session=visit.session, author=visit.author)
    return redirect(visit.session)


@at_table(Access.WATCH)
def export(request: HttpRequest, visit: Visit) -> HttpResponse:
    return log_download(visit.session, hide_cards=visit.hide_cards)


@organiser_only
def new_import(request: HttpRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        return redirect(
            import_file(filename=file.name, content=file.read(), author=str(request.user))
        )
    return render(request, "tournaments/sessions/import.html", {"form": form})
