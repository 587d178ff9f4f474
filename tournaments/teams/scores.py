"""The teams' table: each team's score is the sum of its members' scores in the standings."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from engine.spelling import bare
from tournaments import seating
from tournaments.models import Entry, Tournament, in_name_order
from tournaments.standings.results import Results


class Member(NamedTuple):
    entry: Entry
    score: Decimal
    """Before the first cut and after each, added up. In a match, without their sit-outs."""
    has_played: bool


class Team(NamedTuple):
    name: str
    place: int | None
    """None until a member has played. Teams with one score share the better place."""
    score: Decimal
    members: list[Member]
    """Best first."""


def has_teams(tournament: Tournament) -> bool:
    """Every page of a tournament asks, so the answer is kept until its next change."""
    return _has_teams(tournament.pk, tournament.revision)


@lru_cache(maxsize=64)
def _has_teams(pk: int, revision: int) -> bool:
    return Entry.objects.filter(tournament=pk).exclude(team="").exists()


def line_ups(tournament: Tournament) -> dict[str, list[Entry]]:
    """Teams and their members by name, which gives no result away."""
    teams = defaultdict(list)
    for entry in in_name_order(tournament.entries.exclude(team="")):
        teams[entry.team].append(entry)
    return {name: teams[name] for name in sorted(teams, key=bare)}


def team_table(tournament: Tournament, results: Results) -> list[Team]:
    """Best first."""
    members = line_ups(tournament)
    names = {entry.pk: name for name, entries in members.items() for entry in entries}
    is_match = seating.Teams(names, results.everybody, tournament.table_size).sides
    scores: dict[int, Decimal] = defaultdict(Decimal)
    for row in (row for phase in results.phases for group in phase.groups for row in group):
        scores[row.player] += row.score
        if is_match:
            # Both sides fill as many seats, so credit would hand the match to the larger one.
            scores[row.player] -= sum(row.rounds.get(number, 0) for number in row.sat_out)
    teams = [
        _team(name, (Member(e, scores[e.pk], e.pk in results.places) for e in entries))
        for name, entries in members.items()
    ]
    placed = sorted(filter(_has_played, teams), key=lambda team: -team.score)
    places: dict[Decimal, int] = {}
    return [
        team._replace(place=places.setdefault(team.score, position))
        for position, team in enumerate(placed, 1)
    ] + [team for team in teams if not _has_played(team)]


def _team(name: str, members: Iterable[Member]) -> Team:
    ranked = sorted(members, key=lambda member: (not member.has_played, -member.score))
    return Team(name, None, sum((member.score for member in ranked), Decimal(0)), ranked)


def _has_played(team: Team) -> bool:
    return any(member.has_played for member in team.members)
