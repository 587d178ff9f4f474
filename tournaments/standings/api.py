"""A tournament's figures as JSON. Whoever is named by number here is an entry."""

from rest_framework import serializers

from tournaments.common.api.fields import AmountField, Serializer, ids


class Entrant(Serializer):
    entry = serializers.IntegerField(source="pk")
    name = serializers.CharField(source="player.label")


class MovedCut(Serializer):
    """A cut that would go otherwise on today's figures. It stands as it was made."""

    round = serializers.IntegerField(source="round.number")
    left_out = Entrant(many=True)
    let_in = Entrant(many=True)


class Standing(Serializer):
    place = serializers.IntegerField(allow_null=True)
    score = AmountField()
    penalty = AmountField()
    wins = AmountField()
    head_to_head = serializers.IntegerField(allow_null=True)
    opponents = AmountField()
    payouts = AmountField()
    rounds = serializers.DictField(child=AmountField(), help_text="The score by round number.")
    sat_out = ids()


class Placed(Serializer):
    place = serializers.IntegerField(
        allow_null=True,
        help_text="In the tournament, were it to end now. Null until they have played.",
    )
    entry = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.player.label")
    withdrawn = serializers.BooleanField(source="entry.withdrawn")
    prize = AmountField(source="entry.prize")
    phases = Standing(
        many=True, help_text="The figures before the first cut, and after each that was passed."
    )


class PlayedGame(Serializer):
    number = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)
    points = AmountField(allow_null=True)
    payout = AmountField()


class PlayedRound(Serializer):
    round = serializers.IntegerField(source="seat.round.number")
    table = serializers.IntegerField(source="seat.table.number", allow_null=True)
    session = serializers.IntegerField(source="seat.table.session_id", allow_null=True)
    score = AmountField(allow_null=True)
    sat_out = serializers.BooleanField()
    games = PlayedGame(many=True)


class Penalty(Serializer):
    id = serializers.IntegerField()
    round = serializers.IntegerField(source="round_number")
    points = AmountField()
    reason = serializers.CharField()
    lifted = serializers.BooleanField()


class TableDispute(Serializer):
    id = serializers.IntegerField()
    round = serializers.IntegerField(source="table.round.number")
    table = serializers.IntegerField(source="table.number")
    entry = serializers.IntegerField(source="entry_id")
    reason = serializers.CharField()
    raised_at = serializers.DateTimeField()
    settled_at = serializers.DateTimeField(allow_null=True)
    settled_by = serializers.CharField(help_text="Empty if the player took it back.")
    answer = serializers.CharField()


class Record(Serializer):
    place = serializers.IntegerField(allow_null=True)
    figures = Standing(allow_null=True)
    rounds = PlayedRound(many=True)
    penalties = Penalty(many=True)
