"""A few questions, which take the Correct page's place until they are answered or cancelled."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from markupsafe import Markup

from replays.amounts import read_amount
from replays.correcting.corrector import Corrector, WhoIsMeant
from replays.correcting.draft import Draft
from replays.correcting.form import Fields
from replays.correcting.questions import Buttons, Posted, Question, last
from replays.errors import Declined, in_words
from replays.language import Lazy
from replays.screens.environment import render

Questions: TypeAlias = dict[str, Question]
Given: TypeAlias = dict[str, Any]
"""Each question's answer."""


class Wrong(Exception):
    """An answer that will not do, and the question to show that at."""

    def __init__(self, question: str, message: str) -> None:
        super().__init__(message)
        self.question, self.message = question, message


@contextmanager
def about(question: str) -> Iterator[None]:
    """Whatever is declined inside the block is that question's fault, or with "" nobody's."""
    try:
        with in_words():
            yield
    except Declined as declined:
        raise Wrong(question, declined.message) from None


class Asked(NamedTuple):
    name: str
    question: Question
    values: Sequence[str]
    error: str = ""

    @property
    def value(self) -> str:
        return last(self.values)

    @property
    def attributes(self) -> dict[str, str | None]:
        """Those that tie a box to its label, its help and its error."""
        notes = {"helptext": self.question.help, "error": self.error}
        described = [f"id_{self.name}_{note}" for note, words in notes.items() if words]
        return {
            "id": f"id_{self.name}",
            "aria-invalid": "true" if self.error else None,
            "aria-describedby": " ".join(described) or None,
        }


class Panel:
    title: Lazy | str = ""

    def __init__(
        self, draft: Draft, corrector: Corrector, at: int | None, posted: Posted | None
    ) -> None:
        """`at` is the number in its tap. `posted` is None when it has just been opened."""
        self.draft, self.corrector, self.at, self._posted = draft, corrector, at, posted
        self.errors: dict[str, str] = {}
        self.who_is_meant = ""

    @classmethod
    def fits(cls, draft: Draft, at: int | None) -> bool:
        """Whether a button of this draft could have opened it."""
        return True

    def ask(self) -> Questions:
        return {}

    def answer(self, given: Given) -> Fields:
        """Raises `Wrong` or `Declined`."""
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
    def heading(self) -> str:
        return str(self.title)

    def field_name(self, question: str) -> str:
        return f"new-{question}"

    @cached_property
    def questions(self) -> Questions:
        return self.ask()

    @property
    def asked(self) -> list[Asked]:
        return [
            Asked(
                self.field_name(name),
                question,
                question.at_first if self._posted is None else self.sent(name),
                self.errors.get(name, ""),
            )
            for name, question in self.questions.items()
        ]

    def questions_html(self) -> Markup:
        return render("correct/asked", asked=self.asked)

    @property
    def needs_done(self) -> bool:
        """A new line's last question may be buttons, which send the form themselves."""
        final = list(self.questions.values())[-1:]
        return any(not (question.required and isinstance(question, Buttons)) for question in final)

    def sent(self, question: str) -> Sequence[str]:
        return (self._posted or {}).get(self.field_name(question), ())

    def answered(self) -> Fields | None:
        """What the answers change, or None if the panel must be shown again."""
        given = {}
        for name, question in self.questions.items():
            with self._noting(name):
                given[name] = question.read(self.sent(name))
        if not (self.errors or self.who_is_meant):
            with self._noting(""):
                return self.answer(given)
        return None

    def read_stakes(self, typed: str) -> Decimal:
        return read_amount(typed, self.corrector.currency, signed=True)

    @contextmanager
    def _noting(self, question: str) -> Iterator[None]:
        try:
            with about(question):
                yield
        except Wrong as wrong:
            self.errors[wrong.question] = wrong.message
        except WhoIsMeant as doubt:
            self.who_is_meant = doubt.html
