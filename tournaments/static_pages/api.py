"""Asking for static pages."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.common.api.base import Resource
from tournaments.common.api.fields import Serializer
from tournaments.jobs.api import QUEUED, queued
from tournaments.models import Season, Tournament
from tournaments.static_pages.jobs import export_pages


class SeasonPages(Serializer):
    private_events = serializers.BooleanField(
        default=False, help_text="Take in the games of events that are not shared."
    )


class StaticPages(Resource):
    """A zip of pages for any file host. When the job is done, it is at `jobs/{id}/file/`."""

    @extend_schema(request=None, responses=QUEUED)
    def tournament(self, request: Request, pk: int) -> Response:
        tournament = get_object_or_404(Tournament, pk=pk)
        return queued(export_pages(subject=tournament, author=self.author))

    @extend_schema(request=SeasonPages, responses=QUEUED)
    def season(self, request: Request, pk: int) -> Response:
        season = get_object_or_404(Season, pk=pk)
        return queued(export_pages(subject=season, author=self.author, **self.body(SeasonPages)))
