"""The club's ratings."""

from drf_spectacular.utils import extend_schema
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
    low = serializers.IntegerField(help_text="With `high`, the rating's 90% interval.")
    high = serializers.IntegerField()
    provisional = serializers.BooleanField(help_text="It rests on too few games.")


class RatingsQuery(Serializer):
    provisional = serializers.BooleanField(
        required=False, help_text="Lists and places only those with too few games, or the rest."
    )


class Ratings(Resource):
    """Best first. If games have been played since, asking sets the worker to catch up."""

    serializer_class = Rating
    filter_backends = ()
    referees_may = {"list"}

    @extend_schema(parameters=[RatingsQuery])
    def list(self, request: Request) -> Response:
        refresh_if_stale()
        ratings = table.ratings_in_order(**self.query(RatingsQuery))
        return self.paged(table.with_players(self.page(ratings)), Rating)
