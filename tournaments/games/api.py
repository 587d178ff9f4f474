"""Games: finding, replaying, auditing, reviewing and correcting them."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.functional import SimpleLazyObject
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from engine.cards import codes
from engine.notation.lines import make_tag
from engine.notation.names import tidy_name
from engine.rules.rule_set import PRESETS
from replays.amounts import stake_in_notation
from replays.models import Game
from replays.reading import summaries
from replays.reading.games import written
from replays.reading.rule_words import FINDING_NAMES
from replays.reading.viewer import positions
from replays.recording import corrections, effects
from replays.recording.edits import Edit, read_lines
from replays.store.chain import Sent
from replays.store.line_length import write_to_fit
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from tournaments.analysis.api import Mark, ReviewedPlayer
from tournaments.analysis.review_panel import review_panel
from tournaments.analysis.reviews import request_review
from tournaments.common.api.base import Resource, get, post
from tournaments.common.api.fields import (
    AmountField,
    DateField,
    LineField,
    RowField,
    Seq,
    Serializer,
    strings,
)
from tournaments.corrections.previews import cuts_moved_by
from tournaments.games import search
from tournaments.models import Player, Session
from tournaments.sessions.recording import correct_game
from tournaments.standings.api import MovedCut


class GameSerializer(serializers.ModelSerializer[Game]):
    lines = serializers.SerializerMethodField()

    class Meta:
        model = Game
        fields = ["number", "over", "void", "first_line", "lines"]

    def get_lines(self, game: Game) -> list[str]:
        return written(game.text, self.context["roster"])


class Note(Serializer):
    code = serializers.CharField()
    text = serializers.CharField()
    line = serializers.IntegerField(allow_null=True)
    evidence = serializers.IntegerField(allow_null=True, help_text="The later line that proves it.")


class Payout(Serializer):
    name = serializers.CharField()
    place = serializers.IntegerField(allow_null=True)
    payout = AmountField()
    total = AmountField()


class Owed(Serializer):
    payer = serializers.CharField()
    payee = serializers.CharField()
    amount = AmountField()
    why = Note()


class Audit(Serializer):
    number = serializers.IntegerField()
    rules = serializers.CharField(source="setup.rules")
    stake = AmountField(source="setup.stake")
    voided = serializers.CharField(allow_null=True)
    players = Payout(source="rows", many=True)
    transfers = Owed(source="payments", many=True)
    findings = Note(many=True)
    unchecked = Note(many=True)


class Position(Serializer):
    line = serializers.IntegerField()
    text = serializers.CharField()
    comment = serializers.CharField()
    turn = serializers.IntegerField(allow_null=True, help_text="An index into `seats`.")
    pile = strings(
        help_text="The last two plays of the trick. `9?` has no suit, and `??` was not seen."
    )
    hands = strings(help_text="For each seat, with all that was learnt later.")
    findings = strings()

    def to_representation(self, instance: dict[str, Any]) -> dict[str, Any]:
        cards = {name: list(map(codes, instance[name])) for name in ("pile", "hands")}
        return super().to_representation(instance | cards)


class Replay(Serializer):
    seats = strings()
    steps = Position(many=True)


class Slip(Serializer):
    line = serializers.IntegerField()
    mark = serializers.CharField()
    cost = serializers.CharField()
    steps = Position(many=True, help_text="The position, and then the winning line.")


class Review(Serializer):
    state = serializers.ChoiceField(["impossible", "possible", "working", "done"])
    percent = serializers.IntegerField(help_text="How far the worker has got.")
    summary = strings()
    players = ReviewedPlayer(many=True, help_text="Those whose hand is known.")
    marks = Mark(many=True, help_text="Costly plays, by a model that saw what the player saw.")
    slips = Slip(many=True, help_text="Forced wins that were let slip, with every hand open.")


class Correction(Serializer):
    lines = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        required=False,
        max_length=10_000,
        help_text="All of the game's lines, written again.",
    )
    rules = serializers.CharField(required=False, max_length=1000)
    stake = AmountField(required=False)
    exchange = serializers.ListField(
        child=LineField(), required=False, min_length=2, max_length=2, help_text="Two names."
    )
    seats_only = serializers.BooleanField(default=False, help_text="They keep their own results.")
    onward = serializers.BooleanField(default=False, help_text="For the later games too.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "stake" in attrs:
            currency = self.context["view"].session.currency
            attrs["stake"] = stake_in_notation(attrs["stake"], currency)
        tags = [name for name in ("rules", "stake") if name in attrs]
        edit = Edit(
            lines=read_lines("\n".join(attrs["lines"])) if "lines" in attrs else None,
            tags=tuple(make_tag(name.title(), attrs[name]) for name in tags),
            exchange=tuple(map(tidy_name, attrs["exchange"])) if "exchange" in attrs else None,  # type: ignore[arg-type]
            seats_only=attrs["seats_only"],
            onward=attrs["onward"],
        )
        return attrs | {"edit": edit}


class FinalCorrection(Correction, Seq):
    reason = LineField(max_length=300)


class PayoutChange(Serializer):
    name = serializers.CharField()
    before = AmountField()
    after = AmountField()


class GameChange(Serializer):
    number = serializers.IntegerField()
    lines = serializers.SerializerMethodField(help_text="Pairs of + or -, and a line.")
    payouts = PayoutChange(many=True)
    new_findings = strings()
    removed_findings = strings()

    def get_lines(self, game: effects.GameChange) -> list[list[str]]:
        return [[sign, write_to_fit(told.line, str)] for sign, told in game.changes]


class Preview(Serializer):
    games = GameChange(many=True)
    cuts = MovedCut(many=True)


class Games(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource):
    """A session's games, by number."""

    queryset = Game.objects.none()
    serializer_class = GameSerializer
    lookup_field = "number"
    filterset_fields = ["over", "void"]
    referees_may = {
        *("list", "retrieve", "replay", "audit", "review", "ask_for_review"),
        *("preview", "correct"),
    }

    @cached_property
    def session(self) -> Session:
        return get_object_or_404(Session.objects.select_related("log"), pk=self.kwargs["session"])

    @cached_property
    def roster(self) -> LogRoster:
        return LogRoster(self.session.log)

    def get_queryset(self) -> QuerySet[Game]:
        return self.session.log.games.order_by("number")

    def get_serializer_context(self) -> dict[str, Any]:
        return {"roster": SimpleLazyObject(lambda: self.roster)}

    @get(Replay)
    def replay(self, request: Request, **_: int) -> Response:
        """Every position of the game."""
        found = positions(Sheet.of(self.get_object()), self.roster.wording)
        return Response(Replay(found).data)

    @get(Audit)
    def audit(self, request: Request, **_: int) -> Response:
        """Its findings, its transfers with their rules, and what could not be checked."""
        for summary in summaries.summarise(
            [self.get_object()], self.roster.wording, hide_cards=False
        ):
            return Response(Audit(summary).data)
        raise Http404

    @get(Review)
    def review(self, request: Request, **_: int) -> Response:
        """Each player's expected place, costly plays and forced wins, once the game is over."""
        return Response(Review(review_panel(self.get_object(), self.roster.wording)).data)

    @extend_schema(request=None, responses={202: Review})
    @review.mapping.post  # type: ignore[untyped-decorator]
    def ask_for_review(self, request: Request, number: int, **_: int) -> Response:
        """Puts the game first among those that wait for a review."""
        game = self.get_object()
        request_review(session=self.session, number=number, author=self.author)
        panel = review_panel(game, self.roster.wording)
        return Response(Review(panel).data, status.HTTP_202_ACCEPTED)

    @post(Correction, Preview)
    def preview(self, request: Request, **_: int) -> Response:
        """What a correction would change. Nothing is saved."""
        asked = {"number": self.get_object().number, "edit": self.body(Correction)["edit"]}
        games = corrections.preview_correction(log=self.session.log, **asked)
        cuts = cuts_moved_by(session=self.session, **asked)
        return Response(Preview({"games": games, "cuts": cuts}).data)

    @post(FinalCorrection, Seq)
    def correct(self, request: Request, **_: int) -> Response:
        """Later games stand as they were played."""
        number, asked = self.get_object().number, self.body(FinalCorrection)
        correct_game(
            session=self.session,
            number=number,
            edit=asked["edit"],
            author=self.author,
            reason=asked["reason"],
            sent=Sent(asked["seq"]),
        )
        return Response({"seq": self.session.log.seq})


class GameQuery(Serializer):
    player = RowField(Player.objects.all(), required=False)
    since = DateField(required=False)
    until = DateField(required=False)
    rules = serializers.ChoiceField(list(PRESETS), required=False)
    finding = serializers.ChoiceField(list(FINDING_NAMES), required=False)
    happened = serializers.ChoiceField(list(search.HAPPENINGS), required=False)


class Placing(Serializer):
    name = serializers.CharField(source="participant.name")
    place = serializers.IntegerField(allow_null=True)
    payout = AmountField()


class FoundGame(Serializer):
    session = serializers.IntegerField(source="log.session.pk")
    number = serializers.IntegerField()
    date = serializers.DateField(source="log.session.date")
    preset = serializers.CharField()
    players = Placing(source="scores", many=True)
    findings = strings(source="findings.all")


class GameSearch(Resource):
    """Finished games of every session, latest first."""

    serializer_class = FoundGame
    filter_backends = ()
    referees_may = {"list"}

    @extend_schema(parameters=[GameQuery])
    def list(self, request: Request) -> Response:
        found = search.find_games(Session.objects.all(), **self.query(GameQuery))
        return self.paged(self.page(found), FoundGame)
