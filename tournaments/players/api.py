"""How a call names a player."""

from rest_framework import serializers

from engine.notation.limits import MAX_NAME
from replays.near_names import MAX_NICKNAME
from tournaments.common.api.fields import LineField, Serializer


class PlayerSerializer(Serializer):
    id = serializers.IntegerField(read_only=True)
    name = LineField(max_length=MAX_NAME)
    nickname = LineField(source="note", max_length=MAX_NICKNAME, allow_blank=True, required=False)
    called = serializers.CharField(source="label", read_only=True, help_text="The name in a log.")


class NameQuery(Serializer):
    q = serializers.CharField(default="", allow_blank=True, help_text="Accents do not matter.")
