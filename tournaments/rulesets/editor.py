"""The editor of a club's own rules, and the choice of two to compare."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext_lazy as _

from engine.rules.rule_set import Rules
from tournaments.common.forms import EditForm, LineField, errors_into
from tournaments.models.rule_sets import MAX_NAME
from tournaments.rulesets.catalogue import NamedRules
from tournaments.rulesets.examples import AMOUNT_EXAMPLES, EXAMPLES, Example
from tournaments.rulesets.forms import option_field
from tournaments.rulesets.sheet import bomb_details
from tournaments.rulesets.words import NOTES, OPTION_WORDS, SECTIONS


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

    def __init__(self, *args: Any, rules: Rules, name: str = "", **kwargs: Any) -> None:
        initial = {"name": name} | {option: getattr(rules, option) for option in OPTION_WORDS}
        super().__init__(*args, **kwargs)
        self.initial = initial
        self._rules = rules
        for option in OPTION_WORDS:
            note, required = NOTES.get(option, ""), getattr(Rules(), option) is not None
            self.fields[option] = option_field(option, help_text=note, required=required)

    def sections(self) -> list[tuple[str, list[Question]]]:
        return [(str(heading), list(map(self._question, options))) for heading, options in SECTIONS]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if all(option in data for option in OPTION_WORDS):
            # Of valid values, only the payout and the ending can clash.
            with errors_into(self, "payout"):
                chosen = {option: data[option] for option in OPTION_WORDS}
                data["rules"] = str(replace(self._rules, **chosen))
        return data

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


class ComparisonForm(forms.Form):
    first = forms.ChoiceField(label=_("Compare"))
    second = forms.ChoiceField(label=_("With"))

    def __init__(self, *args: Any, among: Mapping[str, NamedRules], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.choices = [(key, named.name) for key, named in among.items()]  # type: ignore[attr-defined]
