"""Long work: asking for it, following it and fetching what it made."""

from django.http import FileResponse, Http404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import club_export
from tournaments.analysis.reports import request_report
from tournaments.api.base import Resource, file_of, get, post
from tournaments.api.fields import Shape
from tournaments.backups import shelf
from tournaments.backups.jobs import ask_for_backup
from tournaments.club_audit import audit_club
from tournaments.imports import import_file
from tournaments.jobs import retry_job
from tournaments.models import Job

_ASKED_FOR = {
    "audit": audit_club,
    "backup": ask_for_backup,
    "export": club_export.export_club,
    "fair_play": request_report,
}


class JobSerializer(serializers.ModelSerializer[Job]):
    result = serializers.DictField(help_text="What it made or, if it failed, a `message`.")

    class Meta:
        model = Job
        fields = ["id", "kind", "title", "author", "state", "percent", "result", "created_at"]


class NewJob(Shape):
    kind = serializers.ChoiceField(list(_ASKED_FOR))


class NewImport(Shape):
    file = serializers.FileField(help_text="A .tln file.")
    again = serializers.BooleanField(default=False, help_text="Even if the club has these games.")


QUEUED = {202: JobSerializer}


def queued(job: Job) -> Response:
    job.refresh_from_db()
    return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)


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
        """Imports a .tln file as a new session, whole or not at all."""
        body = self.body(NewImport)
        name, content = body["file"].name, body["file"].read()
        return queued(
            import_file(filename=name, content=content, author=self.author, again=body["again"])
        )

    @post(answer=QUEUED)
    def retry(self, request: Request, pk: int) -> Response:
        """Runs a job that has failed once more."""
        retry_job(job=(job := self.get_object()))
        return queued(job)

    @get(file_of("application/zip"))
    def file(self, request: Request, pk: int) -> FileResponse:
        """The zip that an export made."""
        job = self.get_object()
        if job.kind != club_export.KIND or not (path := club_export.file_of(job)).exists():
            raise Http404
        return FileResponse(path.open("rb"), as_attachment=True, content_type="application/zip")


class Backup(Shape):
    name = serializers.CharField(source="path.name")
    made_at = serializers.DateTimeField()
    reason = serializers.ChoiceField(shelf.Reason.choices)
    size = serializers.IntegerField(help_text="In bytes.")


class Backups(Resource):
    """The backups in the data folder, newest first. A job makes a new one."""

    serializer_class = Backup
    filter_backends = ()
    lookup_field, lookup_value_converter = "name", "str"

    def list(self, request: Request) -> Response:
        return self.paged(self.page(shelf.backups()), Backup)

    @extend_schema(responses=file_of("application/zip"))
    def retrieve(self, request: Request, name: str) -> FileResponse:
        if (backup := shelf.find_backup(name)) is None:
            raise Http404
        file = backup.path.open("rb")
        return FileResponse(file, as_attachment=True, content_type="application/zip")
