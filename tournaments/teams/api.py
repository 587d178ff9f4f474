"""The teams' table as JSON."""

from rest_framework import serializers

from tournaments.common.api.fields import AmountField, Serializer


class TeamMember(Serializer):
    entry = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.player.label")
    withdrawn = serializers.BooleanField(source="entry.withdrawn")
    score = AmountField(
        help_text="Their scores in all phases, added up. In a match of two teams, less sit-outs."
    )


class PlacedTeam(Serializer):
    place = serializers.IntegerField(allow_null=True, help_text="Null until a member has played.")
    team = serializers.CharField(source="name")
    score = AmountField(help_text="The sum of its members' scores.")
    members = TeamMember(many=True)
