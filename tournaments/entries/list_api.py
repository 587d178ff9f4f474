"""The calls that take a list of players. They are among those of `players/`."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from replays.errors import Declined
from tournaments.common.api.base import Resource
from tournaments.common.api.fields import RowField, Serializer, count_field, ids, strings
from tournaments.common.api.transport import JSONParser
from tournaments.common.tables.choosing import Layout
from tournaments.common.tables.limits import MAX_COLUMNS, MAX_FILE_BYTES
from tournaments.entries import list_imports
from tournaments.models import ListImport, Tournament
from tournaments.models.labels import split_label
from tournaments.players.api import PlayerSerializer
from tournaments.players.lists.headings import ROLES
from tournaments.players.lists.importing import Choice, bad_row, known_spellings, preview_list
from tournaments.players.lists.matching import Match
from tournaments.players.lists.reader import read_list

_EITHER = [JSONParser, MultiPartParser]


class Columns(serializers.CharField):
    def to_internal_value(self, data: Any) -> Any:
        listed = ",".join(map(str, data)) if isinstance(data, list) else data
        roles = [role.strip() for role in super().to_internal_value(listed).split(",")]
        if not any(roles) or len(roles) > MAX_COLUMNS or set(roles) - {*ROLES, ""}:
            message = _("Say what each column is, with commas between: %(roles)s, or nothing.")
            raise serializers.ValidationError(message % {"roles": ", ".join(ROLES)})
        return {column: role for column, role in enumerate(roles) if role}


class PlayerList(Serializer):
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="As pasted.")
    file = serializers.FileField(required=False, help_text="CSV or XLSX, in a multipart body.")
    sheet = serializers.CharField(required=False, trim_whitespace=False, help_text="Its name.")
    header = count_field(required=False, help_text="The header's line, or 0 if there is none.")
    columns = Columns(
        required=False,
        help_text="What each is, from A on, such as `,family,given`: name, family, middle, given, "
        "nickname, team, or nothing.",
    )
    order = serializers.ChoiceField(
        ["family", "given"], required=False, help_text="Which part of a split name comes first."
    )
    names = serializers.DictField(
        child=serializers.CharField(),
        default=dict,
        help_text="A name for a row, by its number from 0. It includes a row that was skipped.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("text" in attrs) == ("file" in attrs):
            raise serializers.ValidationError(_("Either paste names or choose a file."))
        book, found, rows = read_list(
            attrs.get("text") or attrs["file"].read(MAX_FILE_BYTES + 1),
            Layout(header=attrs.get("header"), columns=attrs.get("columns")),
            sheet=attrs.get("sheet"),
            family_first=attrs["order"] == "family" if "order" in attrs else None,
            known=known_spellings(),
        )
        if asked := found.question:
            parameter = "sheet" if asked.code == "unclear_sheet" else "columns"
            advice = _("Say so in `%(parameter)s`.") % {"parameter": parameter}
            raise Declined(asked.code, f"{asked.message} {advice}")
        for number, name in _by_row(attrs["names"], len(rows)).items():
            rows[number] = row = rows[number].called(split_label(name))
            if row.skip:
                raise bad_row(row, str(row.skip.label))
        roles = [found.columns.get(n, "") for n in range(max(found.columns) + 1)]
        read = {"sheets": [sheet.name for sheet in book.sheets], "header": found.header}
        read |= {"sheet": book.sheets[found.sheet].name, "columns": ",".join(roles)}
        return attrs | read | {"rows": rows, "assumed_encoding": book.assumed_encoding}


class ChosenList(PlayerList):
    new = ids(default=list, help_text="Rows, from 0, that are new players whoever they match.")
    skip = ids(default=list, help_text="Rows to leave out.")
    players = serializers.DictField(
        child=serializers.IntegerField(), default=dict, help_text="The player who a row is."
    )
    tournament = RowField(Tournament.objects.all(), default=None, help_text="Enters them in it.")


class ListRow(Serializer):
    line = serializers.IntegerField(source="row.line")
    name = serializers.CharField(source="row.name")
    nickname = serializers.CharField(source="row.nickname")
    team = serializers.CharField(source="row.team", help_text="Stored only in a tournament.")
    rest = serializers.CharField(source="row.rest", help_text="What else it holds. Never stored.")
    status = serializers.CharField()
    skipped = serializers.CharField(source="row.skip", allow_null=True)
    player = serializers.IntegerField(source="player.pk", allow_null=True)
    near = PlayerSerializer(many=True, help_text="Those in the club who it may be.")


class ListPreview(Serializer):
    sheets = strings()
    sheet = serializers.CharField()
    header = serializers.IntegerField()
    columns = serializers.CharField()
    assumed_encoding = serializers.CharField(allow_null=True)
    rows = ListRow(many=True)


class Imported(Serializer):
    id = serializers.IntegerField(help_text="For `undo-import/`.")
    added = serializers.IntegerField(help_text="How many are new to the club.")
    entered = serializers.IntegerField(help_text="How many are new to the tournament.")
    players = PlayerSerializer(many=True)
    left_out = ListRow(many=True)


class ImportToUndo(Serializer):
    id = RowField(ListImport.objects.all())


class UndoneImport(Serializer):
    removed = serializers.IntegerField(help_text="How many players left the club.")
    removed_entries = serializers.IntegerField()
    kept = PlayerSerializer(many=True, help_text="They have played, paid or been entered since.")


def _by_row(values: dict[str, Any], rows: int) -> dict[int, Any]:
    if unknown := values.keys() - set(map(str, range(rows))):
        raise Declined("bad_row", _("The list has no row %(row)s.") % {"row": min(unknown)[:20]})
    return {int(number): value for number, value in values.items()}


# A docstring here would describe every call of `players/` in the reference.
class ListCalls(Resource):
    @extend_schema(request=PlayerList, responses=ListPreview)
    @action(["post"], detail=False, parser_classes=_EITHER)
    def preview(self, request: Request) -> Response:
        """How each row of a list would be imported. Nothing is saved."""
        asked = self.body(PlayerList)
        return Response(ListPreview(asked | {"rows": preview_list(asked["rows"])}).data)

    @extend_schema(request=ChosenList, responses=Imported)
    @action(["post"], detail=False, parser_classes=_EITHER)
    def imports(self, request: Request) -> Response:
        """The players who a list's rows are. Those who are new are added."""
        asked = self.body(ChosenList)
        rows = asked["rows"]
        choices: dict[int, Choice] = _by_row(asked["players"], len(rows))
        choices |= dict.fromkeys(asked["new"], "new") | dict.fromkeys(asked["skip"], "skip")
        done, players = list_imports.import_players(
            rows=rows, choices=choices, tournament=asked["tournament"], author=self.author
        )
        counts = {"id": done.pk, "added": done.added, "entered": done.entered}
        left_out = [Match(row) for row in rows if row.skip]
        return Response(Imported(counts | {"players": players, "left_out": left_out}).data)

    @extend_schema(request=ImportToUndo, responses=UndoneImport)
    @action(["post"], detail=False, url_path="undo-import")
    def undo_import(self, request: Request) -> Response:
        """Takes back its entries and new players, but for those who have played or paid."""
        undone = list_imports.undo_import(done=self.body(ImportToUndo)["id"], author=self.author)
        return Response(UndoneImport(undone).data)
