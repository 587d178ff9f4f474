"""What Share shows, for a program that posts to a chat or draws its own picture."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.common.api.base import Resource
from tournaments.common.api.fields import Serializer
from tournaments.models import Season, Session, Tournament
from tournaments.sharing import results
from tournaments.sharing.posts import post_for
from tournaments.sharing.scoreboards import Scoreboard


class PostRow(Serializer):
    place = serializers.IntegerField()
    name = serializers.CharField()
    score = serializers.CharField(help_text="As it is written for a reader.")
    group = serializers.CharField(help_text="What the score is from, if the rows differ in that.")


class PostSerializer(Serializer):
    club = serializers.CharField()
    title = serializers.CharField()
    facts = serializers.CharField(help_text="Its dates, and how far it has come.")
    final = serializers.BooleanField()
    honour = serializers.CharField(help_text="What the leaders are called, such as “Winner”.")
    leaders = serializers.CharField(help_text="Empty after the first page, and before any game.")
    rows = PostRow(many=True)
    rest = serializers.CharField(help_text="How many players follow. Empty on the last page.")
    teams = PostRow(many=True, help_text="The best six, on the first page.")
    link = serializers.CharField(help_text="Empty unless anybody may open it.")
    text = serializers.CharField(help_text="All of this, for a chat.")


class PostQuery(Serializer):
    page = serializers.IntegerField(min_value=1, default=1, help_text="Of about 20 players.")


_described = extend_schema(responses=PostSerializer, parameters=[PostQuery], filters=False)


class Posts(Resource):
    """A result in words, in the language of `Accept-Language`."""

    referees_may = {"session", "tournament", "season"}

    @_described
    def session(self, request: Request, pk: int) -> Response:
        session = get_object_or_404(Session.objects.select_related("log"), pk=pk)
        return self._post(session, results.of_session(session))

    @_described
    def tournament(self, request: Request, pk: int) -> Response:
        tournament = get_object_or_404(Tournament, pk=pk)
        return self._post(tournament, results.of_tournament(tournament))

    @_described
    def season(self, request: Request, pk: int) -> Response:
        season = get_object_or_404(Season, pk=pk)
        return self._post(season, results.of_season(season))

    def _post(self, subject: Session | Tournament | Season, board: Scoreboard) -> Response:
        page = board.page(self.query(PostQuery)["page"])
        return Response(PostSerializer(post_for(self.request, subject, board, page)).data)
