"""Backups, the export of every session, and the check of every session."""

from pathlib import Path

from django.contrib import messages
from django.contrib.auth import login, logout
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.notation.limits import MAX_FILE_MB
from tournaments import club_export
from tournaments.access import organiser_only, signed_in
from tournaments.backups import shelf
from tournaments.backups.jobs import ask_for_backup, last_backup_if_failed
from tournaments.backups.new_site import restore_onto_empty_site
from tournaments.club_audit import audit_club
from tournaments.forms.backups import RestoreForm
from tournaments.forms.base import errors_into
from tournaments.models import Job, Official
from tournaments.views.base import posted_for


@organiser_only
def backups(request: HttpRequest) -> HttpResponse:
    sent = posted_for(request, "restore")
    restore = RestoreForm(sent, request.FILES if sent else None)
    if restore.is_valid():
        with errors_into(restore):
            file, organiser = restore.cleaned_data["file"], signed_in(request)
            return _restored(request, restore_onto_empty_site(file=file, organiser=organiser))
    if request.method == "POST" and not sent:
        return redirect(ask_for_backup(author=str(request.user)))
    page = Paginator(shelf.backups(), 10).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "failed": last_backup_if_failed(),
        "is_empty": shelf.is_empty(),
        "restore": restore,
        "most_mb": MAX_FILE_MB,
    }
    return render(request, "tournaments/backups.html", context)


@organiser_only
@require_safe
@never_cache
def backup_file(request: HttpRequest, name: str) -> HttpResponseBase:
    backup = shelf.find_backup(name)
    return _download(request, backup.path if backup else None, name)


@organiser_only
@require_POST
def audit(request: HttpRequest) -> HttpResponse:
    return redirect(audit_club(author=str(request.user)))


@organiser_only
@require_POST
def export(request: HttpRequest) -> HttpResponse:
    return redirect(club_export.export_club(author=str(request.user)))


@organiser_only
@require_safe
@never_cache
def export_file(request: HttpRequest, pk: int) -> HttpResponseBase:
    job = get_object_or_404(Job, pk=pk, kind=club_export.KIND, state=Job.State.DONE)
    return _download(request, club_export.file_of(job), f"sessions-{job.created_at:%Y-%m-%d}.zip")


def _restored(request: HttpRequest, account: Official | None) -> HttpResponse:
    """Every sign-in went with the club that was replaced."""
    logout(request)
    if account is None:
        message = _("The club is restored. Sign in with the password that you had in it.")
        messages.success(request, message)
        return redirect("sign-in")
    login(request, account)
    messages.success(request, _("The club is restored."))
    return redirect("home")


def _download(request: HttpRequest, path: Path | None, name: str) -> HttpResponseBase:
    if path is None or not path.exists():
        messages.error(request, _("That file is no longer kept. Make a new one."))
        return redirect("backups")
    return FileResponse(path.open("rb"), as_attachment=True, filename=name)
