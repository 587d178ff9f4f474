"""All that templates/tournaments/profiles/profile.html shows of a player."""

from decimal import Decimal
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator

from tournaments.accounts.hidden_standings import User, may_see_ratings
from tournaments.analysis import splits
from tournaments.analysis.reviews import Progress, counted_games, progress_of
from tournaments.models import Official, Player, Session, counted
from tournaments.money.accounts import accounts_of
from tournaments.ratings.skill import START
from tournaments.ratings.table import Rated, rating_of, ratings_after_each_game
from tournaments.statistics import tallies
from tournaments.statistics.plots import Plot, plot
from tournaments.statistics.record import Against, Record

MOST_REPLAYED = 60
"""How many games a page replays itself, rather than wait for the worker to tally them."""
_OPPONENTS_PER_PAGE = 15


class Balance(NamedTuple):
    currency: str
    amount: Decimal
    plot: Plot | None


class Profile(NamedTuple):
    player: Player
    record: Record
    complete: bool
    """False while the record lacks games that the worker has yet to tally."""
    page: "Page[Any]"
    """Of the opponents, those met most often first."""
    opponents: list[tuple[Player, Against]]
    rated: Rated | None
    rating_plot: Plot | None
    balances: list[Balance]
    split: splits.DealAndPlay | None
    reviews: Progress


def profile_of(player: Player, user: User = None, *, page: str | None = None) -> Profile:
    record, complete = record_of(player)
    met = sorted(record.opponents, key=lambda pk: (-record.opponents[pk].games, pk))
    shown = Paginator(met, _OPPONENTS_PER_PAGE).get_page(page)
    players = Player.objects.in_bulk(list(shown))
    with_rating = may_see_ratings(user)
    accounts = accounts_of(player, own=not isinstance(user, Official))
    return Profile(
        player=player,
        record=record,
        complete=complete,
        page=shown,
        opponents=[(players[pk], record.opponents[pk]) for pk in shown if pk in players],
        rated=rating_of(player) if with_rating else None,
        rating_plot=plot(START, ratings_after_each_game(player)) if with_rating else None,
        balances=[
            Balance(currency, lines[-1].balance, plot(0, [(x.date, x.balance) for x in lines]))
            for currency, lines in accounts.items()
        ],
        split=splits.of_player(player),
        reviews=progress_of(counted_games(player)),
    )


def record_of(player: Player) -> tuple[Record, bool]:
    """The player's record, and whether it holds every game."""
    attended = Session.objects.filter(counted(), attendances__player=player)
    sessions = tallies.tallied(attended)
    moved = [each for each in sessions if each.changed_from]
    changed = list(tallies.changed_games(moved[:MOST_REPLAYED])[: MOST_REPLAYED + 1])
    complete = max(len(moved), len(changed)) <= MOST_REPLAYED
    played = [each.games for each in sessions]
    if complete:
        played = tallies.brought_up_to_date(sessions, changed)
    record, labels = Record(), tallies.players_by_label(attended)
    for each, games in zip(sessions, played, strict=True):
        for game in games:
            record.add(game, player.pk, labels[each.session])
    return record, complete
