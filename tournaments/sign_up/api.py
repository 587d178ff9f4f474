"""A tournament's public page and its sign-ups. They hold contact details, so no referee may ask."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from engine.notation.limits import MAX_NAME
from replays.near_names import MAX_NICKNAME
from tournaments.common.api.base import InTournament, file_of, get, no_content, post
from tournaments.common.api.fields import LineField, RowField, Serializer, count_field
from tournaments.common.limits import MAX_ENTRIES, MAX_TEAM_NAME
from tournaments.common.views import public_url
from tournaments.models import Player, SignUp, SignUpPage
from tournaments.players.api import PlayerSerializer
from tournaments.rounds.changing import latest_round
from tournaments.sign_up import deciding, signing_up
from tournaments.sign_up.arrivals import NextStep, arrivals
from tournaments.sign_up.calendar import calendar_file
from tournaments.sign_up.pages import MAX_DETAILS, SETTINGS, set_page, takes_sign_ups
from tournaments.sign_up.states import State, doubts, standings
from tournaments.standings.results import results_of
from tournaments.tables.board import board
from tournaments.waiting_list.places import length_of_list, places_of


@extend_schema_field({"type": "string", "example": "19:00:00"})
class LocalTimeField(serializers.TimeField):
    """In the tournament's time zone. OpenAPI's `time` would promise an offset."""


class SignUpPageSerializer(serializers.ModelSerializer[SignUpPage]):
    venue = LineField(max_length=200, allow_blank=True)
    starts = LocalTimeField(allow_null=True)
    ends = LocalTimeField(allow_null=True)
    details = serializers.CharField(max_length=MAX_DETAILS, allow_blank=True)
    cap = count_field(MAX_ENTRIES, 1, allow_null=True)
    url = serializers.SerializerMethodField()
    takes_sign_ups = serializers.SerializerMethodField()
    taken = serializers.SerializerMethodField(help_text="Entries, and places that are kept.")
    waiting = serializers.SerializerMethodField()

    class Meta:
        model = SignUpPage
        fields = [*SETTINGS, "url", "takes_sign_ups", "taken", "waiting"]

    def get_url(self, page: SignUpPage) -> str:
        return public_url(self.context["request"], page.get_absolute_url())

    def get_takes_sign_ups(self, page: SignUpPage) -> bool:
        return takes_sign_ups(page)

    def get_taken(self, page: SignUpPage) -> int:
        return places_of(page).taken

    def get_waiting(self, page: SignUpPage) -> int:
        return length_of_list(page)


class NewSignUp(Serializer):
    name = LineField(max_length=MAX_NAME)
    contact = LineField(max_length=200, allow_blank=True, default="")
    team = LineField(max_length=MAX_TEAM_NAME, allow_blank=True, default="")


class SignUpSerializer(NewSignUp):
    id = serializers.IntegerField()
    state = serializers.ChoiceField(State.values)
    number = serializers.IntegerField(allow_null=True, help_text="On the waiting list.")
    queued_at = serializers.DateTimeField()
    in_doubt = serializers.BooleanField(help_text="It needs `confirm`, even while it waits.")
    may_be = PlayerSerializer(many=True, help_text="The members of a name that is in doubt.")
    player = PlayerSerializer(allow_null=True)
    entry = serializers.IntegerField(allow_null=True, source="entry_id")
    url = serializers.CharField(help_text="Its private link.")


class WhoSignedUp(Serializer):
    player = RowField(Player.objects.all(), allow_null=True, help_text="Null for somebody new.")
    nickname = LineField(max_length=MAX_NICKNAME, allow_blank=True, default="")


class Arrival(Serializer):
    entry = serializers.IntegerField(source="entry.pk")
    player = PlayerSerializer(source="entry.player")
    step = serializers.ChoiceField([step.value for step in NextStep])
    table = serializers.IntegerField(
        source="table.number", allow_null=True, help_text="Where a seat is free."
    )


class Arrivals(Serializer):
    arrivals = Arrival(many=True)


class OnSignUpPage(InTournament):
    @cached_property
    def public(self) -> SignUpPage:
        return get_object_or_404(SignUpPage, tournament=self.tournament)


class SignUpPages(OnSignUpPage):
    """A tournament's public page."""

    serializer_class = SignUpPageSerializer

    def retrieve(self, request: Request, **_: int) -> Response:
        return self.answer(self.public)

    def partial_update(self, request: Request, **_: int) -> Response:
        """It is made if there is none."""
        asked = self.body(SignUpPageSerializer, partial=True)
        return self.answer(set_page(tournament=self.tournament, author=self.author, **asked))

    @extend_schema(responses=file_of("text/calendar"))
    def calendar(self, request: Request, **_: int) -> HttpResponse:
        """The calendar file that the page offers."""
        return calendar_file(request, self.public)


