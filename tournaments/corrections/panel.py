"""A few questions, which take the Correct page's place until they are answered or cancelled."""

from typing import Any

from django import forms

from tournaments.corrections.draft import Draft, Fields
from tournaments.corrections.fields import Buttons


class Panel(forms.Form):
    prefix = "new"
    use_required_attribute = False
    template = "tournaments/corrections/panels/questions.html"
    title: Any = ""

    def __init__(self, *args: Any, draft: Draft, at: int | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.draft, self.at = draft, at
        self.ask()

    def ask(self) -> None:
        """Adds the fields."""

    def answer(self) -> Fields:
        raise NotImplementedError

    def removals(self) -> dict[str, tuple[str, Fields]]:
        """The buttons that take something away: each one's words, and what it does."""
        return {}

    def other_taps(self) -> list[tuple[str, str]]:
        """The words and the tap of each button that leads to another panel."""
        return []

    def notes(self) -> list[str]:
        return []

    @property
    def needs_done(self) -> bool:
        """A new line's last question may be buttons, which send the form themselves."""
        last = list(self.fields.values())[-1:]
        return any(not (field.required and isinstance(field.widget, Buttons)) for field in last)
