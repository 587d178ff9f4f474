"""The whole game, typed in the notation."""

from engine import events
from engine.events import Line
from engine.notation.writer import write_line
from engine.spelling import tone_folded
from replays.correcting.form import MAX_TEXT, Fields
from replays.correcting.panel import Given, Panel, Questions
from replays.correcting.questions import (
    Lines,
)
from replays.language import gettext as _
from replays.language import gettext_lazy
from replays.reading.sentences import named
from replays.recording.edits import read_lines


class Typing(Panel):
    title = gettext_lazy("Type it")

    def ask(self) -> Questions:
        written = "\n".join(map(write_line, self.draft.lines))
        text = Lines(_("The game’s lines"), written, longest=MAX_TEXT, meaning=read_lines)
        hint = _("To keep an illegal play that stood at the table, end its line with: %(example)s")
        text.help = hint % {"example": f'stands "{_("The table agreed")}"'}
        return {"text": text}

    def answer(self, given: Given) -> Fields:
        lines: list[Line] = given["text"]
        known = self.draft.roster.known
        seats = (line.event.players for line in lines if isinstance(line.event, events.Seats))
        new = list(dict.fromkeys(name for names in seats for name in names if not known(name)))
        meant = dict(zip(map(tone_folded, new), self.corrector.names_meant(new), strict=True))

        def as_meant(typed: str) -> str:
            return typed if known(typed) else meant.get(tone_folded(typed), typed)

        return self.draft.as_typed(named(lines, as_meant))
