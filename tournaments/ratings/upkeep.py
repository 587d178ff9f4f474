"""Updating the tallies and ratings, by redoing only what has changed in the logs.

The work is done in short transactions, so recording never waits long. Each leaves the rows in a
state that a later run can carry on from.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet

from replays.recording.importing import Progress
from tournaments.models import (
    Attendance,
    Rating,
    RatingsLock,
    RatingStep,
    Session,
    Subtotal,
    Tally,
    counted,
)
from tournaments.ratings.skill import Skill, rate
from tournaments.statistics import tallies
from tournaments.statistics.tallies import Games, SessionGames

SESSIONS_PER_TRANSACTION = 50


def is_stale() -> bool:
    return (
        RatingsLock.objects.filter(settled=False).exists()
        or _changed_sessions().exists()
        or deleted_sessions().exists()
        or departed_players().exists()
    )


def catch_up(progress: Progress = lambda done: None) -> None:
    """Safe to run in two processes at once: whichever is overtaken looks again."""
    while True:
        with suppress(_Overtaken):
            return _Pass(progress).run()


def rebuild() -> None:
    """Throws away every tally and rating, and works them out again."""
    with transaction.atomic():
        lock = take_lock()
        lock.version, lock.settled = lock.version + 1, False
        lock.save()
        for model in (RatingStep, Subtotal, Tally):
            model.objects.only("pk").delete()
    catch_up()


def take_lock() -> RatingsLock:
    """Held until the transaction ends."""
    return RatingsLock.objects.select_for_update().get_or_create(pk=1)[0]


def departed_players() -> QuerySet[Rating]:
    """The ratings of those who have been merged into somebody else."""
    return Rating.objects.exclude(Exists(Attendance.objects.filter(player=OuterRef("player"))))


def steps_through(chunk: Sequence[Tally], skills: dict[int, Skill]) -> list[RatingStep]:
    """Moves `skills` on through the tallies. The steps are not saved."""
    labels, steps = tallies.players_by_label([tally.session_id for tally in chunk]), []
    for tally in chunk:
        players = labels[tally.session_id or 0]
        results = _results(tallies.load_games(tally.games))
        games = ({players[label]: place for label, place in result} for result in results)
        for player, trail in rate(skills, games).items():
            steps.append(
                RatingStep(tally=tally, player=player, trail=trail, **skills[player]._asdict())
            )
    return steps


def ratings_from(skills: dict[int, Skill]) -> list[Rating]:
    return [Rating(player=p, value=skill.rating, **skill._asdict()) for p, skill in skills.items()]


def in_order() -> QuerySet[Tally]:
    return Tally.objects.exclude(session=None).order_by("date", "session_id")


def in_chunks(pks: Sequence[int]) -> Iterator[tuple[Sequence[int], float]]:
    """Each with the share that is done after it."""
    for start in range(0, len(pks), SESSIONS_PER_TRANSACTION):
        chunk = pks[start : start + SESSIONS_PER_TRANSACTION]
        yield chunk, (start + len(chunk)) / len(pks)


class _Overtaken(Exception):
    """Somebody else has written since this pass last did, so what it has read may be old."""


class _Pass:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._version = RatingsLock.objects.get_or_create(pk=1)[0].version

    def run(self) -> None:
        self._forget_what_is_gone()
        changed = list(_changed_sessions().values_list("pk", flat=True))
        for chunk, done in in_chunks(changed):
            self._tally(tallies.tallied(Session.objects.filter(pk__in=chunk)))
            self._progress(done / 2)
        if RatingsLock.objects.filter(settled=False).exists():
            self._rate()

    def _forget_what_is_gone(self) -> None:
        steps = RatingStep.objects.filter(player__in=departed_players().values("player"))
        merged = steps.order_by("tally__date").values_list("tally__date", flat=True)[:1]
        deleted = dict(deleted_sessions().values_list("pk", "date"))
        if days := [*merged, *deleted.values()]:
            with self._writing():
                _take_back_from(min(days))
                Tally.objects.filter(pk__in=deleted).delete()

    def _tally(self, sessions: Sequence[SessionGames]) -> None:
        now = tallies.brought_up_to_date(sessions, tallies.changed_games(sessions).iterator())
        subtotals = tallies.subtotals_of(sessions)
        known = Tally.objects.filter(session__in=[each.session for each in sessions])
        dates = dict(known.values_list("session", "date"))
        rows, moved = [], []
        for each, games in zip(sessions, now, strict=True):
            rows.append(Tally(session_id=each.session, seq=each.seq, date=each.date, games=games))
            if dates.get(each.session) != each.date or _results(games) != _results(each.games):
                moved.append((min(each.date, dates.get(each.session, each.date)), each.session))
        with self._writing():
            Tally.objects.bulk_create(
                rows,
                update_conflicts=True,
                unique_fields=["session"],
                update_fields=["seq", "date", "games"],
            )
            Subtotal.objects.bulk_create(
                subtotals,
                update_conflicts=True,
                unique_fields=["participant"],
                update_fields=["seq", "games", "payout"],
            )
            if moved:
                _take_back_from(*min(moved))

    def _rate(self) -> None:
        # Steps are added in order, so of those that stand, a player's highest is their last.
        standing = RatingStep.objects.filter(tally__rated=True).values("player")
        last = RatingStep.objects.filter(pk__in=standing.annotate(n=Max("pk")).values("n"))
        skills = {step.player: Skill(step.mu, step.sigma, step.games) for step in last}
        waiting = list(in_order().filter(rated=False).values_list("pk", flat=True))
        for chunk, done in in_chunks(waiting):
            steps = steps_through(list(in_order().filter(pk__in=chunk)), skills)
            with self._writing():
                RatingStep.objects.filter(tally__in=chunk).delete()
                RatingStep.objects.bulk_create(steps)
                Tally.objects.filter(pk__in=chunk).update(rated=True)
            self._progress((1 + done) / 2)
        ratings = ratings_from(skills)
        with self._writing():
            Rating.objects.all().delete()
            Rating.objects.bulk_create(ratings)
            RatingsLock.objects.update(settled=True)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with transaction.atomic():
            if not RatingsLock.objects.filter(version=self._version).update(
                version=self._version + 1
            ):
                raise _Overtaken
            yield
        self._version += 1


def _changed_sessions() -> QuerySet[Session]:
    level = Q(tally__seq=F("log__seq"), tally__date=F("date"))
    return Session.objects.filter(counted(), Q(tally=None) | ~level).order_by("date", "pk")


def deleted_sessions() -> QuerySet[Tally]:
    return Tally.objects.filter(Q(session=None) | ~counted("session__"))


def _take_back_from(day: date, session: int = 0) -> None:
    later = Q(date__gt=day) | Q(date=day, session__gte=session)
    Tally.objects.filter(later, rated=True).update(rated=False)
    RatingsLock.objects.update(settled=False)


def _results(games: Games) -> list[list[tuple[str, int]]]:
    """All that ratings rest on."""
    return [[(part.label, part.place) for part in game] for game in games if game]
