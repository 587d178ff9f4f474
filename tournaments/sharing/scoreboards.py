"""A result, worded for a chat. The picture, the text and a link's preview all say what it says."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from django.core.paginator import Page, Paginator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

_ON_A_PICTURE = 20
_ORPHANS = 4
"""So few players get no picture of their own, and join the one before."""
_MOST_NAMED = 3


class Row(NamedTuple):
    place: int
    name: str
    score: str
    group: str = ""
    """What its score is from, such as the final, where that is not the same for every row."""


class Scoreboard(NamedTuple):
    title: str
    dates: str
    progress: str
    """Such as “After 12 games”."""
    final: bool
    rows: Sequence[Row]
    """Best first. Whoever has not played has none."""
    teams: Sequence[Row] = ()

    @property
    def facts(self) -> str:
        return " · ".join(filter(None, [self.dates, self.progress]))

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.rows if row.place == self.rows[0].place]

    @property
    def honour(self) -> str:
        """What the leaders are called."""
        if len(self.leaders) > 1:
            return _("Joint winners") if self.final else _("Level at the top")
        return _("Winner") if self.final else _("In the lead")

    @property
    def leader_names(self) -> str:
        if (count := len(self.leaders)) > _MOST_NAMED:
            return ngettext("%(players)s player", "%(players)s players", count) % {"players": count}
        return ", ".join(row.name for row in self.leaders)

    @property
    def headline(self) -> str:
        return f"{self.honour}: {self.leader_names}" if self.rows else ""

    def page(self, number: int | str | None) -> "Page[Row]":
        """As many rows as a phone can show in one picture."""
        return Paginator(self.rows, _ON_A_PICTURE, _ORPHANS).get_page(number)


def composed(text: str) -> str:
    """Many fonts misplace an accent that is typed apart from its letter, as in ễ."""
    return normalize("NFC", text)
