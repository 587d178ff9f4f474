"""A form as a screen needs it, whoever has checked it: what is in its fields, and what is wrong."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from replays.language import gettext as _
from replays.screens.environment import render


class Problem(NamedTuple):
    text: str
    field: str = ""
    """Empty if it is the whole form's."""
    label: str = ""


class Filled(NamedTuple):
    values: Mapping[str, str]
    problems: Sequence[Problem] = ()
    locked: Collection[str] = ()
    """The fields that cannot be changed."""

    def value(self, field: str) -> str:
        return self.values.get(field, "")

    def errors(self, field: str) -> list[str]:
        return [problem.text for problem in self.problems if problem.field == field]

    def attributes(self, field: str, *, has_help: bool = False) -> dict[str, str | None]:
        """Of its control, which a screen reader ties to its help and its errors."""
        is_wrong = bool(self.errors(field))
        notes = [f"id_{field}_helptext"] * has_help + [f"id_{field}_error"] * is_wrong
        return {
            "name": field,
            "id": f"id_{field}",
            "disabled": "" if field in self.locked else None,
            "aria-invalid": "true" if is_wrong else None,
            "aria-describedby": " ".join(notes) or None,
        }


def problems_html(form: Filled) -> Markup:
    return render("problems", form=form)


def as_text(value: object) -> str:
    return "" if value is None or value is False else str(value).replace("\r\n", "\n").strip()


def overtaken(
    shown: Mapping[str, object], now: Mapping[str, str], sent: Mapping[str, object]
) -> dict[str, str]:
    """The fields that somebody else has changed since a form was `shown`, and what to put in them.

    That is the new value, unless the sender changed the field too.
    """
    typed = {field: as_text(sent.get(field)) for field in now}
    return {
        field: value if typed[field] == shown[field] else typed[field]
        for field, value in now.items()
        if shown.get(field, value) != value != typed[field]
    }


def changed_meanwhile(fields: Iterable[tuple[str, str]]) -> str:
    """Of each field's label and new value."""
    news = "; ".join(f"{label}: {value or '–'}" for label, value in fields)
    message = _("Changed by somebody else meanwhile: %(news)s. Check the form, and save again.")
    return message % {"news": news}
