"""A tournament's standings. A cut starts a new table, so later games move no earlier one."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache, partial
from math import inf
from threading import Condition
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.db.models import QuerySet

from replays.prepared import Argument, prepared
from tournaments.models import Entry, Penalty, Round, Scoring, Stage, Tournament, published
from tournaments.standings.cuts import Cut, Upset, places_after, upset_of
from tournaments.standings.ranking import Method, Standing, rank
from tournaments.standings.round_scores import ScoredRound, scored_rounds

_Fields = dict[int | None, set[int]]
"""Who is ranked together: by table in a knockout, else under None."""


class Phase(NamedTuple):
    """The rounds from one cut to the next."""

    rounds: list[Round]
    groups: list[list[Standing]]
    tables: list[int | None]
    """For each group: the number of its table in a knockout, else None."""
    places: dict[int, int]
    """Each entry's place in the tournament, were it to end here, if they have had a game or bye."""
    upset: Upset | None
    """Set if the cut that started it no longer fits the figures."""
    groups_before: Callable[[float], list[list[Standing]]]
    """As they stood before the round with that number."""
    matches: Mapping[int, int]
    """In a bracket, each entry's match, as `Table.match` numbers them."""
    byes: Collection[int]
    """Those who have their match to themselves, and are in no group."""

    @property
    def is_knockout(self) -> bool:
        return _is_knockout(self.rounds)

    @property
    def cut(self) -> Cut | None:
        """The one that started it."""
        return _cut_of(self.rounds)


class Results(NamedTuple):
    phases: list[Phase]
    places: dict[int, int]
    everybody: set[int]
    """With the unplaced, but not those who never came, or left before their first round."""


def method_of(tournament: Tournament) -> Method:
    return Method(
        by_payouts=tournament.scoring == Scoring.PAYOUTS,
        scale=tuple(tournament.place_points),
        tie_breaks=tuple(tournament.tie_breaks),
    )


def results_of(tournament: Tournament) -> Results:
    rounds = _published(tournament.pk)
    for each in rounds:
        each.tournament = tournament
    scored, method = scored_rounds(tournament, rounds), method_of(tournament)
    present = set(_present(tournament.pk))
    everybody = present.union(*(each.players for each in scored.values()))
    runs = list(_between_cuts(rounds))
    fields = [
        _fields(run, [scored[each.number] for each in run], set() if n else everybody)
        for n, run in enumerate(runs)
    ]
    phases: list[Phase] = []
    for run, field, docked in zip(runs, fields, _docked(tournament, runs, scored), strict=True):
        unopposed = _unopposed(run, scored, to_play=() if tournament.finished else present)
        groups_before = partial(
            _groups_before,
            tuple(map(frozenset, field.values())),
            [scored[each.number] for each in run],
            docked,
            method,
            _who_played(scored[each.number] for each in rounds if each not in run) | unopposed,
        )
        groups = groups_before(inf)
        before, cut = phases[-1].places if phases else {}, _cut_of(run)
        upset = upset_of(cut, phases[-1].groups, before) if cut and phases else None
        matches = scored[run[0].number].matches if run else {}
        byes = scored[run[0].number].scores.byes if matches else ()
        places = places_after(groups, before, unopposed if matches else ())
        phases.append(Phase(run, groups, list(field), places, upset, groups_before, matches, byes))
    places = phases[-1].places
    if tournament.awards_kept:
        places = {pk: place for pk, place in tournament.entries.values_list("pk", "place") if place}
    return Results(phases, places, everybody | set(places))


@cached(LRUCache(4), key=lambda tournament, version: version, condition=Condition())
def results_at_version(tournament: Tournament, version: str) -> Results:
    """For pages, which all ask at once. Not while the tournament is being changed."""
    return results_of(Tournament.objects.get(pk=tournament.pk))


def _groups_before(
    fields: tuple[frozenset[int], ...],
    rounds: Sequence[ScoredRound],
    penalties: Sequence[Penalty],
    method: Method,
    played_elsewhere: frozenset[int],
    number: float,
) -> list[list[Standing]]:
    docked: dict[int, Decimal] = defaultdict(Decimal)
    for penalty in penalties:
        if penalty.round_number < number:
            docked[penalty.entry_id] += penalty.points
    earlier = tuple(each for each in rounds if each.round.number < number)
    return _ranked(fields, earlier, frozenset(docked.items()), method, played_elsewhere)


@lru_cache(maxsize=16)
def _ranked(
    fields: tuple[frozenset[int], ...],
    rounds: tuple[ScoredRound, ...],
    docked: frozenset[tuple[int, Decimal]],
    method: Method,
    played_elsewhere: frozenset[int],
) -> list[list[Standing]]:
    """When a round ends, the whole hall asks for the same standings."""
    scores = [each.scores for each in rounds]
    return [rank(sorted(field), scores, dict(docked), method, played_elsewhere) for field in fields]


def _who_played(rounds: Iterable[ScoredRound]) -> frozenset[int]:
    return frozenset(
        p for each in rounds for p, tally in each.scores.tallies.items() if tally.weight
    )


def _unopposed(
    run: Sequence[Round], scored: Mapping[int, ScoredRound], to_play: Collection[int]
) -> set[int]:
    """Those who win a round with no game. That places nobody who ends with no game at all."""
    winners = {player for each in run for player in scored[each.number].unopposed}
    return winners and winners & _who_played(scored.values()).union(to_play)


def _between_cuts(rounds: Sequence[Round]) -> Iterator[list[Round]]:
    run: list[Round] = []
    for each in rounds:
        if each.cut and run:
            yield run
            run = []
        run.append(each)
    yield run


def _is_knockout(run: Sequence[Round]) -> bool:
    return bool(run) and run[0].stage.kind == Stage.Kind.KNOCKOUT


def _cut_of(run: Sequence[Round]) -> Cut | None:
    return Cut(**run[0].cut) if run and run[0].cut else None


def _fields(run: Sequence[Round], played: Sequence[ScoredRound], others: set[int]) -> _Fields:
    if _is_knockout(run):
        return dict(sorted(played[0].tables.items()))
    return {None: others.union(*(each.players for each in played))}


def _docked(
    tournament: Tournament, runs: Sequence[Sequence[Round]], scored: dict[int, ScoredRound]
) -> list[list[Penalty]]:
    """A penalty counts in its round's phase, or else in the nearest where the player has a seat."""
    seated = [set().union(*(scored[each.number].players for each in run)) for run in runs]
    docked: list[list[Penalty]] = [[] for _ in runs]
    for penalty in _penalties(tournament.pk):
        entry = penalty.entry_id
        theirs = [n for n, players in enumerate(seated) if entry in players]
        begun = [n for n in theirs if not n or runs[n][0].number <= penalty.round_number]
        for n in begun[-1:] or theirs[:1] or [0]:
            docked[n].append(penalty)
    return docked


@prepared
def _published(tournament: Argument) -> QuerySet[Round]:
    rounds = Round.objects.filter(published(), tournament=tournament)
    return rounds.select_related("stage")


@prepared
def _present(tournament: Argument) -> QuerySet[Entry, int]:
    entries = Entry.objects.filter(tournament=tournament, status=Entry.Status.PRESENT)
    return entries.order_by().values_list("pk", flat=True)


@prepared
def _penalties(tournament: Argument) -> QuerySet[Penalty]:
    return Penalty.objects.filter(entry__tournament=tournament, lifted=False)
