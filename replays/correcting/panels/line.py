"""What every panel that adds or changes one line of a game has in common."""

from dataclasses import fields
from typing import Any, ClassVar

from engine.events import Event
from replays.correcting import rewriting
from replays.correcting.draft import Draft
from replays.correcting.form import Fields
from replays.correcting.panel import Given, Panel
from replays.correcting.questions import (
    OneOf,
)
from replays.language import gettext as _
from replays.language import gettext_lazy
from replays.reading.sentences import sentence


class LinePanel(Panel):
    """Changes the line `at`, or adds one. A question is named as the line's event names it."""

    kinds: ClassVar[tuple[type, ...]] = ()
    """The events that it changes. It writes the first."""

    @classmethod
    def fits(cls, draft: Draft, at: int | None) -> bool:
        return at is None or (at < len(draft.lines) and type(draft.lines[at].event) in cls.kinds)

    @property
    def old(self) -> Any:
        return None if self.at is None else self.draft.lines[self.at].event

    def event(self, given: Given) -> Event:
        kind = self.kinds[0]
        event: Event = kind(**{field.name: given[field.name] for field in fields(kind)})
        return event

    def answer(self, given: Given) -> Fields:
        lines, event = self.draft.lines, self.event(given)
        if self.at is None:
            return self.draft.written(rewriting.added(lines, event))
        return self.draft.written(rewriting.changed(lines, self.at, event))

    def removals(self) -> dict[str, tuple[str, Fields]]:
        if self.at is None:
            return {}
        rest = rewriting.removed(self.draft.lines, self.at)
        return {"line": (_("Remove"), self.draft.written(rest))}

    def notes(self) -> list[str]:
        return [] if self.at is None else [sentence(self.draft.lines[self.at])]

    def who(self, label: str, name: str = "player", *, likely: str = "") -> OneOf:
        return OneOf(label, self.draft.seats, getattr(self.old, name, likely))


class OtherLine(LinePanel):
    """For a line that no panel asks about, which can only be removed."""

    title = gettext_lazy("Keep or remove")

    @classmethod
    def fits(cls, draft: Draft, at: int | None) -> bool:
        return at is not None and at < len(draft.lines)

    def answer(self, given: Given) -> Fields:
        return {}
