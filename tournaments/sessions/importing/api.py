"""What `jobs/imports/` takes: the file, and all that the page lets a person choose."""

import datetime
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from replays.errors import Declined
from tournaments.common.api.fields import CurrencyField, DateField, Serializer
from tournaments.common.tables.cells import letter
from tournaments.sessions.importing.differences import Version
from tournaments.sessions.importing.forms import ONE_SOURCE, typed_stake
from tournaments.sessions.importing.grid_layout import ROLE_NAMES

_LARGEST = 10**9


def _flag(help_text: str) -> serializers.BooleanField:
    return serializers.BooleanField(default=False, help_text=help_text)


def _answer(help_text: str) -> serializers.BooleanField:
    return serializers.BooleanField(default=None, allow_null=True, help_text=help_text)


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(required=False, max_length=5000, help_text=help_text)


class NewImport(Serializer):
    file = serializers.FileField(
        required=False, help_text="A .tln file, or a CSV or XLSX grid of scores."
    )
    link = serializers.CharField(
        required=False, help_text="In place of a file: a link from the phone app, with its evening."
    )
    preview = _flag("Only say what it would do.")
    again = _flag("Even if the club has these games.")
    only_new = _flag("Where earlier games differ, keep the club's and add the later ones.")
    take_file = _flag("Where earlier games differ, correct the club's to the file's.")
    versions = serializers.JSONField(
        required=False,
        help_text="An object that gives `club`, `file` or `both` for a game that differs.",
    )
    same = _answer("Whether an evening that begins like one of the club's is that one.")
    settled = _answer(
        "Whether the money has been paid. By default, if dated before today,"
        " or as marked on the phone."
    )
    currency = CurrencyField(help_text="In place of the file's, or else the club's.")
    date = DateField(required=False, help_text="In place of the file's.")
    year = serializers.IntegerField(
        required=False,
        min_value=1900,
        max_value=2199,
        help_text="Of a grid's dates that have none.",
    )
    day_first = _answer("Whether 04/03/2023 is 4 March.")
    players = serializers.JSONField(
        required=False, help_text="An object that gives a player's id for a name in the file."
    )
    sheet = _text("The name of the workbook's sheet.")
    header = serializers.IntegerField(
        required=False, min_value=1, max_value=_LARGEST, help_text="The row with the names."
    )
    columns = _text("From column A, with commas: `player`, `date`, `game`, `note` or nothing.")
    skip = _text("The rows to leave out, with commas.")
    payout = serializers.ChoiceField(["points"], required=False, help_text="Nobody pays them.")
    not_running = _flag("Each row is one game, though the rows look like running totals.")
    stake = _text("What 1 in the grid is worth.")
    decimal_mark = serializers.ChoiceField([".", ","], required=False)
    last_row = serializers.ChoiceField(
        ["game", "totals"], required=False, help_text="What an unlabelled row of sums is."
    )
    rows = serializers.JSONField(
        required=False, help_text="An object that gives `game` or `totals` for a row's number."
    )

    def validate_rows(self, value: Any) -> dict[str, str]:
        said = value.items() if isinstance(value, dict) else [("", "")]
        if not all(line.isdecimal() and kind in ("game", "totals") for line, kind in said):
            raise serializers.ValidationError(_("Give “game” or “totals” for each row’s number."))
        return dict(value)

    def validate_versions(self, value: Any) -> dict[str, str]:
        said = value.items() if isinstance(value, dict) else [("", "")]
        if not all(game.isdecimal() and version in tuple(Version) for game, version in said):
            message = _("Give “club”, “file” or “both” for each game’s number.")
            raise serializers.ValidationError(message)
        return dict(value)

    def validate_date(self, value: datetime.date) -> str:
        return value.isoformat()

    def validate_players(self, value: Any) -> dict[str, int | None]:
        ids = value.values() if isinstance(value, dict) else [""]
        if not all(pk is None or (type(pk) is int and 0 < pk < _LARGEST) for pk in ids):
            raise serializers.ValidationError(_("Give a player’s id, or null, for each name."))
        return dict(value)

    def validate_columns(self, value: str) -> dict[str, str]:
        roles = {letter(n): role.strip().lower() for n, role in enumerate(value.split(","))}
        if not set(roles.values()) <= {"", *ROLE_NAMES}:
            raise serializers.ValidationError(_("A column is one of: %s.") % ", ".join(ROLE_NAMES))
        return roles

    def validate_skip(self, value: str) -> list[int]:
        row = serializers.IntegerField(min_value=1, max_value=_LARGEST)
        return [row.run_validation(each) for each in value.split(",")]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("link" in attrs):
            raise serializers.ValidationError({"file": ONE_SOURCE})
        if attrs["only_new"] and attrs["take_file"]:
            message = _("Keep the club’s games or take the file’s, and not both.")
            raise serializers.ValidationError({"take_file": message})
        if "stake" in attrs:
            try:
                attrs["stake"] = typed_stake(attrs["stake"], attrs.get("currency"))
            except Declined as declined:
                raise serializers.ValidationError({"stake": declined.message}) from None
        points = attrs.pop("payout", None) == "points"
        return attrs | {"points": points}
