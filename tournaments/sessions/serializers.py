"""What the API's calls on a session take and give."""

from typing import Any

from rest_framework import serializers

from replays.models import Event
from replays.reading.games import written
from replays.reading.history import Entry
from replays.records import MAX_KEY
from replays.rotation.moving import Place
from replays.rotation.next_game import Choice
from replays.rotation.styles import MAX_EVERY, Style
from replays.store.line_length import write_to_fit
from tournaments.common.api.fields import (
    AmountField,
    DateField,
    LineField,
    NotationField,
    Seq,
    Serializer,
    count_field,
    strings,
)
from tournaments.models import Direction, Session
from tournaments.sessions import outcomes


class SessionSerializer(serializers.ModelSerializer[Session]):
    seq = serializers.IntegerField(source="log.seq")
    closed = serializers.BooleanField(source="log.closed")

    class Meta:
        model = Session
        fields = [
            "id",
            "seq",
            "name",
            "date",
            "direction",
            "currency",
            "shared",
            "closed",
            "phone_may_mend",
            "set_aside",
            "settled",
        ]


class SessionReport(outcomes.Report, SessionSerializer):
    class Meta(SessionSerializer.Meta):
        fields = [*SessionSerializer.Meta.fields, "games", "totals", "next"]


class Rotation(Serializer):
    style = serializers.ChoiceField([style.value for style in Style])  # type: ignore[assignment]
    every = count_field(MAX_EVERY, 1, default=1)
    waiting = strings(default=list, help_text="Names, first in line first.")

    def validate(self, attrs: dict[str, Any]) -> Choice:
        return Choice(Style(attrs["style"]), attrs["every"], tuple(attrs["waiting"]))


class Setup(Serializer):
    rules = serializers.CharField(max_length=1000)
    stake = AmountField()
    players = strings(help_text="Names, in order of play. An unknown one adds a player.")
    rotation = Rotation(required=False)


class NewSession(Setup):
    rules = serializers.CharField(default="classic", max_length=1000)
    stake = AmountField(default="1")
    name = serializers.CharField(default="", allow_blank=True, max_length=120)
    direction = serializers.ChoiceField(Direction.choices, required=False)
    draw_dealer = serializers.BooleanField(default=False)


class SessionChanges(Serializer):
    name = LineField(max_length=120)
    date = DateField()
    shared = serializers.BooleanField(help_text="Anybody who can reach the site may watch.")
    phone_may_mend = serializers.BooleanField(help_text="Its phone may correct, and change seats.")
    set_aside = serializers.BooleanField(help_text="It is kept, and counts for nothing.")
    settled = serializers.BooleanField(help_text="It was paid already, and is in no ledger.")


class LogQuery(Serializer):
    export = serializers.BooleanField(
        default=False, help_text="With the tags that give its identity, date and currency."
    )


class PlayerMove(Serializer):
    seen = strings(help_text="`players`, as `table/` last gave them.")
    player = LineField(help_text="An unknown name adds a player.")
    to = serializers.ChoiceField([place.value for place in Place])
    other = LineField(default="", allow_blank=True, help_text="Whose seat, when `to` is `seat`.")

    def validate_to(self, value: str) -> Place:
        return Place(value)


class NewLine(Seq):
    key = serializers.CharField(max_length=MAX_KEY, trim_whitespace=False)
    line = NotationField()


class NewTap(NewLine):
    ahead = serializers.BooleanField(default=False, help_text="A play out of turn.")


class Undo(Seq):
    reason = LineField(max_length=300, default="", allow_blank=True)


class Since(Serializer):
    since = count_field(default=0, help_text="Only events after this `seq`.")


class EventSerializer(serializers.ModelSerializer[Event]):
    line = serializers.SerializerMethodField(help_text="With today's names put in.")

    class Meta:
        model = Event
        fields = ["seq", "kind", "game", "line", "author", "reason", "at", "hash"]

    def get_line(self, event: Event) -> str:
        if event.kind == Event.Kind.ROTATION:
            return event.line
        return "\n".join(written(event.line, self.context["roster"]))


class Change(Serializer):
    seq = serializers.IntegerField()
    kind = serializers.ChoiceField(list(Event._meta.get_field("kind").flatchoices))
    game = serializers.IntegerField()
    author = serializers.CharField()
    at = serializers.DateTimeField()
    reason = serializers.CharField()
    lines = serializers.SerializerMethodField(help_text="Pairs of + or -, and a line.")

    def get_lines(self, entry: Entry) -> list[list[str]]:
        if entry.kind == Event.Kind.ROTATION:
            return [["+", entry.rotation]]
        return [[sign, write_to_fit(told.line, str)] for sign, told in entry.changes]


class KeptFingerprint(Serializer):
    fingerprint = serializers.CharField(default="", allow_blank=True, max_length=100)


class NameChange(Serializer):
    at = serializers.DateTimeField()
    author = serializers.CharField()
    text = serializers.CharField()


class Verification(Serializer):
    fault = serializers.CharField(allow_null=True, help_text="Null if the log is sound.")
    fingerprint = serializers.CharField()
    matches = serializers.IntegerField(allow_null=True, help_text="The kept fingerprint's event.")
    changes_since = serializers.IntegerField()
    name_changes = NameChange(many=True, help_text="Renames, anonymisings and merges since.")
    typing_error = serializers.CharField(allow_null=True, help_text="How it was mistyped.")
