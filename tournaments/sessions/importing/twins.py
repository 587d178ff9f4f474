"""Whether the club already has an evening, and how much of it."""

from collections.abc import Mapping
from functools import partial

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from engine.events import Line, Tag
from engine.notation.writer import write_line
from replays.models import Game, Score
from replays.recording.importing import tags_of
from replays.store.roster import LogRoster
from replays.store.sheets import stored_lines
from tournaments.common.export_tags import session_with_identity
from tournaments.models import Player, Session, counted
from tournaments.sessions.importing.comparing import Twin, compare
from tournaments.sessions.importing.reading import Evening

_BEYOND_CHANCE = 5
"""So many equal games are one evening, even with no date to say so."""
_BEYOND_CHANCE_ON_ONE_DAY = 3


def twin_of(evening: Evening, known: Mapping[str, Player], *, is_grid: bool) -> Twin | None:
    """`known` has the club's player for each written name that is one."""
    beside = partial(compare, evening, known, is_grid)
    if evening.identity and (session := session_with_identity(evening.identity)):
        return beside(session)
    twins = [twin for twin in map(beside, _candidates(evening, known)) if _is_same(evening, twin)]
    if twins:
        return min(twins, key=lambda twin: (len(twin.differing), -twin.games))
    # The very same file, though its players have other names by now.
    same = Session.objects.filter(counted(), imported_digest=evening.file.digest).first()
    if same is None:
        return None
    return Twin(
        same, LogRoster(same.log), len(evening.file.played), [], {}, unfinished=None, by_seat=0
    )


def lookalike_of(evening: Evening, known: Mapping[str, Player], *, is_grid: bool) -> Twin | None:
    """One to ask about: it begins alike, and it or the file has no date to tell them apart."""
    if evening.identity or len(evening.file.played) < 2:
        return None
    sessions = Session.objects.filter(counted()).select_related("log").order_by("pk")
    is_dated = "date" in evening.file.tags
    if is_dated:
        tagged = Game.objects.filter(log=OuterRef("log"), number=1, text__contains="[Date ")
        sessions = sessions.filter(~Exists(tagged), imported_digest__gt="")
    least = 2 if is_grid and not is_dated else _BEYOND_CHANCE_ON_ONE_DAY
    for session in sessions.filter(_begins_alike(evening, known)):
        twin = compare(evening, known, is_grid, session)
        shared = min(len(evening.file.played), twin.games)
        equal = shared - len(twin.differing)
        if equal >= least and 2 * equal > shared and not twin.by_seat:
            return twin
    return None


def _candidates(evening: Evening, known: Mapping[str, Player]) -> QuerySet[Session]:
    sessions = Session.objects.filter(counted()).select_related("log").order_by("pk")
    if evening.identity:
        sessions = sessions.filter(imported_id="")
    if evening.days:
        # One that has been given another date since still has the tag that it came with.
        tag = write_line(Line(Tag("Date", evening.file.tags.get("date", ""))))
        tagged = Q(imported_digest__gt="", log__games__number=1, log__games__text__contains=tag)
        found = sessions.filter(tagged).values("pk")
        return sessions.filter(Q(date=evening.days[0]) | Q(pk__in=found))
    return sessions.filter(_begins_alike(evening, known))


def _begins_alike(evening: Evening, known: Mapping[str, Player]) -> Q:
    begins_alike = Q(pk__in=[])
    for number, game in enumerate(evening.file.played[:2], 1):
        alike = Q()
        for label, payout in (game.payouts or {}).items():
            if player := known.get(evening.file.roster.name(label)):
                scores = Score.objects.filter(participant__attendance__player=player, payout=payout)
                alike &= Q(log__in=scores.filter(game__number=number).values("game__log"))
        begins_alike |= alike
    return begins_alike


def _is_same(evening: Evening, twin: Twin) -> bool:
    """With no identity to go by. Four friends will often have two evenings that begin alike."""
    session, count = twin.session, len(evening.file.played)
    shared = min(count, twin.games)
    equal = shared - len(twin.differing)
    if 2 * equal <= shared:
        return False
    tags = tags_of(stored_lines(session.log.games.get(number=1).text))
    events = evening.file.tags.get("event"), tags.get("event")
    named_apart = all(events) and events[0] not in (events[1], session.name)
    if 2 * twin.by_seat > len(twin.labels):
        return equal >= _BEYOND_CHANCE and not twin.differing and bool(evening.days)
    if evening.days:
        # Another table of that day may have begun alike, with other people in the same seats.
        strangers = twin.by_seat and (equal < 2 or not session.imported_digest)
        return equal >= _BEYOND_CHANCE_ON_ONE_DAY or not (named_apart or strangers)
    if equal >= _BEYOND_CHANCE and 5 * equal >= 4 * shared:
        return True
    if twin.differing or twin.by_seat or named_apart or "date" in tags:
        return False
    if session.imported_digest:
        return count == twin.games or equal > 1 or evening.name == session.name
    # The bare log of a table that is playing here, saved a few games ago.
    return count == twin.games or (count < twin.games and session.date == timezone.localdate())
