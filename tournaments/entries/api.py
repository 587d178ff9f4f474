"""Who is in a tournament."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.common.api.base import InTournament, get, post
from tournaments.common.api.fields import AmountField, LineField, RowField, Serializer, count_field
from tournaments.common.forms import errors_as_invalid
from tournaments.common.limits import MAX_ENTRIES
from tournaments.entries import entering, lineups, penalties, teams
from tournaments.models import Entry, Player, in_name_order
from tournaments.players.adding import player_called
from tournaments.players.api import PlayerSerializer
from tournaments.standings import records
from tournaments.standings.api import Penalty, Record
from tournaments.standings.results import results_of


class TeamField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_blank=True, **options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation("" if data is None else data)

    def to_internal_value(self, data: Any) -> str:
        with errors_as_invalid():
            return teams.read_team(super().to_internal_value(data))


class EntrySerializer(serializers.ModelSerializer[Entry]):
    player = PlayerSerializer(read_only=True)
    team = TeamField(help_text="Empty for none.")
    fixed_table = count_field(MAX_ENTRIES, 1, allow_null=True)
    fee = AmountField(read_only=True)
    prize = AmountField(read_only=True)

    class Meta:
        model = Entry
        fields = [
            *("id", "player", "status", "team", "fixed_table"),
            *("pays_fee", "fee", "place", "prize"),
        ]
        read_only_fields = ["status", "place"]


class NewEntries(Serializer):
    players = serializers.ListField(
        child=RowField(Player.objects.all()), default=list, max_length=MAX_ENTRIES
    )
    names = serializers.ListField(
        child=LineField(),
        default=list,
        max_length=MAX_ENTRIES,
        help_text="An unknown name adds a player.",
    )
    team = TeamField(required=False, help_text="For all of them, even if entered already.")


class Entered(Serializer):
    entries = EntrySerializer(many=True, help_text="Less those who were entered already.")


class FromGame(Serializer):
    from_game = count_field(
        9999,
        1,
        default=None,
        allow_null=True,
        help_text="The game of the round in play from which it holds. By default, the next.",
    )


class Substitute(FromGame):
    player = RowField(Player.objects.all())


class FreeSeat(FromGame):
    table = count_field(MAX_ENTRIES, 1)


class Apart(Serializer):
    other = RowField(Entry.objects.all())
    apart = serializers.BooleanField(default=True, help_text="False lets them meet again.")


class NewPenalty(Serializer):
    points = AmountField()
    reason = LineField(max_length=300)


class LiftedPenalty(Serializer):
    penalty = serializers.IntegerField()


class Entries(mixins.ListModelMixin, mixins.RetrieveModelMixin, InTournament):
    """A player's part in one tournament."""

    queryset = Entry.objects.none()
    serializer_class = EntrySerializer
    filterset_fields = ["status", "player", "team"]
    referees_may = {"list", "retrieve", "record", "penalise", "lift_penalty"}

    def get_queryset(self) -> QuerySet[Entry]:
        return in_name_order(self.tournament.entries.all())

    @extend_schema(request=NewEntries, responses={201: Entered})
    def create(self, request: Request, **_: int) -> Response:
        """Enters players, by id or by name."""
        tournament, body = self.tournament, self.body(NewEntries)
        with transaction.atomic():
            players = [*body["players"], *map(player_called, body["names"])]
            new = entering.enter_players(tournament=tournament, players=players, author=self.author)
            if "team" in body:
                chosen = dict.fromkeys(players, body["team"])
                teams.set_teams(tournament=tournament, teams=chosen, author=self.author)
        found = self.get_queryset().filter(pk__in=[entry.pk for entry in new]).order_by("pk")
        return Response(Entered({"entries": found}).data, status.HTTP_201_CREATED)

    def partial_update(self, request: Request, **_: int) -> Response:
        entry = self.get_object()
        asked = {"fixed_table": entry.fixed_table, "pays_fee": entry.pays_fee}
        asked |= self.body(EntrySerializer, partial=True)
        entering.change_entry(entry=entry, author=self.author, **asked)
        return self.current()

    @get(Record)
    def record(self, request: Request, **_: int) -> Response:
        """Every game and penalty behind the player's figures."""
        record = records.record_of(self.get_object(), results_of(self.tournament))
        return Response(Record(record).data)

    @post()
    def check_in(self, request: Request, **_: int) -> None:
        """Also brings back a player who had withdrawn."""
        entering.check_in(entry=self.get_object(), author=self.author)

    @post()
    def undo_check_in(self, request: Request, **_: int) -> None:
        """Until the player has had a seat."""
        entering.undo_check_in(entry=self.get_object(), author=self.author)

    @post(FromGame)
    def withdraw(self, request: Request, **_: int) -> None:
        """They keep their score, and their table plays on without them."""
        lineups.withdraw(entry=self.get_object(), author=self.author, **self.body(FromGame))

    @post(Substitute)
    def substitute(self, request: Request, **_: int) -> Response:
        """Answers with the entry of the player who takes the seat."""
        asked = self.body(Substitute)
        return self.answer(lineups.substitute(entry=self.get_object(), author=self.author, **asked))

    @post(FreeSeat)
    def seat(self, request: Request, **_: int) -> None:
        """Takes a free seat in the round being played."""
        lineups.seat_latecomer(entry=self.get_object(), author=self.author, **self.body(FreeSeat))

    @post(Apart)
    def keep_apart(self, request: Request, **_: int) -> None:
        """The two are not drawn at one table."""
        entering.keep_apart(entry=self.get_object(), author=self.author, **self.body(Apart))

    @post(NewPenalty, {201: Penalty})
    def penalise(self, request: Request, **_: int) -> Response:
        """Takes points off the score."""
        given = penalties.penalise(
            entry=self.get_object(), author=self.author, **self.body(NewPenalty)
        )
        return Response(Penalty(given).data, status.HTTP_201_CREATED)

    @post(LiftedPenalty, Penalty)
    def lift_penalty(self, request: Request, **_: int) -> Response:
        """It stays on record, and counts for nothing."""
        given = self.get_object().penalties
        penalty = get_object_or_404(given, pk=self.body(LiftedPenalty)["penalty"])
        penalties.lift_penalty(penalty=penalty, author=self.author)
        return Response(Penalty(penalty).data)
