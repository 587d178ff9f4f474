"""The shapes in which calls give a review. A point is an opponent finished ahead of."""

from typing import Any

from rest_framework import serializers

from engine.cards import codes
from tournaments.common.api.fields import Serializer


class CardsField(serializers.CharField):
    def to_representation(self, value: Any) -> str:
        return codes(value)


class ReviewedPlayer(Serializer):
    name = serializers.CharField()
    seat = serializers.IntegerField()
    places = serializers.ListField(
        child=serializers.FloatField(allow_null=True),
        help_text="The expected place at each step of the replay. Null during the deal.",
    )
    deal = serializers.FloatField(help_text="Points above par that the cards promised.")
    play = serializers.FloatField(help_text="The rest of `result`.")
    result = serializers.FloatField(help_text="Points above par.")


class ReviewedMove(Serializer):
    cards = CardsField(help_text="Empty for a pass.")
    text = serializers.CharField()


class JudgedMove(Serializer):
    cards = CardsField(help_text="Empty for a pass.")
    loss = serializers.FloatField(allow_null=True)
    verdict = serializers.CharField(help_text="`best`, `close`, `costly`, or `unknown` for suits.")


class Mark(Serializer):
    line = serializers.IntegerField()
    step = serializers.IntegerField(help_text="An index into the replay's `steps`.")
    seat = serializers.IntegerField()
    mark = serializers.CharField()
    loss = serializers.FloatField(help_text="In expected points, against the better play.")
    error = serializers.FloatField(help_text="The usual error of such an estimate.")
    hand = CardsField()
    played = ReviewedMove()
    better = ReviewedMove()
    reason = serializers.CharField()
    choices = JudgedMove(many=True, help_text="Every legal move, best first.")


class PartOfResults(Serializer):
    total = serializers.FloatField(help_text="In points above par.")
    per_game = serializers.FloatField()
    low = serializers.FloatField(help_text="The 95% interval of `per_game`.")
    high = serializers.FloatField()


class DealAndPlay(Serializer):
    games = serializers.IntegerField()
    deal = PartOfResults()
    play = PartOfResults()
    result = PartOfResults()


class NamedDealAndPlay(DealAndPlay):
    name = serializers.CharField()


class _Progress(Serializer):
    waiting = serializers.IntegerField(help_text="Games that wait for their review.")
    unasked = serializers.IntegerField(help_text="Games with plays that have none, and do not.")


class PlayerReviews(_Progress):
    split = DealAndPlay(allow_null=True)


class SessionReviews(_Progress):
    players = NamedDealAndPlay(many=True)
