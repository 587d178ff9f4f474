"""The scoreboard of a session, a tournament, a season or the ratings, as its page has it."""

from decimal import Decimal
from threading import Lock

from cachetools import LRUCache, cached
from django.db.models import Q
from django.template.defaultfilters import floatformat
from django.utils import timezone
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from replays.formats import format_date
from replays.screens.filters import amount, sign
from tournaments.accounts.club import the_club
from tournaments.common import versions
from tournaments.models import Season, Session, Tournament
from tournaments.ratings.table import ratings_in_order, with_players
from tournaments.seasons.points import night_scores, places_by
from tournaments.seasons.table import season_table
from tournaments.sharing.scoreboards import Row, Scoreboard
from tournaments.standings import reports
from tournaments.standings.results import Results, results_at_version
from tournaments.statistics.tallies import games_played, net_payout, net_points
from tournaments.teams.scores import has_teams, team_table


def _session_key(session: Session) -> tuple[object, ...]:
    # An import leaves the revision at 0.
    return session.pk, session.revision or session.log.head, session.log.closed, get_language()


@cached(LRUCache(64), key=_session_key, lock=Lock())
def of_session(session: Session) -> Scoreboard:
    """Its players are placed as a season places them."""
    attendances = session.attendances.select_related("player").annotate(
        games=games_played(), money=net_payout(), points=net_points()
    )
    played = [each for each in attendances if each.games or each.money]
    places = places_by(night_scores({each.pk: (each.money, each.points) for each in played}))
    has_money, has_points = any(e.money for e in played), any(e.points for e in played)

    def score(money: Decimal, points: Decimal) -> str:
        if has_money and has_points:
            return f"{_signed(money)} · {amount(points)} {_('pts')}"
        return amount(points) if has_points else _signed(money)

    played.sort(key=lambda each: (places[each.pk], each.player.order))
    rows = [Row(places[e.pk], str(e.player), score(e.money, e.points)) for e in played]
    games = session.log.games.filter(over=True, void=False).count()
    progress = ngettext("After %(count)d game", "After %(count)d games", games) % {"count": games}
    day = format_date(session.date)
    return Scoreboard(str(session), day, progress if games else "", session.log.closed, rows)


def of_tournament(tournament: Tournament, *, leaders_only: bool = False) -> Scoreboard:
    """Whether or not its standings are hidden, which is for the caller to ask."""
    return _of_tournament(tournament.pk, versions.of_tournament(tournament), leaders_only)


def of_season(season: Season) -> Scoreboard:
    """As the public sees it, so without the tournaments whose standings are hidden."""
    table = season_table(season)
    rows = [
        Row(standing.place, str(player), floatformat(standing.points, "1g"))
        for player, standing in table.rows
    ]
    events = len(table.events)
    progress = ngettext("After %(count)d event", "After %(count)d events", events)
    return Scoreboard(
        season.name,
        f"{format_date(season.first_day)} – {format_date(season.last_day)}",
        progress % {"count": events} if events else "",
        season.last_day < timezone.localdate(),
        rows,
    )


def of_ratings() -> Scoreboard:
    """Only the leaders, of those who have enough games for a place."""
    leaders = with_players(ratings_in_order(provisional=False).filter(Q(place=1)))
    rows = [Row(each.place, str(each.player), amount(each.rating.value)) for each in leaders]
    return Scoreboard(_("Ratings"), "", str(the_club()), False, rows)


@cached(LRUCache(4), key=lambda *asked: (*asked, get_language()), lock=Lock())
def _of_tournament(pk: int, version: str, leaders_only: bool) -> Scoreboard:
    # Read after the version, so that nothing older is kept under it.
    tournament = Tournament.objects.get(pk=pk)
    results = results_at_version(tournament, version)
    part = slice(list(results.places.values()).count(1) if leaders_only else None)
    rows = [
        Row(place, str(entry), "–" if score is None else amount(score), stage)
        for place, entry, score, stage in reports.placings(tournament, results, part)
        if place
    ]
    teams = [
        Row(team.place, team.name, amount(team.score), _("Teams"))
        for team in (team_table(tournament, results) if has_teams(tournament) else [])
        if team.place
    ]
    day, progress = format_date(tournament.date), _progress(tournament, results)
    return Scoreboard(tournament.name, day, progress, tournament.finished, rows, teams)


def _progress(tournament: Tournament, results: Results) -> str:
    if tournament.finished:
        return _("Final places")
    if not (rounds := results.phases[-1].rounds):
        return ""
    words = _("During round %(number)d") if rounds[-1].is_live else _("After round %(number)d")
    return words % {"number": rounds[-1].number}


def _signed(money: Decimal) -> str:
    return sign(money) + amount(abs(money))
