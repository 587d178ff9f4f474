"""Who each row of a list is: one of the club's players, somebody new, or perhaps a duplicate."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from engine.spelling import bare, tone_folded
from tournaments.models import Player
from tournaments.models.labels import Label, namesakes
from tournaments.players.lists.rows import ListRow
from tournaments.players.matching import Matcher


class Status(StrEnum):
    NEW = auto()
    KNOWN = auto()
    LIKELY_DUPLICATE = auto()
    SKIPPED = auto()


class Match(NamedTuple):
    row: ListRow
    player: Player | None = None
    near: tuple[Player, ...] = ()
    """Those in the club who it may be, and whom no other row names."""
    twin: ListRow | None = None
    """An earlier row that may be the same person."""

    @property
    def status(self) -> Status:
        if self.row.skip:
            return Status.SKIPPED
        if self.player:
            return Status.KNOWN
        return Status.LIKELY_DUPLICATE if self.near or self.twin else Status.NEW


def match_rows(rows: Sequence[ListRow], club: Matcher) -> list[Match]:
    owners = list(_owners(rows, club))
    claimed, earlier = set(owners), Matcher([])
    listed: dict[int, ListRow] = {}
    matches = []
    for index, (row, owner) in enumerate(zip(rows, owners, strict=True)):
        if row.skip:
            matches.append(Match(row))
            continue
        written = str(row.label)
        near = tuple(player for player in club.match(written).near if player not in claimed)
        same, alike = earlier.match(written)
        # Within one list, a nickname says that it is somebody else.
        twin = same or next((each for each in alike if bare(each.note) == bare(row.nickname)), None)
        matches.append(Match(row, owner, near, listed[twin.pk] if twin else None))
        if not same:
            listed[index] = row
            earlier.add(Player(pk=index, name=row.name, note=row.nickname))
    return matches


def _owners(rows: Sequence[ListRow], club: Matcher) -> Iterator[Player | None]:
    """A name given twice is two people, so the second “An” is the club's “An (2)”."""
    written = {tone_folded(str(row.label)) for row in rows if not row.skip}
    turns: dict[str, Iterator[Label]] = {}
    claimed: set[Player | None] = {None}
    for row in rows:
        key = tone_folded(str(row.label))
        player = None if row.skip else club.match(str(row.label)).player
        if not row.skip and player in claimed and key in turns:
            numbered = (str(n) for n in turns[key] if tone_folded(str(n)) not in written)
            player = club.match(next(numbered)).player
        if not row.skip:
            turns.setdefault(key, namesakes(row.label))
        claimed.add(player)
        yield player
