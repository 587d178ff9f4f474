"""Listing and fetching backups."""

from django.http import FileResponse, Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.backups import stored
from tournaments.common.api.base import Resource, file_of
from tournaments.common.api.fields import Serializer


class Backup(Serializer):
    name = serializers.CharField(source="path.name")
    made_at = serializers.DateTimeField()
    reason = serializers.ChoiceField(stored.Reason.choices)
    size = serializers.IntegerField(help_text="In bytes.")


class Backups(Resource):
    """The backups in the data folder, newest first. A job makes a new one."""

    serializer_class = Backup
    filter_backends = ()
    lookup_field, lookup_value_converter = "name", "str"

    def list(self, request: Request) -> Response:
        return self.paged(self.page(stored.backups()), Backup)

    @extend_schema(responses=file_of("application/zip"))
    def retrieve(self, request: Request, name: str) -> FileResponse:
        if (backup := stored.find_backup(name)) is None:
            raise Http404
        file = backup.path.open("rb")
        return FileResponse(file, as_attachment=True, content_type="application/zip")