class SignUps(OnSignUpPage):
    """Somebody who has signed up on a tournament's public page."""

    queryset = SignUp.objects.none()
    serializer_class = SignUpSerializer
    filterset_fields = ["in_doubt", "player"]

    def get_queryset(self) -> QuerySet[SignUp]:
        return self.public.sign_ups.select_related("player")

    def list(self, request: Request, **_: int) -> Response:
        """In the order in which they came."""
        found = self.page(self.filter_queryset(self.get_queryset()))
        return self.paged(self._described(*found), SignUpSerializer)

    def retrieve(self, request: Request, **_: int) -> Response:
        return self.current()

    @extend_schema(request=NewSignUp, responses={201: SignUpSerializer})
    def create(self, request: Request, **_: int) -> Response:
        """As if the name were typed on the public page."""
        asked = self.body(NewSignUp)
        new = signing_up.sign_up_by_name(page=self.public, author=self.author, **asked)
        return self.answer(self._described(new)[0], status.HTTP_201_CREATED)

    def destroy(self, request: Request, **_: int) -> Response:
        """With the entry and the member that it made, unless they have played."""
        deciding.remove(page=self.public, sign_ups=[self.get_object()], author=self.author)
        return no_content()

    @get(Arrivals, detail=False)
    def late(self, request: Request, **_: int) -> Response:
        """Whoever has arrived since the draw, by any route, and the next step for each."""
        latest = latest_round(self.tournament)
        now = board(latest) if latest else None
        found = arrivals(self.tournament, now, results_of(self.tournament))
        return Response(Arrivals({"arrivals": found}).data)

    @post(WhoSignedUp)
    def confirm(self, request: Request, **_: int) -> None:
        """Says who it is."""
        deciding.confirm(sign_up=self.get_object(), author=self.author, **self.body(WhoSignedUp))

    @post()
    def let_in(self, request: Request, **_: int) -> None:
        """Ahead of the waiting list, and whatever the cap."""
        deciding.let_in(sign_up=self.get_object(), author=self.author)

    @post()
    def withdraw(self, request: Request, **_: int) -> None:
        """As its private link does."""
        signing_up.withdraw(sign_up=self.get_object(), author=self.author)

    @post()
    def again(self, request: Request, **_: int) -> None:
        """Signs up again after withdrawing, at the end of any waiting list."""
        signing_up.sign_up_again(sign_up=self.get_object(), author=self.author)

    def current(self) -> Response:
        return self.answer(self._described(self.get_object())[0])

    def _described(self, *sign_ups: SignUp) -> Sequence[dict[str, Any]]:
        doubt = doubts(self.public, (each for each in sign_ups if each.in_doubt))
        return [
            vars(each)
            | {
                "state": now.state,
                "number": now.number,
                "may_be": doubt[each.pk].members if each.in_doubt else [],
                "player": each.player,
                "entry_id": now.entry and now.entry.pk,
                "url": public_url(self.request, each.get_absolute_url()),
            }
            for each, now in zip(sign_ups, standings(self.public, sign_ups), strict=True)
        ]
