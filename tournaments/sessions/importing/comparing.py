"""A file's evening laid beside one of the club's sessions, game by game."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from engine.events import Player as Label
from engine.events import renamed
from replays.reading.games import last_game
from replays.reading.reasons import HANDED_IN
from replays.recording.importing import CheckedFile, Played, played_at, played_in
from replays.records import Kind
from replays.store.roster import LogRoster
from tournaments.models import Player, Session
from tournaments.sessions.importing.reading import Evening

_CORRECTIONS_RECALLED = 20
"""Each costs a replay of the evening."""


class Difference(NamedTuple):
    """A game that the file tells otherwise than the club."""

    before: int
    """How many of the file's games come before it."""
    ours: Played
    theirs: Played
    was_the_clubs: bool = False
    """Whether the club once had it as the file does."""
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
    shorter: Difference | None = None
    """The file's last game, if it is over and the club has more of it, such as a late chop."""
    further: Sequence[Played] = ()
    """The club's games that count, and that the file lacks or has not finished."""

    def name(self, file: CheckedFile, player: Label) -> str:
        """What the session calls one of the file's players."""
        theirs = self.labels.get(player)
        return self.roster.name(theirs) if theirs else file.roster.name(player)


def compare(evening: Evening, known: Mapping[str, Player], is_grid: bool, session: Session) -> Twin:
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
        shorter = None if is_grid else _shorter(pairs, differing)
        further = [g for g in games[sum(ours.over for ours in file.played) :] if g.is_on_a_grid]
        return Twin(
            session, roster, len(games), differing, labels, unfinished, by_seat, shorter, further
        )

    if is_grid:
        return twin([game for game in stored if game.is_on_a_grid])
    # The file may come from the phone, which lacks the club's own games, or be the club's export.
    orders = [stored] if (as_filed := _as_filed(stored)) == stored else [as_filed, stored]
    return _with_past(min(map(twin, orders), key=lambda each: len(each.differing)), file)


def _shorter(pairs: list[tuple[Played, Played]], differing: list[Difference]) -> Difference | None:
    for ours, theirs in pairs[-1:]:
        agrees = not any(each.ours is ours for each in differing)
        if agrees and ours.over and len(ours.actions) < len(theirs.actions):
            return Difference(len(pairs) - 1, ours, theirs, was_the_clubs=True)
    return None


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
