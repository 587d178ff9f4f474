"""A tournament's rounds and their tables."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.common.api.base import InTournament, get, post
from tournaments.common.api.fields import (
    LineField,
    Link,
    Seq,
    Serializer,
    count_field,
    id_field,
    ids,
)
from tournaments.common.limits import MAX_ENTRIES, MAX_MINUTES
from tournaments.common.views import public_url
from tournaments.jobs.api import QUEUED, queued
from tournaments.models import Job, Round, Table
from tournaments.rounds import disputes, moves, tables, transitions
from tournaments.rounds.draws import request_draw
from tournaments.rounds.score_sheets import MAX_SHEET, key_in
from tournaments.rounds.sheet_rows import READINGS
from tournaments.standings.api import TableDispute
from tournaments.tables.board import board, state_of


class RoundSerializer(serializers.ModelSerializer[Round]):
    stage = serializers.IntegerField(source="stage.number")

    class Meta:
        model = Round
        fields = [
            "number",
            "status",
            "stage",
            "games",
            "minutes",
            "published_at",
            "clock_started_at",
            "ended_at",
        ]


class Seat(Serializer):
    entry = serializers.IntegerField(source="entry_id")
    name = serializers.CharField(source="entry.player.label")


class SittingOut(Seat):
    bye = serializers.BooleanField(help_text="Whether it counts as a win.")
    match = serializers.IntegerField(allow_null=True, help_text="For a bye in a bracket.")


class SeatChange(Serializer):
    id = serializers.IntegerField()
    from_game = serializers.IntegerField()
    leaver = serializers.IntegerField(source="leaver_id", allow_null=True)
    newcomer = serializers.IntegerField(source="newcomer_id", allow_null=True)


class TableState(Serializer):
    number = serializers.IntegerField(source="table.number")
    match = serializers.IntegerField(
        source="table.match",
        allow_null=True,
        help_text="In a bracket. Its winner goes to match `n // 2`, and the final is 1.",
    )
    session = serializers.IntegerField(source="table.session_id", allow_null=True)
    seq = serializers.IntegerField(source="table.session.log.seq", allow_null=True)
    seats = Seat(many=True, help_text="In order of play.")
    played = serializers.IntegerField()
    deadline = serializers.DateTimeField(allow_null=True)
    done = serializers.BooleanField()
    confirmed = serializers.BooleanField()
    changes = SeatChange(source="table.changes", many=True)
    disputes = TableDispute(source="table.disputes", many=True)
    dispute = serializers.SerializerMethodField(help_text="The reason of the oldest open one.")

    def get_dispute(self, state: Any) -> str:
        return next((each.reason for each in state.open_disputes), "")


class Board(RoundSerializer):
    tables = TableState(source="board.tables", many=True)
    sitting_out = SittingOut(source="board.sitting_out", many=True)

    class Meta(RoundSerializer.Meta):
        fields = [*RoundSerializer.Meta.fields, "tables", "sitting_out"]

    def to_representation(self, instance: Round) -> dict[str, Any]:
        vars(instance)["board"] = board(instance)
        return super().to_representation(instance)


class Draw(Serializer):
    number = count_field(9999, 1, help_text="Asking twice for one number draws one round.")
    again = serializers.BooleanField(default=False, help_text="Replaces a draft.")


class Exchange(Serializer):
    entry = id_field()
    other = id_field()


class Move(Serializer):
    entry = id_field()
    table = count_field(MAX_ENTRIES, 1, allow_null=True, help_text="Null to sit the round out.")


class Flaws(Serializer):
    repeats = serializers.ListField(child=ids(), help_text="Two entries, and how often they met.")
    together = serializers.ListField(child=ids(), help_text="Pairs who were to be kept apart.")
    moved = ids(help_text="Entries that are not at their fixed table.")
    team_mates = serializers.ListField(
        child=ids(),
        required=False,
        help_text="If any: pairs at one table or, in a match of two teams, side by side.",
    )
    last_week = serializers.ListField(
        child=ids(), required=False, help_text="If any: pairs who met at the event before this."
    )

    def to_representation(self, instance: moves.Flaws) -> dict[str, Any]:
        flaws = super().to_representation(instance)
        return {name: each for name, each in flaws.items() if each or self.fields[name].required}


class Ending(Serializer):
    early = serializers.BooleanField(default=False, help_text="Stops tables that are not done.")


class Rounds(mixins.ListModelMixin, mixins.RetrieveModelMixin, InTournament):
    """A round is drawn as a draft, and then published, played and ended."""

    queryset = Round.objects.none()
    lookup_field = "number"
    referees_may = {"list", "retrieve", "flaws", "start_clock"}

    def get_queryset(self) -> QuerySet[Round]:
        return self.tournament.rounds.select_related("stage")

    def get_serializer_class(self) -> type[RoundSerializer]:
        return RoundSerializer if self.action == "list" else Board

    @extend_schema(request=Draw, responses={201: Board, **QUEUED})
    def create(self, request: Request, **_: int) -> Response:
        """Ends the round before, if it is done, and draws this one.

        Above 100 players the worker does it, and the answer is its job.
        """
        drawn = request_draw(tournament=self.tournament, author=self.author, **self.body(Draw))
        return (
            queued(drawn) if isinstance(drawn, Job) else self.answer(drawn, status.HTTP_201_CREATED)
        )

    @get(Flaws)
    def flaws(self, request: Request, number: int, **_: int) -> Response:
        """Who would meet again in a draft, and which constraints it breaks."""
        draft = get_object_or_404(self.get_queryset(), number=number, status=Round.Status.DRAFT)
        return Response(Flaws(moves.flaws_of(draft)).data)

    @post(Exchange)
    def exchange(self, request: Request, **_: int) -> None:
        """Two players of a draft change places."""
        entries = self.tournament.entries
        pair = {side: get_object_or_404(entries, pk=pk) for side, pk in self.body(Exchange).items()}
        moves.exchange_seats(round=self.get_object(), author=self.author, **pair)

    @post(Move)
    def move(self, request: Request, **_: int) -> None:
        """A player of a draft goes to a free seat."""
        body = self.body(Move)
        entry, table = get_object_or_404(self.tournament.entries, pk=body["entry"]), body["table"]
        moves.move_player(round=self.get_object(), entry=entry, table=table, author=self.author)

    @post()
    def publish(self, request: Request, **_: int) -> None:
        """Opens a session for each table, and draws its first dealer."""
        transitions.publish_round(round=self.get_object(), author=self.author)

    @post()
    def take_back(self, request: Request, **_: int) -> None:
        """Makes it a draft again, so long as nothing has been recorded."""
        transitions.take_back_round(round=self.get_object(), author=self.author)

    @post()
    def start_clock(self, request: Request, **_: int) -> None:
        """For a round that has minutes."""
        transitions.start_clock(round=self.get_object(), author=self.author)

    @post(Ending)
    def end(self, request: Request, **_: int) -> None:
        """Closes every table's session."""
        transitions.end_round(round=self.get_object(), author=self.author, **self.body(Ending))


