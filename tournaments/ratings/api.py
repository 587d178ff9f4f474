"""The club's ratings."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.common.api.base import Resource
from tournaments.common.api.fields import Serializer
from tournaments.players.api import PlayerSerializer
from tournaments.ratings import table
from tournaments.ratings.jobs import refresh_if_stale


class Rating(Serializer):
    place = serializers.IntegerField()
    player = PlayerSerializer()
    rating = serializers.IntegerField(source="rating.value")
    games = serializers.IntegerField(source="rating.games")


class Ratings(Resource):
    """Best first. If games have been played since, asking sets the worker to catch up."""

    serializer_class = Rating
    filter_backends = ()
    referees_may = {"list"}

    def list(self, request: Request) -> Response:
        refresh_if_stale()
        return self.paged(table.with_players(self.page(table.ratings_in_order())), Rating)
