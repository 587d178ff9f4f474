"""Games that the club and a file tell differently, and whose version stands."""

from collections.abc import Callable
from decimal import Decimal
from enum import StrEnum, auto
from typing import Any, NamedTuple

from engine.events import Line, Seats, Tag
from engine.events import Player as Label
from engine.messages.wording import plain
from engine.notation.stakes import write_stake
from replays.reading.rule_names import name_in_tag
from replays.reading.sentences import changes, named, sentence
from replays.recording.importing import Played
from tournaments.sessions.importing.comparing import Difference, Twin
from tournaments.sessions.importing.options import Options

MOST_SHOWN = 50
_MOST_LINES = 12


class Version(StrEnum):
    CLUB = auto()
    FILE = auto()
    """It is a correction on the record."""
    BOTH = auto()
    """They are different games. The file's, from this one on, follow all of the club's."""


class Choice(NamedTuple):
    difference: Difference
    offered: list[Version]
    answer: Version | None


class Merge(NamedTuple):
    """What a file adds to its twin."""

    choices: list[Choice]
    known: int
    """How many of the file's games are not new."""
    goes_on: bool
    """Whether the last of those is longer in the file."""

    @property
    def taken(self) -> list[Difference]:
        return [each.difference for each in self.choices if each.answer is Version.FILE]

    @property
    def is_open(self) -> bool:
        return any(each.answer is None for each in self.choices)

    @property
    def keeps_both(self) -> bool:
        return any(each.answer is Version.BOTH for each in self.choices)


def merge_of(twin: Twin, count: int, options: Options, *, is_grid: bool) -> Merge:
    """`count` is how many games the file has. An older copy changes only a game that is named."""
    shared, choices = min(count, twin.games), []
    differing = [*twin.differing, *filter(None, [twin.shorter])]
    if count < twin.games:
        # The club is games ahead of what was then being played, and may have been undone since.
        differing = [each for each in differing if each.ours.over]
    brings_more = count > twin.games or twin.unfinished
    is_older = not brings_more and all(each.was_the_clubs for each in differing)
    for index, difference in enumerate(differing):
        is_to_the_end = len(differing) - index == shared - difference.before
        offered = [Version.CLUB] if is_grid else _offered(difference, twin, count, is_to_the_end)
        keeps = options.only_new or is_older or difference is twin.shorter
        usual = Version.CLUB if keeps else Version.FILE if options.take_file else None
        said = options.versions.get(str(difference.theirs.number), usual)
        answer = next((version for version in offered if version == said), None)
        choices.append(Choice(difference, offered, answer))
        if choices[-1].answer is Version.BOTH:
            return Merge(choices, difference.before, goes_on=False)
    return Merge(choices, shared, bool(twin.unfinished))


def _offered(difference: Difference, twin: Twin, count: int, is_to_the_end: bool) -> list[Version]:
    """No game can follow one that is not over."""
    went_on_apart = is_to_the_end and difference.before > 0
    possible = {
        Version.CLUB: difference.theirs.over or count <= twin.games,
        Version.FILE: True,
        Version.BOTH: went_on_apart and difference.theirs.over and not difference.was_the_clubs,
    }
    return [version for version in Version if possible[version]]


def described(
    choice: Choice, twin: Twin, count: int, name: Callable[[Label], str]
) -> dict[str, Any]:
    """For a job's result. `name` gives the club's name for each of the file's players."""
    ours, theirs = choice.difference.ours, choice.difference.theirs
    told = changes(_lines(theirs, twin.roster.name), _lines(ours, name))
    before, after = payouts(theirs, twin.roster.name), payouts(ours, name)
    is_older = choice.difference.was_the_clubs or count < twin.games
    # A game that was undone on the phone is voided here, and the phone's next takes its place.
    is_mended_here = choice.difference.is_the_clubs_own and not theirs.void
    suggested = Version.CLUB if is_older or is_mended_here else Version.FILE
    return {
        "game": theirs.number,
        "lines": [
            {
                "in": "club" if sign == "-" else "file",
                "text": sentence(*line, name_rules=name_in_tag),
            }
            for sign, line in told[:_MOST_LINES]
        ],
        "more_lines": max(len(told) - _MOST_LINES, 0),
        "payouts": [
            {"name": each, "club": _amount(before, each), "file": _amount(after, each)}
            for each in before | after
            if before.get(each, 0) != after.get(each, 0)
        ],
        "was_the_clubs": choice.difference.was_the_clubs,
        "offered": [version.value for version in choice.offered],
        "suggested": (suggested if suggested in choice.offered else choice.offered[0]).value,
        "version": choice.answer and choice.answer.value,
    }


def payouts(game: Played, name: Callable[[Label], str]) -> dict[str, Decimal]:
    return {name(player): amount for player, amount in (game.payouts or {}).items()}


def _amount(amounts: dict[str, Decimal], name: str) -> str:
    return plain(amounts.get(name, Decimal(0)))


def _lines(game: Played, name: Callable[[Label], str]) -> list[Line]:
    setup = game.setup
    table = Tag("Rules", str(setup.rules)), Tag("Stake", write_stake(setup.stake))
    return named(map(Line, (*table, Seats(setup.seats), *game.actions)), name)
