"""A form as a screen needs it, whoever has checked it: what is in its fields, and what is wrong."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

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
