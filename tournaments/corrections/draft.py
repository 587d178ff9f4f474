"""The game as a valid Correct form would have it, which is what the page shows and taps change."""

from typing import Any, TypeAlias

from engine.events import Line, Seats
from engine.notation.stakes import read_stake
from engine.rules.rule_set import Rules
from replays.recording.corrections import placings
from replays.recording.edits import Edit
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

    @property
    def winner(self) -> str | None:
        """By the draft, unless the plays decided it."""
        recorded = placings(self.form.sheet.outcome, self.form.roster)
        return rewriting.winner(self.lines) or next((p.name for p in recorded if p.place), None)

    @property
    def differs(self) -> bool:
        """Whether there can be anything to save."""
        text = self.written(self.lines)["text"]
        return bool(self.edit.tags or self.edit.exchange) or text != "\n".join(self.form.lines)

    def written(self, lines: list[Line]) -> Fields:
        # The form holds the lines before any exchange, and exchanging again undoes one.
        return {"text": "\n".join(write_to_fit(line, str) for line in self.edit.exchanged(lines))}