class ScoreSheet(Seq):
    text = serializers.CharField(
        max_length=MAX_SHEET,
        trim_whitespace=False,
        help_text="A line for each game, like 2413 or 6 -2 -3 -1, or for each play, like 99.",
    )
    unclear_as = serializers.ChoiceField(
        READINGS,
        required=False,
        help_text="How to read a line that is otherwise refused as `ambiguous`.",
    )
    late = serializers.BooleanField(
        default=False, help_text="Played in time, though the table has been stopped since."
    )


class Acceptance(Seq):
    disputes = serializers.ListField(
        child=id_field(),
        required=False,
        max_length=1000,
        help_text="Those to settle. By default, the oldest open one.",
    )
    answer = LineField(max_length=300, default="", allow_blank=True)


class MovedChange(Serializer):
    change = id_field()
    from_game = count_field(9999, 1)


class ExtraTime(Serializer):
    minutes = count_field(MAX_MINUTES, help_text="All that the table has been given.")


class Confirmation(Seq):
    entry = id_field()


class Dispute(Serializer):
    entry = id_field()
    reason = LineField(max_length=300)


class Tables(mixins.RetrieveModelMixin, InTournament):
    """A table of a published round. Its games are recorded and corrected in its session."""

    queryset = Table.objects.none()
    serializer_class = TableState
    lookup_field = "number"
    referees_may = {"retrieve", "key_in", "extra_time", "accept"}

    def get_queryset(self) -> QuerySet[Table]:
        found = Table.objects.filter(round__tournament=self.tournament).exclude(session=None)
        return found.filter(round__number=self.kwargs["round"])

    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return self.current()

    def current(self) -> Response:
        return self.answer(state_of(self.get_object()))

    @post(ScoreSheet)
    def key_in(self, request: Request, **_: int) -> None:
        """Records a paper score sheet: all of its lines, or none."""
        key_in(session=self.get_object().session, author=self.author, **self.body(ScoreSheet))

    @post(ExtraTime)
    def extra_time(self, request: Request, **_: int) -> None:
        """Moves this table's deadline."""
        tables.give_extra_time(table=self.get_object(), author=self.author, **self.body(ExtraTime))

    @post(Confirmation)
    def confirm(self, request: Request, **_: int) -> None:
        """Passes on a player's agreement to the results."""
        body = self.body(Confirmation)
        seat = get_object_or_404(self.get_object().seats, entry=body["entry"])
        disputes.confirm_results(seat=seat, seq=body["seq"])

    @post(Dispute)
    def dispute(self, request: Request, **_: int) -> None:
        """Passes on a player's objection to the results."""
        body = self.body(Dispute)
        seat = get_object_or_404(self.get_object().seats, entry=body["entry"])
        disputes.dispute_results(seat=seat, reason=body["reason"])

    @post(Acceptance)
    def accept(self, request: Request, **_: int) -> None:
        """Vouches for the results in the players' place, and settles disputes with an answer."""
        table = self.get_object()
        asked = self.body(Acceptance)
        asked.setdefault("disputes", [each.pk for each in state_of(table).open_disputes[:1]])
        disputes.accept_results(table=table, author=self.author, **asked)

    @post(MovedChange)
    def move_change(self, request: Request, **_: int) -> None:
        """Puts right the game from which a change of seats holds."""
        asked = self.body(MovedChange)
        change = get_object_or_404(self.get_object().changes, pk=asked["change"])
        tables.move_change(change=change, from_game=asked["from_game"], author=self.author)

    @get(Link)
    def card(self, request: Request, **_: int) -> Response:
        """What the QR code on the table holds. It serves every round."""
        card = get_object_or_404(self.tournament.cards, number=self.get_object().number)
        return Response({"url": public_url(request, card.get_absolute_url())})

    @post()
    def replace_card(self, request: Request, **_: int) -> None:
        """The old card stops working, and so does every phone that scanned it."""
        tables.replace_card(table=self.get_object(), author=self.author)
