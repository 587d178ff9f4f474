"""Whether the club already has an evening, and how much of it."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from engine.events import Line, Tag, renamed
from engine.events import Player as Label
from engine.notation.writer import write_line
from replays.models import Game, Score
from replays.reading.games import last_game
from replays.reading.reasons import HANDED_IN
from replays.recording.importing import CheckedFile, Played, played_at, played_in, tags_of
from replays.records import Kind
from replays.store.roster import LogRoster
from replays.store.sheets import stored_lines
from tournaments.common.export_tags import session_with_identity
from tournaments.models import Player, Session, counted
from tournaments.sessions.importing.reading import Evening

_BEYOND_CHANCE = 5
"""So many equal games are one evening, even with no date to say so."""
_BEYOND_CHANCE_ON_ONE_DAY = 3
_CORRECTIONS_RECALLED = 20
"""Each costs a replay of the evening."""


class Difference(NamedTuple):
    """A game that the file tells otherwise than the club."""

    before: int
    """How many of the file's games come before it."""
    ours: Played
    theirs: Played
    was_the_clubs: bool = False
    """Whether the club had it as the file does, before a correction."""
    is_the_clubs_own: bool = False
    """Whether the club's version is a correction that was made here."""


class Twin(NamedTuple):
    session: Session
    roster: LogRoster
    games: int
    """How many the club has, but for its own that an import has put the file's after."""
    differing: list[Difference]
    labels: dict[Label, Label]
    """The session's label for each of the file's players that it has."""
    unfinished: Played | None
    """The club's last game, if the file has more of it."""
    by_seat: int
    """How many of them were known only by where they sat."""

    def name(self, file: CheckedFile, player: Label) -> str:
        """What the session calls one of the file's players."""
        theirs = self.labels.get(player)
        return self.roster.name(theirs) if theirs else file.roster.name(player)


def twin_of(evening: Evening, known: Mapping[str, Player], *, is_grid: bool) -> Twin | None:
    """`known` has the club's player for each written name that is one."""
    compare = partial(_compare, evening, known, is_grid)
    if evening.identity and (session := session_with_identity(evening.identity)):
        return compare(session)
    twins = [twin for twin in map(compare, _candidates(evening, known)) if _is_same(evening, twin)]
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
        twin = _compare(evening, known, is_grid, session)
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


def _compare(
    evening: Evening, known: Mapping[str, Player], is_grid: bool, session: Session
) -> Twin:
    file, stored, roster = evening.file, list(played_in(session.log)), LogRoster(session.log)
    attending = dict(session.attendances.values_list("player", "participant__label"))
    by_name = {
        label: theirs
        for label, name in file.roster.names.items()
        if (theirs := (name in known and attending.get(known[name].pk)) or roster.known(name))
    }
    strangers = {label for label, name in file.roster.names.items() if name not in known}
    last = last_game(session.log).number

    def twin(games: list[Played]) -> Twin:
        pairs, labels = list(zip(file.played, games, strict=False)), dict(by_name)
        _match_seats(pairs, strangers, labels, merged=bool(session.log.merged))
        differing = [
            Difference(index, ours, theirs)
            for index, (ours, theirs) in enumerate(pairs)
            if not (
                _same_payouts(ours, theirs, labels)
                if is_grid
                else _agree(ours, theirs, labels, ours is file.played[-1], theirs.number == last)
            )
        ]
        goes_on = (
            not is_grid
            and 0 < len(games) == len(pairs)
            and not any(each.theirs is games[-1] for each in differing)
            and len(pairs[-1][0].actions) > len(games[-1].actions)
        )
        by_seat = len(labels) - len(by_name)
        unfinished = games[-1] if goes_on else None
        return Twin(session, roster, len(games), differing, labels, unfinished, by_seat)

    if is_grid:
        return twin([game for game in stored if game.is_on_a_grid])
    # The file may come from the phone, which lacks the club's own games, or be the club's export.
    orders = [stored] if (as_filed := _as_filed(stored)) == stored else [as_filed, stored]
    return _with_past(min(map(twin, orders), key=lambda each: len(each.differing)), file)


def _as_filed(stored: list[Played]) -> list[Played]:
    games: list[Played] = []
    for game in stored:
        if game.in_the_copy:
            del games[game.in_the_copy - 1 :]
        games.append(game)
    return games


def _with_past(twin: Twin, file: CheckedFile) -> Twin:
    """Looks for the file's version of each game that differs among those that the club has had."""
    if not twin.differing:
        return twin
    log, last = twin.session.log, twin.differing[-1].theirs.number
    corrections = log.find_events(last_game=last, kinds=[Kind.CORRECTION])
    reasons = {event.game: event.reason for event in corrections}
    batches = sorted({event.batch for event in corrections})[-_CORRECTIONS_RECALLED:]
    earlier = [{game.number: game for game in played_at(log, seq - 1, last)} for seq in batches]

    def with_past(each: Difference) -> Difference:
        number, is_last = each.theirs.number, each.ours is file.played[-1]
        versions = (games[number] for games in earlier if number in games)
        return each._replace(
            was_the_clubs=any(_agree(each.ours, old, twin.labels, is_last) for old in versions),
            is_the_clubs_own=reasons.get(number, HANDED_IN) != HANDED_IN,
        )

    return twin._replace(differing=list(map(with_past, twin.differing)))


def _match_seats(
    pairs: list[tuple[Played, Played]],
    strangers: set[Label],
    labels: dict[Label, Label],
    *,
    merged: bool,
) -> None:
    """A name that the club does not have is whoever sat there: they were renamed or matched."""
    taken = set(labels.values())
    for ours, theirs in pairs:
        if merged:
            # Two of the file's names may be one player by now.
            taken = {labels[label] for label in ours.setup.seats if label in labels}
        unknown = [label for label in ours.setup.seats if label not in labels]
        free = [label for label in theirs.setup.seats if label not in taken]
        if len(unknown) == len(free) and strangers.issuperset(unknown):
            labels.update(zip(unknown, free, strict=True))
            taken.update(free)


def _same_payouts(ours: Played, theirs: Played, labels: Mapping[Label, Label]) -> bool:
    payouts = ours.payouts and {_relabel(labels, p): won for p, won in ours.payouts.items()}
    return payouts == theirs.payouts


def _agree(
    ours: Played,
    theirs: Played,
    labels: Mapping[Label, Label],
    ours_is_last: bool,
    theirs_is_last: bool = False,
) -> bool:
    """A copy's last game may have been saved before all of it was recorded."""
    relabel = partial(_relabel, labels)
    mine, stored = [renamed(event, relabel) for event in ours.actions], theirs.actions
    return (
        mine[: len(stored) if theirs_is_last else None]
        == stored[: len(mine) if ours_is_last else None]
        and (ours.setup.rules, ours.setup.stake) == (theirs.setup.rules, theirs.setup.stake)
        and set(map(relabel, ours.setup.seats)) == set(theirs.setup.seats)
    )


def _relabel(labels: Mapping[Label, Label], label: Label) -> Label:
    return labels.get(label, f"{label} of the file")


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
