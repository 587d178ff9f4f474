"""The rules' own extras, which are written as side payments."""

from functools import cached_property, reduce

from engine import events
from engine.events import Line
from engine.rules.extras import NamedExtra
from engine.scoring.extras import side_payments
from replays.correcting import rewriting
from replays.correcting.draft import Draft
from replays.correcting.form import Fields
from replays.correcting.named_extras import Noted, noted_at
from replays.correcting.panel import Given, Panel, Questions, about
from replays.correcting.questions import (
    Buttons,
)
from replays.language import gettext as _


class NewExtra(Panel):
    """The rules' own extra number `at`."""

    @classmethod
    def fits(cls, draft: Draft, at: int | None) -> bool:
        return at is not None and at < len(draft.rules.extras)

    @property
    def extra(self) -> NamedExtra:
        return self.draft.rules.extras[self.at or 0]

    @property
    def heading(self) -> str:
        return self.extra.name

    def ask(self) -> Questions:
        return {"player": Buttons(_("Who?"), self.draft.seats)}

    def answer(self, given: Given) -> Fields:
        seats, winner = self.draft.seats, self.draft.winner
        with about("player"):
            payments = side_payments(self.extra, given["player"], seats=seats, winner=winner)
        return self.paying(payments)

    def paying(self, payments: list[events.Pays]) -> Fields:
        return self.draft.written(reduce(rewriting.added, payments, self.draft.lines))

    def removals(self) -> dict[str, tuple[str, Fields]]:
        lines = self.draft.lines
        kept = [
            line
            for line in lines
            if not (isinstance(line.event, events.Pays) and line.event.reason == self.extra.name)
        ]
        return {"all": (_("Remove"), self.draft.written(kept))} if kept != lines else {}


class NotedExtra(NewExtra):
    """The one whose payments begin at line `at`. It can go to another player, or be removed."""

    @classmethod
    def fits(cls, draft: Draft, at: int | None) -> bool:
        return at is not None and noted_at(draft, at) is not None

    @cached_property
    def _noted(self) -> Noted:
        noted = noted_at(self.draft, self.at or 0)
        assert noted is not None
        return noted

    @property
    def extra(self) -> NamedExtra:
        return self._noted.extra

    def paying(self, payments: list[events.Pays]) -> Fields:
        lines, old = self.draft.lines, self._noted.lines
        return self.draft.written([*lines[: old.start], *map(Line, payments), *lines[old.stop :]])

    def removals(self) -> dict[str, tuple[str, Fields]]:
        return {"all": (_("Remove"), self.paying([]))}

    def notes(self) -> list[str]:
        return [self._noted.words]
