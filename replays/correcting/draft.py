"""The game as the form would have it, which is what the Correct page shows and taps change."""

from dataclasses import replace
from functools import cached_property

from engine.events import Line, Seats, Tag
from engine.notation.lines import make_tag
from engine.notation.names import tidy_name
from engine.notation.stakes import read_stake
from engine.rules.rule_set import Rules
from engine.scoring.outcome import Outcome
from replays.correcting import rewriting
from replays.correcting.form import Fields, Form, Recorded, settings_of
from replays.errors import in_words
from replays.recording.edits import Edit, read_lines
from replays.recording.effects import placings
from replays.recording.revising import tried_out
from replays.store.line_length import write_to_fit


class Draft:
    def __init__(self, form: Form, recorded: Recorded) -> None:
        """Raises `Declined` for a form that cannot be read. One that is only illegal is a draft."""
        self.form, self.recorded = form, recorded
        self.sheet, self.roster = recorded.sheet, recorded.roster
        with in_words():
            self.settings = {
                name: make_tag(name.title(), form.values[name]).value for name in recorded.settings
            }
            self.edit = Edit(
                lines=read_lines(form.text),
                tags=self._tags(),
                exchange=(form.first, tidy_name(form.second)) if form.first else None,
                seats_only=form.seats_only,
                onward=form.onward,
            )
        self.rules = Rules.parse(self.settings["rules"])
        self.stake = read_stake(self.settings["stake"])
        self.lines = self.edit.exchanged(self.edit.lines or [])
        seated = self.edit.exchanged([Line(Seats(recorded.seated))])
        self.seats = rewriting.seats_in(self.lines) or rewriting.seats_in(seated) or ()

    def changed(self, fields: Fields) -> "Draft":
        return Draft(replace(self.form, **fields), self.recorded) if fields else self

    @property
    def bystanders(self) -> list[str]:
        """Everybody else who has sat or waited at this table."""
        return [name for name in self.roster.names.values() if name not in self.seats]

    @cached_property
    def outcome(self) -> Outcome | None:
        return tried_out(self.sheet, self.edit, self.roster)

    @property
    def winner(self) -> str | None:
        """A draft that is not legal yet may still name one."""
        placed = (each.name for each in placings(self.outcome, self.roster) if each.place)
        return rewriting.winner(self.lines) or next(placed, None)

    @property
    def differs(self) -> bool:
        """Whether there can be anything to save."""
        text = self.as_typed(self.lines)["text"]
        return bool(self.edit.tags or self.edit.exchange) or text != "\n".join(self.recorded.lines)

    def written(self, lines: list[Line]) -> Fields:
        """An extra that is paid to the winner goes to whoever wins by these lines."""
        if self.rules.extras and self.winner:
            lines = rewriting.paid_to_the_winner(lines, self.rules.extras, instead_of=self.winner)
        return self.as_typed(lines)

    def as_typed(self, lines: list[Line]) -> Fields:
        # The form holds the lines before any exchange, and exchanging again undoes one.
        return {"text": "\n".join(write_to_fit(line, str) for line in self.edit.exchanged(lines))}

    def _tags(self) -> tuple[Tag, ...]:
        def differing_from(was: dict[str, str]) -> tuple[Tag, ...]:
            return tuple(Tag(n.title(), now) for n, now in self.settings.items() if now != was[n])

        tags = differing_from(self.recorded.settings)
        if self.form.onward and not tags and not self.form.first:
            # That alone extends an earlier correction that was made for this game only.
            return differing_from(settings_of(self.sheet.table.setup))
        return tags
