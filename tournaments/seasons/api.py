"""Seasons, which add up tournaments and club nights."""

from typing import Any, get_args

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.common.api.base import SPREADSHEET, Resource, SpreadsheetQuery, get, no_content
from tournaments.common.api.fields import AmountField, DateField, LineField, Serializer, count_field
from tournaments.common.spreadsheets import spreadsheet
from tournaments.models import Season
from tournaments.players.api import PlayerSerializer
from tournaments.seasons import planning
from tournaments.seasons.events import EVENTS_IN, Kind, WhyNot
from tournaments.seasons.exports import results_rows, standings_rows
from tournaments.seasons.table import SeasonTable, season_table


class SeasonSerializer(Serializer):
    id = serializers.IntegerField(read_only=True)
    name = LineField(max_length=120)
    first_day = DateField()
    last_day = DateField()
    best = count_field(1000, 1, allow_null=True, default=None, help_text="Results that count.")
    minimum_games = count_field(
        1000,
        1,
        required=False,
        help_text="A club night counts only for those who played this many games in it."
        " Unless it is sent, it stays as it is, and is 1 in a new season.",
    )
    shared = serializers.BooleanField(
        required=False, help_text="Whether anybody who can reach the site may read its table."
    )


class SeasonEvent(Serializer):
    kind = serializers.ChoiceField(get_args(Kind))
    id = serializers.IntegerField(source="pk")
    name = serializers.CharField(read_only=True)
    date = serializers.DateField(read_only=True)
    left_out = serializers.BooleanField()
    weight = AmountField(help_text="What its points are multiplied by.")


class SeasonEventChange(SeasonEvent):
    left_out = serializers.BooleanField(required=False)
    weight = AmountField(required=False, help_text="From 0.1 to 10, with up to two decimals.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.keys() & {"left_out", "weight"}:
            raise serializers.ValidationError(_("Send left_out, weight or both."))
        return attrs


class ListedSeasonEvent(SeasonEvent):
    why_not = serializers.ChoiceField(
        get_args(WhyNot), allow_null=True, help_text="Why it does not count. Null if it does."
    )
    too_few_games = serializers.DictField(
        child=serializers.IntegerField(),
        help_text="By player's id, the games of those who played fewer than the minimum.",
    )


class Outing(Serializer):
    event = SeasonEvent()
    place = serializers.IntegerField(source="result.place")
    players = serializers.IntegerField(source="result.field", help_text="How many were placed.")
    place_points = AmountField(source="result.place_points", help_text="Before the weight.")
    points = AmountField(source="result.points")
    counted = serializers.BooleanField()


class SeasonStanding(Serializer):
    place = serializers.IntegerField(source="row.standing.place")
    player = PlayerSerializer(source="row.player")
    points = AmountField(source="row.standing.points")
    results = Outing(many=True)


class Seasons(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource):
    """A season holds every tournament and club night in its dates that is not left out."""

    queryset = Season.objects.all()
    serializer_class = SeasonSerializer
    referees_may = {"list", "retrieve", "standings", "spreadsheet", "results_spreadsheet", "events"}

    def create(self, request: Request) -> Response:
        season = planning.plan_season(author=self.author, **self.body(SeasonSerializer))
        return self.answer(season, status.HTTP_201_CREATED)

    def update(self, request: Request, pk: int) -> Response:
        season = self.get_object()
        planning.plan_season(season=season, author=self.author, **self.body(SeasonSerializer))
        return self.current()

    def destroy(self, request: Request, pk: int) -> Response:
        """No game or result goes with it."""
        planning.delete_season(season=self.get_object(), author=self.author)
        return no_content()

    @get(SeasonStanding(many=True))
    def standings(self, request: Request, pk: int) -> Response:
        """Best first, each with the results behind the points."""
        table = self._table()
        rows = [{"row": row, "results": table.outings(row)} for row in self.page(table.rows)]
        return self.paged(rows, SeasonStanding)

    @get(SPREADSHEET, SpreadsheetQuery)
    def spreadsheet(self, request: Request, pk: int) -> HttpResponse:
        """The standings."""
        rows, title = standings_rows(self._table()), self.get_object().name
        return spreadsheet(rows, title=title, **self.query(SpreadsheetQuery))

    @get(SPREADSHEET, SpreadsheetQuery)
    def results_spreadsheet(self, request: Request, pk: int) -> HttpResponse:
        """Every result behind the standings, with its place and weight."""
        rows, title = results_rows(self._table()), self.get_object().name
        return spreadsheet(rows, title=title, **self.query(SpreadsheetQuery))

    @get(ListedSeasonEvent(many=True))
    def events(self, request: Request, pk: int) -> Response:
        """Those with results in the season's dates, oldest first."""
        return self.paged(self.page(self._table().all_events), ListedSeasonEvent)

    @extend_schema(request=SeasonEventChange, responses={204: None})
    @events.mapping.post  # type: ignore[untyped-decorator]
    def count_event(self, request: Request, pk: int) -> Response:
        """Leaves an event out or counts it again, and sets its weight."""
        season, body = self.get_object(), self.body(SeasonEventChange)
        event: Any = get_object_or_404(EVENTS_IN[body["kind"]](season), pk=body["pk"])
        which = {"season": season, "event": event, "author": self.author}
        with transaction.atomic():
            if "left_out" in body:
                planning.count_event(counts=not body["left_out"], **which)
            if "weight" in body:
                planning.weigh_event(weight=body["weight"], **which)
        return no_content()

    def _table(self) -> SeasonTable:
        return season_table(self.get_object(), self.request.user)
