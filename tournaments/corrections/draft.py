"""The game as a valid Correct form would have it, which is what the page shows and taps change."""

from functools import cached_property
from typing import Any, TypeAlias

from engine.events import Line, Seats
from engine.notation.stakes import read_stake
from engine.rules.rule_set import Rules
from engine.scoring.outcome import Outcome
from replays.recording.edits import Edit
from replays.recording.effects import placings
from replays.recording.revising import tried_out
from replays.store.line_length import write_to_fit
from tournaments.corrections import rewriting
from tournaments.corrections.forms import CorrectionForm

Fields: TypeAlias = dict[str, Any]
"""New values for some of the form's fields."""


class Draft:
    def __init__(self, form: CorrectionForm) -> None:
        self.form = form
        self.edit: Edit = form.cleaned_data["edit"]
        self.rules = Rules.parse(form.cleaned_data["rules"])
        self.stake = read_stake(form.cleaned_data["stake"])
        self.lines = self.edit.exchanged(self.edit.lines or [])
        recorded = self.edit.exchanged([Line(Seats(form.seated))])
        self.seats = rewriting.seats_in(self.lines) or rewriting.seats_in(recorded) or ()

    @property
    def bystanders(self) -> list[str]:
        """Everybody else who has sat or waited at this table."""
        return [name for name in self.form.roster.names.values() if name not in self.seats]

    @cached_property
    def outcome(self) -> Outcome | None:
        return tried_out(self.form.sheet, self.edit, self.form.roster)

    @property
    def winner(self) -> str | None:
        """A draft that is not legal yet may still name one."""
        placed = (each.name for each in placings(self.outcome, self.form.roster) if each.place)
        return rewriting.winner(self.lines) or next(placed, None)

    @property
    def differs(self) -> bool:
        """Whether there can be anything to save."""
        text = self.written(self.lines)["text"]
        return bool(self.edit.tags or self.edit.exchange) or text != "\n".join(self.form.lines)

    def written(self, lines: list[Line]) -> Fields:
        # The form holds the lines before any exchange, and exchanging again undoes one.
        return {"text": "\n".join(write_to_fit(line, str) for line in self.edit.exchanged(lines))}
