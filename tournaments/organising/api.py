"""Tournaments: setting one up, where it stands, and its end."""

from typing import Any

import django_filters
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.common import limits
from tournaments.common.api.base import (
    SPREADSHEET,
    Resource,
    SpreadsheetQuery,
    file_of,
    get,
    no_content,
    post,
)
from tournaments.common.api.fields import (
    AmountField,
    DateField,
    DayFilter,
    IdFilter,
    LineField,
    RowField,
    Serializer,
    count_field,
    ids,
    strings,
)
from tournaments.entries.entering import check_everybody_in
from tournaments.models import Player, Stage, TieBreak, Tournament
from tournaments.organising import copying, setup
from tournaments.organising.agenda import Step, agenda
from tournaments.organising.stages import StagePlan
from tournaments.rounds.disputes import disputes_in
from tournaments.standings import reports
from tournaments.standings.api import MovedCut, Placed, TableDispute
from tournaments.standings.exports import games_download, standings_download
from tournaments.standings.results import results_of
from tournaments.teams.api import PlacedTeam
from tournaments.teams.scores import team_table


class StageSerializer(Serializer):
    kind = serializers.ChoiceField(Stage.Kind.choices)
    length = count_field(limits.MAX_ROUNDS, 1, default=1, help_text="In rounds.")
    cut = count_field(limits.MAX_ENTRIES, 2, default=None, allow_null=True)
    games = count_field(limits.MAX_GAMES, 1, default=None, allow_null=True)
    minutes = count_field(limits.MAX_MINUTES, 1, default=None, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> StagePlan:
        # A PATCH would otherwise let a stage leave out what it must say.
        if "kind" not in attrs:
            raise serializers.ValidationError({"kind": self.error_messages["required"]})
        return StagePlan(**attrs)


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    date = DateField(required=False)
    stages = StageSerializer(many=True)
    rules = serializers.CharField(required=False, max_length=1000)
    stake = AmountField(required=False)
    entry_fee = AmountField(required=False)
    prizes = strings(required=False, help_text="For each place: an amount, or a share like 50%.")
    table_size = count_field(
        limits.FULL_TABLE,
        limits.SMALLEST_TABLE,
        required=False,
        help_text="It is fixed once a round is published.",
    )
    place_points = ids(required=False, help_text="For four places, or as many as `table_size`.")
    tie_breaks = serializers.ListField(
        child=serializers.ChoiceField(TieBreak.choices), required=False
    )
    seed = count_field(2**31 - 1, required=False, help_text="The same seed draws the same rounds.")

    class Meta:
        model = Tournament
        fields = [
            *("id", "name", "date", "time_zone", "stages", "rules", "stake", "for_stakes"),
            *("currency", "entry_fee", "prizes", "scoring", "place_points", "tie_breaks"),
            *("remainder", "needs_check_in", "needs_confirmation", "seed", "shared", "finished"),
            *("withdrawn_take_prizes", "table_size", "standings_hidden", "follows"),
        ]
        read_only_fields = ["finished", "follows"]
        extra_kwargs = {"time_zone": {"required": False}}


def _players(help_text: str) -> serializers.ListField:
    player = RowField(Player.objects.all())
    return serializers.ListField(
        child=player, default=list, max_length=limits.MAX_ENTRIES, help_text=help_text
    )


class Copy(Serializer):
    name = LineField(max_length=120, required=False, help_text="“Week 3” follows “Week 2”.")
    date = DateField(required=False, help_text="By default, the next such weekday.")
    leave_out = _players("Ids of players who are not coming.")
    add = _players("Ids of players to enter as well.")
    needs_check_in = serializers.BooleanField(required=False, help_text="By default, as before.")
    again = serializers.BooleanField(default=True, help_text="False refuses a second copy.")


class TournamentFilter(django_filters.FilterSet):
    player = IdFilter("entries__player")
    follows = IdFilter()
    since = DayFilter("date", "gte")
    until = DayFilter("date", "lte")
    finished = django_filters.BooleanFilter()


class Agenda(Serializer):
    step = serializers.ChoiceField([step.value for step in Step], help_text="What to do next.")
    round = serializers.IntegerField(source="day.board.round.number", allow_null=True)
    next_round = serializers.IntegerField(source="day.coming.number", allow_null=True)
    present = serializers.IntegerField(source="day.present")
    expected = serializers.IntegerField(source="day.expected")
    moved_cuts = MovedCut(many=True)


class Tournaments(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource):
    """Its players are under `entries/`, and its seating under `rounds/`."""

    queryset = Tournament.objects.prefetch_related("stages")
    serializer_class = TournamentSerializer
    filterset_class = TournamentFilter
    referees_may = {
        *("list", "retrieve", "agenda", "disputes"),
        *("standings", "teams", "spreadsheet", "games"),
    }

    def create(self, request: Request) -> Response:
        made = setup.create_tournament(author=self.author, **self.body(TournamentSerializer))
        return self.answer(made, status.HTTP_201_CREATED)

    def partial_update(self, request: Request, pk: int) -> Response:
        """Rules and stake hold from the next round. The scoring holds for every round."""
        tournament, options = self.get_object(), self.body(TournamentSerializer, partial=True)
        setup.change_tournament(tournament=tournament, author=self.author, **options)
        return self.current()

    def destroy(self, request: Request, pk: int) -> Response:
        """Only until its first round is published."""
        setup.delete_tournament(tournament=self.get_object(), author=self.author)
        return no_content()

    @post(Copy, {201: TournamentSerializer})
    def copy(self, request: Request, pk: int) -> Response:
        """The next event, with the same settings, stages, players, teams and wishes."""
        last, asked = self.get_object(), self.body(Copy)
        listed, away = copying.regulars(last) + asked.pop("add"), set(asked.pop("leave_out"))
        players = [player for player in listed if player not in away]
        made = copying.copy_tournament(
            tournament=last, players=players, author=self.author, **asked
        )
        return self.answer(made, status.HTTP_201_CREATED)

    @get(Agenda)
    def agenda(self, request: Request, pk: int) -> Response:
        """Where the day stands, and the next thing to do."""
        day = agenda(tournament := self.get_object())
        moved = reports.upsets(tournament, day.results)
        return Response(Agenda({"step": day.step, "day": day, "moved_cuts": moved}).data)

    @get(TableDispute(many=True))
    def disputes(self, request: Request, pk: int) -> Response:
        """Open and settled, oldest first."""
        return self.paged(self.page(disputes_in(self.get_object())), TableDispute)

    @post()
    def check_in(self, request: Request, pk: int) -> None:
        """Checks everybody in."""
        check_everybody_in(tournament=self.get_object(), author=self.author)

    @post()
    def finish(self, request: Request, pk: int) -> None:
        """Fixes the places and prizes."""
        setup.finish_tournament(tournament=self.get_object(), author=self.author)

    @post()
    def reopen(self, request: Request, pk: int) -> None:
        """Takes the places and prizes back."""
        setup.reopen_tournament(tournament=self.get_object(), author=self.author)

    @get(Placed(many=True))
    def standings(self, request: Request, pk: int) -> Response:
        """Best first. Those who went further come above all who did not."""
        results = results_of(tournament := self.get_object())
        shown = self.page(range(len(results.everybody)))
        page = reports.overall(tournament, results, slice(shown[0], shown[-1] + 1)) if shown else []
        phases = [
            {row.player: row for group in each.groups for row in group} for each in results.phases
        ]
        rows = [
            {
                "place": place,
                "entry": entry,
                "phases": [p[entry.pk] for p in phases if entry.pk in p],
            }
            for place, entry in page
        ]
        return self.paged(rows, Placed)

    @get(PlacedTeam(many=True))
    def teams(self, request: Request, pk: int) -> Response:
        """Best first. A team's score is the sum of its members' scores."""
        tournament = self.get_object()
        return self.paged(self.page(team_table(tournament, results_of(tournament))), PlacedTeam)

    @get(SPREADSHEET, SpreadsheetQuery)
    def spreadsheet(self, request: Request, pk: int) -> HttpResponse:
        """The standings."""
        return standings_download(self.get_object(), **self.query(SpreadsheetQuery))

    @extend_schema(responses=file_of("text/plain"), operation_id="tournaments_games")
    def games(self, request: Request, pk: int) -> HttpResponse:
        """Every finished game, as one file."""
        return games_download(self.get_object())
