"""Checking the tallies and ratings against the games. A row that is known to be old is no fault."""

from collections.abc import Iterable, Sequence
from math import isclose
from typing import Any

from django.utils.translation import gettext_noop

from replays.upkeep.damage import Damage
from tournaments.models import Rating, RatingsLock, RatingStep, Session, Subtotal
from tournaments.ratings import upkeep
from tournaments.ratings.skill import Skill
from tournaments.statistics import tallies


def first_fault() -> Damage | None:
    """The first row that is not as it should be. A club in use is checked again if it moves."""
    while True:
        version = _version()
        try:
            fault = _in_tallies() or _in_ratings()
        except (ArithmeticError, LookupError, TypeError, ValueError):
            fault = Damage(gettext_noop("a row behind the ratings cannot be read"))
        if not fault or version == _version():
            return fault


def _version() -> int | None:
    return RatingsLock.objects.values_list("version", flat=True).first()


def _in_tallies() -> Damage | None:
    for chunk, _done in upkeep.in_chunks(list(Session.objects.values_list("pk", flat=True))):
        if (pk := _wrongly_tallied(chunk)) is not None:
            return Damage(
                gettext_noop("the tally of session %(number)d differs from its games"), number=pk
            )
    return None


def _wrongly_tallied(chunk: Sequence[int]) -> int | None:
    sessions = Session.objects.filter(pk__in=chunk)
    blank = [each._replace(changed_from=1) for each in tallies.tallied(sessions)]
    replayed = tallies.brought_up_to_date(blank, tallies.changed_games(blank).iterator())
    games = {each.session: games for each, games in zip(blank, replayed, strict=True)}
    sums = {row.pk: (row.games, row.payout) for row in tallies.subtotals_of(blank)}
    # What is stored is read last, so that whatever was recorded meanwhile shows as a change.
    seqs = {}
    for each in tallies.tallied(sessions):
        seqs[each.session], holding = each.seq, slice(each.changed_from and each.changed_from - 1)
        if each.games[holding] != games[each.session][holding]:
            return each.session
    stored = Subtotal.objects.filter(participant__attendance__session__in=chunk)
    columns = "participant__attendance__session", "seq", "pk", "games", "payout"
    for session, seq, pk, *figures in stored.values_list(*columns):
        if seq == seqs[session] and tuple(figures) != sums[pk]:
            return int(session)
    return None


def _in_ratings() -> Damage | None:
    if upkeep.departed_players().exists() or upkeep.deleted_sessions().exists():
        return None
    skills: dict[int, Skill] = {}
    rated = upkeep.in_order().filter(rated=True)
    for chunk, _done in upkeep.in_chunks(list(rated.values_list("pk", flat=True))):
        steps = upkeep.steps_through(list(rated.filter(pk__in=chunk)), skills)
        stored = RatingStep.objects.filter(tally__in=chunk)
        if player := _differing(steps, stored, "tally_id", "trail"):
            return Damage(
                gettext_noop("the past ratings of player %(number)d differ from a replay"),
                number=player,
            )
    if RatingsLock.objects.filter(settled=False).exists():
        return None
    if player := _differing(upkeep.ratings_from(skills), Rating.objects.all(), "value"):
        return Damage(
            gettext_noop("the rating of player %(number)d differs from a replay"), number=player
        )
    return None


def _differing(
    fresh: Iterable[Rating | RatingStep], stored: Iterable[Rating | RatingStep], *fields: str
) -> int | None:
    """A player whose rows differ, by more than two machines' floating point might."""

    def by_exact_fields(rows: Iterable[Rating | RatingStep]) -> dict[Any, Rating | RatingStep]:
        return {(r.player, r.games, *(str(getattr(r, name)) for name in fields)): r for r in rows}

    ours, theirs = by_exact_fields(fresh), by_exact_fields(stored)
    for key, row in (ours | theirs).items():
        one, other = ours.get(key), theirs.get(key)
        if not (one and other and isclose(one.mu, other.mu) and isclose(one.sigma, other.sigma)):
            return row.player
    return None
