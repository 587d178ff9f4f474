"""The rules and the stake, in the fields that every page has for them."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from engine.notation.limits import MAX_LINE
from engine.rules.rule_set import MAX_STAKES, OPTIONS, Rules
from replays.amounts import stake_in_notation
from replays.correcting.form import Fields
from replays.correcting.panel import Given, Panel, Questions
from replays.correcting.questions import OneOf, Question, Text
from replays.errors import Declined
from replays.language import gettext as _
from replays.language import gettext_lazy
from replays.reading.rule_names import by_changes
from replays.reading.rule_words import OPTION_WORDS
from replays.screens.forms import Filled, Problem
from replays.screens.rules_fields import LABELS, LONGEST_STAKE, rules_fields_html, rules_to_offer


class RulesAndStake(Panel):
    title = gettext_lazy("The rules or the stake")

    def ask(self) -> Questions:
        rules, stake = self.draft.settings["rules"], self.draft.settings["stake"]
        in_notation = partial(stake_in_notation, currency=self.corrector.currency)
        return {
            "preset": Text(str(LABELS["preset"]), rules, longest=MAX_LINE, meaning=Rules.parse),
            "stake": Text(str(LABELS["stake"]), stake, longest=LONGEST_STAKE, meaning=in_notation),
            **{option: _single(option) for option in OPTION_WORDS},
        }

    def field_name(self, question: str) -> str:
        """Only the stake has a namesake in the draft. The rest are as on every other page."""
        return super().field_name(question) if question == "stake" else question

    def questions_html(self) -> Markup:
        corrector, asked = self.corrector, self.asked
        form = Filled(
            {each.name: each.value for each in asked},
            [Problem(each.error, each.name) for each in asked if each.error],
        )
        offered = rules_to_offer(
            corrector.house_rules, by_changes, self.draft.rules, form.value("preset")
        )
        return rules_fields_html(form, offered, corrector.rules_page, self.field_name("stake"))

    def answer(self, given: Given) -> Fields:
        changes = {name: given[name] for name in OPTION_WORDS if given[name] not in (None, "")}
        return {"rules": str(replace(given["preset"], **changes)), "stake": given["stake"]}


def _single(option: str) -> Question:
    """It starts empty. Filled in, it would override whatever is chosen above it."""
    label, values = OPTION_WORDS[option]
    if option in OPTIONS:
        return OneOf(str(label), list(values), required=False)
    return Text(str(label), meaning=_stakes, required=False)


def _stakes(typed: str) -> int:
    if not typed.isdecimal() or int(typed) > MAX_STAKES:
        message = _("Write a whole number from 0 to %(most)d.") % {"most": MAX_STAKES}
        raise Declined("invalid", message)
    return int(typed)
