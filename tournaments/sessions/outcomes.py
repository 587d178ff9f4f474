"""Games as `check --json` gives them. The engine makes this JSON, so these only describe it."""

from rest_framework import serializers

from tournaments.common.api.fields import Serializer


def _by_name(child: serializers.Field, **options: bool) -> serializers.DictField:  # type: ignore[type-arg]
    return serializers.DictField(child=child, **options)  # type: ignore[arg-type]


class Remark(Serializer):
    line = serializers.IntegerField(allow_null=True, help_text="In the exported file.")
    code = serializers.CharField()
    player = serializers.CharField(required=False)
    message = serializers.CharField()


class _Directed(Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:  # type: ignore[type-arg]
        ends = {"from": serializers.CharField(), "to": serializers.CharField()}
        return {**ends, **super().get_fields()}


class Transfer(_Directed, Remark):
    amount = serializers.CharField()


class Swap(_Directed):
    cards = serializers.IntegerField()
    kind = serializers.CharField()


class Outcome(Serializer):
    places = _by_name(serializers.IntegerField(), allow_null=True)
    payouts = _by_name(serializers.CharField(), allow_null=True)
    in_points = serializers.BooleanField(help_text="Its payouts are points, which nobody pays.")
    hands = _by_name(serializers.CharField())
    findings = Remark(many=True)
    transfers = Transfer(many=True)
    void = serializers.CharField(allow_null=True, help_text="Why the game is void, if it is.")


class NextGame(Serializer):
    dealer = serializers.CharField(allow_null=True)
    leader = serializers.CharField(allow_null=True, help_text="Null if the lowest card decides.")
    swaps = Swap(many=True)


class Report(Serializer):
    games = Outcome(many=True)
    totals = _by_name(serializers.CharField())
    next = NextGame(allow_null=True)
