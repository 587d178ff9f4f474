"""The Backups page."""

from pathlib import Path

from django.contrib import messages
from django.contrib.auth import login, logout
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.notation.limits import MAX_FILE_MB
from tournaments.accounts.access import organiser_only, signed_in
from tournaments.backups import stored
from tournaments.backups.forms import RestoreForm
from tournaments.backups.jobs import ask_for_backup, last_backup_if_failed
from tournaments.backups.new_site import restore_onto_empty_site
from tournaments.common.forms import errors_into
from tournaments.common.views import posted_for
from tournaments.models import Official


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
    page = Paginator(stored.backups(), 10).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "failed": last_backup_if_failed(),
        "is_empty": stored.is_empty(),
        "restore": restore,
        "most_mb": MAX_FILE_MB,
    }
    return render(request, "tournaments/backups/backups.html", context)


@organiser_only
@require_safe
@never_cache
def backup_file(request: HttpRequest, name: str) -> HttpResponseBase:
    backup = stored.find_backup(name)
    return file_download(request, backup.path if backup else None, name)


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


def file_download(request: HttpRequest, path: Path | None, name: str) -> HttpResponseBase:
    if path is None or not path.exists():
        messages.error(request, _("That file is no longer kept. Make a new one."))
        return redirect("backups")
    return FileResponse(path.open("rb"), as_attachment=True, filename=name)
