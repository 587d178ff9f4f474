"""The club's players: names, lists, links and figures."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.analysis import splits
from tournaments.analysis.api import PlayerReviews
from tournaments.analysis.reviews import counted_games, progress_of, request_player_reviews
from tournaments.common.api.base import SPREADSHEET, SpreadsheetQuery, get, no_content, post
from tournaments.common.api.fields import Link, RowField, Serializer, ids
from tournaments.common.spreadsheets import spreadsheet
from tournaments.common.views import public_url
from tournaments.entries.list_api import ListCalls
from tournaments.models import Player
from tournaments.players import adding, identities
from tournaments.players.adding import find_players
from tournaments.players.api import NameQuery, PlayerSerializer
from tournaments.players.lists.exporting import players_table
from tournaments.profiles import anonymising, deleting, merging
from tournaments.profiles.profile import record_of
from tournaments.ratings import table
from tournaments.ratings.jobs import refresh_if_stale


class Duplicate(Serializer):
    duplicate = RowField(Player.objects.all())


class Rate(Serializer):
    count = serializers.IntegerField()
    games = serializers.IntegerField(help_text="How many games the count rests on.")


class AtSeat(Serializer):
    wins = Rate()
    place = Rate(help_text="The sum of the places.")


class Against(Serializer):
    ahead = Rate()
    behind = Rate()


class Figures(Serializer):
    complete = serializers.BooleanField(help_text="False while the worker is still counting.")
    games = serializers.IntegerField(source="record.games")
    places = serializers.DictField(child=Rate())
    bombs_made = Rate(source="record.bombs_made")
    bombs_suffered = Rate(source="record.bombs_suffered")
    twos_left = Rate(source="record.twos_left")
    seats = serializers.DictField(child=AtSeat())
    opponents = serializers.DictField(source="record.opponents", child=Against())
    ratings = ids(help_text="After each game.")


@extend_schema_view(list=extend_schema(parameters=[NameQuery]))
class Players(mixins.ListModelMixin, mixins.RetrieveModelMixin, ListCalls):
    """Two people may share a name. The nickname tells them apart."""

    serializer_class = PlayerSerializer
    referees_may = {"list", "retrieve", "figures", "reviews", "ask_for_reviews"}

    def get_queryset(self) -> QuerySet[Player]:
        listing = self.action == "list"
        return find_players(self.query(NameQuery)["q"]) if listing else Player.objects.all()

    def create(self, request: Request) -> Response:
        player = adding.add_player(author=self.author, **self.body(PlayerSerializer))
        return self.answer(player, status.HTTP_201_CREATED)

    def partial_update(self, request: Request, pk: int) -> Response:
        """Renames the player everywhere. No figure changes."""
        player = self.get_object()
        label = {"name": player.name, "note": player.note}
        label |= self.body(PlayerSerializer, partial=True)
        identities.rename_player(player=player, author=self.author, **label)
        return self.current()

    def destroy(self, request: Request, pk: int) -> Response:
        """Only a player with no games or money. Their entries in tournaments go too."""
        deleting.remove_player(player=self.get_object(), author=self.author)
        return no_content()

    @post(Duplicate)
    def merge(self, request: Request, pk: int) -> Response:
        """Everything of the duplicate becomes this player's. It cannot be undone."""
        merging.merge_players(keep=self.get_object(), author=self.author, **self.body(Duplicate))
        return self.current()

    @post()
    def anonymise(self, request: Request, pk: int) -> Response:
        """The results stay, under a number. It cannot be undone."""
        anonymising.anonymise_player(player=self.get_object(), author=self.author)
        return self.current()

    @get(Link)
    def link(self, request: Request, pk: int) -> Response:
        """The player's private page."""
        return Response({"url": public_url(request, adding.private_link(self.get_object()))})

    @extend_schema(request=None, responses=Link)
    @link.mapping.post  # type: ignore[untyped-decorator]
    def renew_link(self, request: Request, pk: int) -> Response:
        """Makes a new link. The old one stops working."""
        path = adding.renew_private_link(player=self.get_object(), author=self.author)
        return Response({"url": public_url(request, path)})

    @get(Figures)
    def figures(self, request: Request, pk: int) -> Response:
        """Places, bombs and 2s, by seat and by opponent's id."""
        refresh_if_stale()
        record, complete = record_of(player := self.get_object())
        ratings = [rating for _day, rating in table.ratings_after_each_game(player)]
        by_number = {"places": dict(record.places), "seats": dict(record.seats)}
        found = {"record": record, "complete": complete, "ratings": ratings, **by_number}
        return Response(Figures(found).data)

    @get(PlayerReviews)
    def reviews(self, request: Request, pk: int) -> Response:
        """The results of the player's reviewed games, split into the deal and the play."""
        player = self.get_object()
        found = {"split": splits.of_player(player), **progress_of(counted_games(player))._asdict()}
        return Response(PlayerReviews(found).data)

    @extend_schema(request=None, responses={202: PlayerReviews})
    @reviews.mapping.post  # type: ignore[untyped-decorator]
    def ask_for_reviews(self, request: Request, pk: int) -> Response:
        """Of every game with plays that has none, up to 1,000 at a time."""
        request_player_reviews(player=self.get_object(), author=self.author)
        return Response(self.reviews(request, pk).data, status.HTTP_202_ACCEPTED)

    @get(SPREADSHEET, SpreadsheetQuery, detail=False)
    def spreadsheet(self, request: Request) -> HttpResponse:
        """Every player, in a form that imports again unchanged."""
        return spreadsheet(players_table(), title=_("Players"), **self.query(SpreadsheetQuery))
