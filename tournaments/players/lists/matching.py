"""Matches each row of a list to a club member, or marks it as new or a likely duplicate."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from engine.spelling import bare
from tournaments.models.labels import Label, namesakes, split_label
from tournaments.players.lists.reader import Row

_MOST_SUGGESTED = 8


class Status(StrEnum):
    NEW = auto()
    KNOWN = auto()
    LIKELY_DUPLICATE = auto()
    SKIPPED = auto()


class Member(NamedTuple):
    pk: int
    label: Label


class Match(NamedTuple):
    row: Row
    member: Member | None = None
    """Who the row is, unless the organiser says otherwise."""
    alike: tuple[Member, ...] = ()
    """Others in the club who it may be."""
    twin: Row | None = None
    """An earlier row that may be the same person."""

    @property
    def members(self) -> tuple[Member, ...]:
        """Everybody in the club who the row may be."""
        return (self.member, *self.alike) if self.member else self.alike

    @property
    def status(self) -> Status:
        if self.row.skip:
            return Status.SKIPPED
        if self.member:
            return Status.KNOWN
        return Status.LIKELY_DUPLICATE if self.alike or self.twin else Status.NEW


def match_rows(rows: Iterable[Row], club: Mapping[int, Label]) -> list[Match]:
    """A name given twice is two people, so the second “An” is the club's “An (2)”."""
    members = {label.spelling: Member(pk, label) for pk, label in club.items()}
    rows = list(rows)
    owners = list(_owners(rows, members))
    unclaimed: defaultdict[str, list[Member]] = defaultdict(list)
    claimed = set(owners)
    for member in members.values():
        if member not in claimed:
            unclaimed[_likeness(member.label)].append(member)

    matches = []
    earlier: dict[str, Row] = {}
    for row, owner in zip(rows, owners, strict=True):
        if row.skip:
            matches.append(Match(row))
            continue
        likeness = _likeness(row.label)
        # Different nicknames say that the list means different people.
        person = f"{likeness} {bare(row.nickname)}"
        alike = tuple(unclaimed[likeness][:_MOST_SUGGESTED])
        matches.append(Match(row, owner, alike, earlier.get(person)))
        earlier.setdefault(person, row)
    return matches


def _owners(rows: list[Row], members: Mapping[str, Member]) -> Iterator[Member | None]:
    written = {row.label.spelling for row in rows if not row.skip}
    turns: dict[str, Iterator[Label]] = {}
    for row in rows:
        spelling = row.label.spelling
        if row.skip:
            yield None
        elif spelling in turns:
            yield members.get(
                next(n.spelling for n in turns[spelling] if n.spelling not in written)
            )
        else:
            turns[spelling] = namesakes(row.label)
            yield members.get(spelling)


def _likeness(label: Label) -> str:
    """A key for comparing names that ignores accents, punctuation, word order and nickname."""
    name = bare(split_label(label.name).name)
    return " ".join(sorted(re.findall(r"\w+", name))) or name
