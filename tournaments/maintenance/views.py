"""Asking for the check and the export of every session."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tournaments.accounts.access import organiser_only
from tournaments.backups.views import file_download
from tournaments.maintenance import club_export
from tournaments.maintenance.club_audit import audit_club
from tournaments.models import Job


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
    return file_download(
        request, club_export.file_of(job), f"sessions-{job.created_at:%Y-%m-%d}.zip"
    )
