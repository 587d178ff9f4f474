"""Seasons, which add up tournaments and club nights."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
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
from tournaments.seasons.exports import standings_rows
from tournaments.seasons.table import SeasonTable, events_of, nights_in, tournaments_in

_EVENTS = {"tournament": tournaments_in, "session": nights_in}


class SeasonSerializer(Serializer):
    id = serializers.IntegerField(read_only=True)
    name = LineField(max_length=120)
    first_day = DateField()
    last_day = DateField()
    best = count_field(1000, 1, allow_null=True, default=None, help_text="Results that count.")


class SeasonEvent(Serializer):
    kind = serializers.ChoiceField(list(_EVENTS))
    id = serializers.IntegerField(source="pk")
    name = serializers.CharField(read_only=True)
    date = serializers.DateField(read_only=True)
    left_out = serializers.BooleanField()


class Outing(Serializer):
    event = SeasonEvent()
    place = serializers.IntegerField(source="result.place")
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
    referees_may = {"list", "retrieve", "standings", "spreadsheet", "events"}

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
        table = SeasonTable(self.get_object())
        rows = [{"row": row, "results": table.outings(row)} for row in self.page(table.rows)]
        return self.paged(rows, SeasonStanding)

    @get(SPREADSHEET, SpreadsheetQuery)
    def spreadsheet(self, request: Request, pk: int) -> HttpResponse:
        """The standings."""
        rows = standings_rows(SeasonTable(season := self.get_object()))
        return spreadsheet(rows, title=season.name, **self.query(SpreadsheetQuery))

    @get(SeasonEvent(many=True))
    def events(self, request: Request, pk: int) -> Response:
        """Those with results in the season's dates, oldest first."""
        return self.paged(self.page(events_of(self.get_object())), SeasonEvent)

    @extend_schema(request=SeasonEvent, responses={204: None})
    @events.mapping.post  # type: ignore[untyped-decorator]
    def count_event(self, request: Request, pk: int) -> Response:
        """Leaves an event out, or counts it again."""
        season, body = self.get_object(), self.body(SeasonEvent)
        event: Any = get_object_or_404(_EVENTS[body["kind"]](season), pk=body["pk"])
        counts = not body["left_out"]
        planning.count_event(season=season, event=event, counts=counts, author=self.author)
        return no_content()
