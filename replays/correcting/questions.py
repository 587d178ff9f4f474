"""The kinds of question that a panel asks. Each is drawn by its `widget` in questions.jinja."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

from markupsafe import Markup

from engine.notation.text import clean
from replays.errors import Declined
from replays.language import gettext as _

Posted: TypeAlias = Mapping[str, Sequence[str]]
"""A form as it was sent. Ticked boxes share a name."""


def last(values: Sequence[str] | None) -> str:
    return values[-1] if values else ""


def with_price(words: str, price: str) -> Markup:
    return Markup('{} <b class="price"><i class="unseen">·</i> {}</b>').format(words, price)


class Question:
    widget: ClassVar[str]

    def __init__(self, label: str, at_first: Iterable[str] = (), *, required: bool = True) -> None:
        self.label, self.required = label, required
        self.at_first = list(at_first)
        """What is ticked or filled in when the panel opens."""
        self.help = ""

    def read(self, values: Sequence[str]) -> Any:
        """Raises `Declined`, or the engine's `Refusal`."""
        raise NotImplementedError


class SomeOf(Question):
    widget = "several_chips"

    def __init__(
        self,
        label: str,
        options: Mapping[str, str] | Iterable[str],
        chosen: Iterable[str] = (),
        *,
        required: bool = True,
    ) -> None:
        """`options` has the words for each value, unless the values are the words."""
        super().__init__(label, chosen, required=required)
        self.options = options if isinstance(options, Mapping) else {o: o for o in options}

    def read(self, values: Sequence[str]) -> Any:
        if not all(value in self.options for value in values):
            raise Declined("invalid", _("That is not one of the choices. Tap again."))
        if self.required and not values:
            raise Declined("invalid", self._unanswered())
        return tuple(dict.fromkeys(values))

    def _unanswered(self) -> str:
        return _("Tap at least one.")


class OneOf(SomeOf):
    widget = "chips"

    def __init__(
        self,
        label: str,
        options: Mapping[str, str] | Iterable[str],
        chosen: str = "",
        *,
        required: bool = True,
    ) -> None:
        super().__init__(label, options, [chosen], required=required)

    def read(self, values: Sequence[str]) -> str:
        return last(super().read([value for value in values[-1:] if value]))

    def _unanswered(self) -> str:
        return _("Tap one.")


class Buttons(OneOf):
    """Each choice sends the form."""

    widget = "buttons"


class Tick(Question):
    widget = "tick"

    def __init__(self, label: str, ticked: bool = False) -> None:
        super().__init__(label, ["on"] if ticked else [], required=False)

    def read(self, values: Sequence[str]) -> bool:
        return is_ticked(values)


def is_ticked(values: Sequence[str] | None) -> bool:
    return last(values).lower() not in ("", "false")


class Text(Question):
    """One line. `meaning` reads it, unless it was left empty."""

    widget = "text"

    def __init__(
        self,
        label: str,
        written: str = "",
        *,
        longest: int = 30,
        meaning: Callable[[str], Any] = clean,
        required: bool = True,
    ) -> None:
        super().__init__(label, [written], required=required)
        self.longest, self._meaning = longest, meaning

    def read(self, values: Sequence[str]) -> Any:
        text = last(values).strip()
        if len(text) > self.longest:
            message = _("%(question)s: write at most %(most)d characters.")
            raise Declined("too_large", message % {"question": self.label, "most": self.longest})
        if self.required and not text:
            raise Declined("invalid", _("This cannot be left empty."))
        return self._meaning(text) if text else None


class Lines(Text):
    widget = "lines"


class Stepper(Text):
    """A phone's number pad has no minus sign, so there are buttons beside it."""

    widget = "stepper"
