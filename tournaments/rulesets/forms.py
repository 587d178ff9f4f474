"""House rules and a stake, as every form that sets them asks for them."""

from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from django import forms
from django.forms import BoundField
from django.urls import reverse
from django.utils.choices import CallableChoiceIterator
from django.utils.functional import lazystr
from markupsafe import Markup

from engine.notation.limits import MAX_LINE
from engine.notation.stakes import write_stake
from engine.rules.rule_set import MAX_STAKES, OPTIONS, Rules
from replays.amounts import stake_in_notation
from replays.reading.rule_words import OPTION_WORDS
from replays.screens import rules_fields as shared
from tournaments.accounts.club import the_club
from tournaments.common.forms import errors_into, filled
from tournaments.rulesets.catalogue import NamedRules, catalogue, nameless


def option_field(option: str, *, unchanged: Any = None, **kwargs: Any) -> forms.Field:
    """`unchanged` is what the field shows while it is left empty."""
    label, values = OPTION_WORDS[option]
    if option in OPTIONS:
        empty = [("", unchanged)] if unchanged else []
        return forms.ChoiceField(label=str(label), choices=[*empty, *values.items()], **kwargs)
    widget = forms.NumberInput({"placeholder": unchanged} if unchanged else None)
    return forms.IntegerField(
        label=str(label), min_value=0, max_value=MAX_STAKES, widget=widget, **kwargs
    )


class RulesForm(forms.Form):
    """`cleaned_data` gets `rules` and `stake` as the notation writes them."""

    # It holds the rules themselves, so that what was on the page is what gets played, even if a
    # saved rule set is changed or deleted meanwhile.
    preset = forms.CharField(label=lazystr(shared.LABELS["preset"]), max_length=MAX_LINE)
    stake = forms.CharField(
        label=lazystr(shared.LABELS["stake"]),
        max_length=shared.LONGEST_STAKE,
        help_text=lazystr(shared.STAKE_HELP),
        widget=forms.TextInput({"inputmode": "decimal"}),
    )

    def __init__(
        self,
        *args: Any,
        rules: Rules | None = None,
        stake: Decimal = Decimal(1),
        currency: str | None = None,
        **kwargs: Any,
    ) -> None:
        """The stake is in the club's currency, unless another is given."""
        super().__init__(*args, **kwargs)
        self._currency = currency
        # Single rules start empty. Filled in, they would override whatever is chosen above them.
        self._rules = rules or Rules()
        self.initial = {"preset": str(self._rules), "stake": write_stake(stake), **self.initial}
        # By these, a stale form says in words which rules somebody else has chosen.
        self.fields["preset"].choices = CallableChoiceIterator(  # type: ignore[attr-defined]
            lambda: [(text, named.name) for text, named, _chosen in reversed(self.presets())]
        )
        unchanged = str(shared.UNCHANGED)
        for option in OPTION_WORDS:
            self.fields[option] = option_field(option, unchanged=unchanged, required=False)

    def presets(self) -> list[tuple[str, NamedRules, bool]]:
        """Each choice's value, its words, and whether it is the one chosen."""
        chosen = self["preset"].value() or ""
        return shared.rules_to_offer(self._catalogue, nameless, self._rules, chosen)

    def rules_fields(self) -> Markup:
        return shared.rules_fields_html(filled(self), self.presets(), reverse("rule-sets"))

    def options(self) -> list[BoundField]:
        return [self[option] for option in OPTION_WORDS]

    def changes_options(self) -> bool:
        return shared.changes_options({option.name: option.value() for option in self.options()})

    def stake_currency(self) -> str:
        return the_club().currency if self._currency is None else self._currency

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        changes = {name: data[name] for name in OPTION_WORDS if data.get(name) not in (None, "")}
        if "preset" in data:
            with errors_into(self):
                data["rules"] = str(replace(Rules.parse(data["preset"]), **changes))
        if "stake" in data:
            with errors_into(self, "stake"):
                data["stake"] = stake_in_notation(data["stake"], self.stake_currency())
        return data

    @cached_property
    def _catalogue(self) -> list[NamedRules]:
        return list(catalogue().values())
