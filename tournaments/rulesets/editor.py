"""The editor of a club's own rules, and the choice of two to compare."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.forms import BoundField
from django.utils.functional import lazystr
from django.utils.translation import gettext_lazy as _

from engine.rules.extras import (
    FROM_EACH,
    MAX_EXTRA_NAME,
    MAX_EXTRAS,
    TO_WINNER,
    NamedExtra,
    extra_name,
)
from engine.rules.rule_set import MAX_STAKES, Rules, read_value
from replays.reading.rule_words import LIST_WORDS, OPTION_WORDS, SECTIONS, WAY_WORDS
from tournaments.common.forms import EditForm, LineField, errors_into
from tournaments.models.rule_sets import MAX_NAME
from tournaments.rulesets.catalogue import NamedRules
from tournaments.rulesets.examples import AMOUNT_EXAMPLES, EXAMPLES, Example
from tournaments.rulesets.forms import option_field
from tournaments.rulesets.sheet import bomb_details
from tournaments.rulesets.words import NOTES

_SUGGESTED = ((_("Out on 3♠"), FROM_EACH), (_("Caught with 3♠"), TO_WINNER))
"""What the first empty rows hint at."""


class Choice(NamedTuple):
    value: str
    words: str
    details: list[str]
    example: Example


class Question(NamedTuple):
    field: BoundField
    choices: list[Choice]
    example: Example | None
    """For an amount, which has no choices."""


class RuleSetForm(EditForm):
    """Asks for every option, starting from `rules`. `cleaned_data` gets `name` and `rules`."""

    name = LineField(
        label=_("Name"),
        max_length=MAX_NAME,
        help_text=_("What your club calls these rules."),
    )
    place_points = LineField(
        label=lazystr(LIST_WORDS["place_points"]),
        max_length=80,
        required=False,
        help_text=NOTES["place_points"],
    )

    def __init__(self, *args: Any, rules: Rules, name: str = "", **kwargs: Any) -> None:
        initial = {"name": name} | {option: getattr(rules, option) for option in OPTION_WORDS}
        super().__init__(*args, **kwargs)
        self.initial = initial | {"place_points": rules.written("place_points")}
        self._rules = rules
        for option in OPTION_WORDS:
            note, required = NOTES.get(option, ""), getattr(Rules(), option) is not None
            self.fields[option] = option_field(option, help_text=note, required=required)
        hints = [] if rules.extras else _SUGGESTED
        for row in range(MAX_EXTRAS):
            hint, way = hints[row] if row < len(hints) else ("", FROM_EACH)
            extra = rules.extras[row] if row < len(rules.extras) else ("", None, way)
            self.fields.update(zip(_extra_names(row), _extra_fields(hint), strict=True))
            self.initial.update(zip(_extra_names(row), extra, strict=True))

    def extras(self) -> tuple[list[list[BoundField]], list[list[BoundField]]]:
        """The rows in use with two empty ones, and the rest."""
        rows = [[self[name] for name in _extra_names(row)] for row in range(MAX_EXTRAS)]
        used = [n for n, (name, price, _way) in enumerate(rows, 1) if name.value() or price.value()]
        shown = max(used, default=0) + 2
        return rows[:shown], rows[shown:]

    def sections(self) -> list[tuple[str, list[Question]]]:
        return [(str(heading), list(map(self._question, options))) for heading, options in SECTIONS]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        lists: dict[str, Any] = {"extras": self._cleaned_extras()}
        with errors_into(self, "place_points"):
            lists["place_points"] = read_value("place_points", data.get("place_points", ""))
        if all(option in data for option in OPTION_WORDS):
            # Of valid values, only the payout and the ending can clash.
            with errors_into(self, "payout"):
                chosen = {option: data[option] for option in OPTION_WORDS}
                data["rules"] = str(replace(self._rules, **chosen, **lists))
        return data

    def _cleaned_extras(self) -> tuple[NamedExtra, ...]:
        extras: list[NamedExtra] = []
        for row in range(MAX_EXTRAS):
            fields = _extra_names(row)
            name, price, way = map(self.cleaned_data.get, fields)
            # An empty name removes an extra. In a new row, the hint was taken for one.
            unused = not name and (not price or row < len(self._rules.extras))
            if unused or any(map(self.has_error, fields)):
                continue
            if not (name and price and way):
                empty = next(field for field in fields if not self.cleaned_data[field])
                self.add_error(empty, _("This field is required."))
                continue
            with errors_into(self, fields[0]):
                extra = NamedExtra(extra_name(name), price, way)
                Rules(extras=(*extras, extra))  # It refuses a name that is there already.
                extras.append(extra)
        return tuple(extras)

    def _question(self, option: str) -> Question:
        choices = [
            Choice(
                value,
                str(words),
                bomb_details(Rules(bombs=value)) if option == "bombs" else [],
                EXAMPLES[option][value],
            )
            for value, words in OPTION_WORDS[option][1].items()
        ]
        return Question(self[option], choices, AMOUNT_EXAMPLES.get(option))


def _extra_names(row: int) -> tuple[str, str, str]:
    return f"extra{row + 1}_name", f"extra{row + 1}_stakes", f"extra{row + 1}_way"


def _extra_fields(hint: object) -> tuple[forms.Field, ...]:
    widget = forms.TextInput({"placeholder": hint} if hint else None)
    return (
        LineField(label=_("Extra"), max_length=MAX_EXTRA_NAME, required=False, widget=widget),
        forms.IntegerField(label=_("Stakes"), min_value=1, max_value=MAX_STAKES, required=False),
        forms.ChoiceField(label=_("Who pays"), choices=list(WAY_WORDS.items()), required=False),
    )


class ComparisonForm(forms.Form):
    first = forms.ChoiceField(label=_("Compare"))
    second = forms.ChoiceField(label=_("With"))

    def __init__(self, *args: Any, among: Mapping[str, NamedRules], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.choices = [(key, named.name) for key, named in among.items()]  # type: ignore[attr-defined]
