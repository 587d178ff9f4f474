"""A list as its preview shows it, with what the organiser has changed there."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from replays.errors import Declined
from tournaments.common.tables.choosing import Layout, chosen_layout, packed, shown_table
from tournaments.models.labels import split_label
from tournaments.players.lists.headings import ROLES
from tournaments.players.lists.importing import Choice, bad_row, known_spellings, preview_list
from tournaments.players.lists.matching import Match, Status
from tournaments.players.lists.reader import read_list
from tournaments.players.lists.rows import ListRow, Skip

_ORDERS = {"family": True, "given": False}
_PLAINLY_NOBODY = (Skip.HEADER, Skip.RULE, Skip.TOTAL)


class Line(NamedTuple):
    number: int
    match: Match
    choice: Choice | None


class Preview:
    """`sent` is the preview's form, or nothing at first."""

    def __init__(self, source: str | bytes, sent: Mapping[str, Any]) -> None:
        self.source = source
        chosen = chosen_layout(sent)
        if chosen.columns:
            chosen = chosen._replace(
                columns={n: r for n, r in chosen.columns.items() if r in ROLES}
            )
        order = _ORDERS.get(sent.get("order", ""))
        self.order = sent.get("order", "")
        self.book, self.found, rows = read_list(
            source, chosen, family_first=order, known=known_spellings()
        )
        self.reading = repr((*self.found[:2], sorted(self.found.columns.items()), self.found[3]))
        self.was_shown = sent.get("reading") == self.reading
        # Read another way, the rows are others, and what was typed in them does not apply.
        self._sent = sent if self.was_shown else {}
        self.refused: Declined | None = None
        """Why a row that was ticked cannot be a player."""
        self.rows = [self._edited(index, row) for index, row in enumerate(rows)]
        matches = enumerate(preview_list(self.rows))
        self.lines = [Line(index, match, self._choice(index, match)) for index, match in matches]

    @property
    def choices(self) -> dict[int, Choice]:
        return {line.number: line.choice for line in self.lines if line.choice}

    @property
    def unanswered(self) -> int:
        return sum(not line.choice for line in self._with(Status.LIKELY_DUPLICATE))

    @property
    def is_settled(self) -> bool:
        named = any(not row.skip for row in self.rows)
        return named and not self.found.question and not self.unanswered

    @property
    def is_plain(self) -> bool:
        """Whether it is only names, with nothing to ask and nothing left out."""
        lost = (row.skip not in _PLAINLY_NOBODY if row.skip else row.rest for row in self.rows)
        return self.is_settled and not any(lost)

    @property
    def has_teams(self) -> bool:
        return "team" in self.found.columns.values()

    def context(self) -> dict[str, Any]:
        layout, (sheet, *others) = Layout(*self.found[:3]), self.book.sheets
        to_check = others or len(sheet.columns) > 1 or self.book.assumed_encoding
        return {
            "preview": self,
            "source": packed(self.source),
            "table": shown_table(self.book, layout, ROLES),
            "shows_table": self.found.question or (to_check and not self.was_shown),
            "is_split": {"family", "given"} <= set(self.found.columns.values()),
            "counts": Counter(line.match.status.value for line in self.lines),
            "lines": {status.value: self._with(status) for status in Status},
        }

    def _with(self, status: Status) -> list[Line]:
        return [line for line in self.lines if line.match.status is status]

    def _edited(self, index: int, row: ListRow) -> ListRow:
        typed = self._sent.get(f"name-{index}")
        if typed is None:
            return row
        ticked = f"use-{index}" in self._sent
        label = (
            row.label if typed == str(row.label) and not row.skip else split_label(typed.strip())
        )
        edited = row.called(label)
        if ticked and edited.skip and not self.refused:
            self.refused = bad_row(edited, str(edited.skip.label))
        return edited if ticked else edited._replace(skip=row.skip or Skip.CHOSEN)

    def _choice(self, index: int, match: Match) -> Choice | None:
        """An answer holds only for the name that it was asked about."""
        if match.status is not Status.LIKELY_DUPLICATE:
            return None
        options: dict[str, Choice] = {str(player.pk): player.pk for player in match.near}
        if match.twin:
            options["skip"] = "skip"
        if len(options) == 1:
            options["same"] = next(iter(options.values()))
        options["new"] = "new"
        if self._sent.get(f"asked-{index}") != str(match.row.label):
            return None
        return options.get(self._sent.get(f"is-{index}") or self._sent.get("others", ""))
