"""Asking for the check and the export of every session."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tournaments.accounts.access import organiser_only
from tournaments.backups.views import file_download
from tournaments.common.downloads import file_name
from tournaments.jobs.files import file_of
from tournaments.maintenance import club_export
from tournaments.maintenance.club_audit import audit_club
from tournaments.models import Job
from tournaments.static_pages import jobs as static_pages

_ZIPS = club_export.KIND, static_pages.KIND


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
    job = get_object_or_404(Job, pk=pk, kind__in=_ZIPS, state=Job.State.DONE)
    title = job.result.get("name", "sessions")
    return file_download(
        request, file_of(job), file_name(f"{title} {job.created_at:%Y-%m-%d}", "zip")
    )
