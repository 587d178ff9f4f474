"""Jobs of every kind: asking for one, following it and fetching what it made."""

from django.http import FileResponse, Http404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.analysis.reports import request_report
from tournaments.backups.jobs import ask_for_backup
from tournaments.common.api.base import Resource, file_of, get, post
from tournaments.common.api.fields import Serializer
from tournaments.jobs import files
from tournaments.jobs.api import QUEUED, JobSerializer, queued
from tournaments.jobs.running import retry_job
from tournaments.maintenance import club_export
from tournaments.maintenance.club_audit import audit_club
from tournaments.models import Job
from tournaments.sessions.importing.api import NewImport
from tournaments.sessions.imports import import_file, import_link

_ASKED_FOR = {
    "audit": audit_club,
    "backup": ask_for_backup,
    "export": club_export.export_club,
    "fair_play": request_report,
}


class NewJob(Serializer):
    kind = serializers.ChoiceField(list(_ASKED_FOR))


class Jobs(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource):
    """Work for the worker. Ask again until `state` is `done` or `failed`."""

    queryset = Job.objects.order_by("-pk")
    serializer_class = JobSerializer
    filterset_fields = ["kind", "state"]

    @extend_schema(request=NewJob, responses=QUEUED)
    def create(self, request: Request) -> Response:
        """Asks for a check of every session, a backup, an export or the fair-play report."""
        return queued(_ASKED_FOR[self.body(NewJob)["kind"]](author=self.author))

    @extend_schema(request=NewImport, responses=QUEUED)
    @action(["post"], detail=False, parser_classes=[MultiPartParser])
    def imports(self, request: Request) -> Response:
        """Imports a .tln file, a phone’s link, or a grid of scores, whole or not at all."""
        body = self.body(NewImport)
        if "link" in body:
            return queued(import_link(author=self.author, **body))
        file = body.pop("file")
        return queued(
            import_file(filename=file.name, content=file.read(), author=self.author, **body)
        )

    @post(answer=QUEUED)
    def retry(self, request: Request, pk: int) -> Response:
        """Runs a job that has failed once more."""
        retry_job(job=(job := self.get_object()))
        return queued(job)

    @get(file_of("application/zip"))
    def file(self, request: Request, pk: int) -> FileResponse:
        """The zip that an export made, of sessions or of static pages."""
        job = self.get_object()
        if not (path := files.file_of(job)).exists():
            raise Http404
        return FileResponse(path.open("rb"), as_attachment=True, content_type="application/zip")
