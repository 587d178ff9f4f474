"""The rule sets that a club can choose from: its own, and the presets."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.events import Line, Tag
from engine.notation.writer import write_line
from engine.rules.rule_set import PRESETS, Rules
from tournaments.common.rule_tags import as_shown
from tournaments.models import RuleSet
from tournaments.rulesets.sheet import changes_in_words, in_one_line
from tournaments.rulesets.words import COMMON_PRESETS, PRESET_NAMES, PRESET_SUMMARIES


class NamedRules(NamedTuple):
    key: str
    """A saved rule set's number, or else the rules as a tag holds them."""
    name: str
    summary: str
    rules: Rules

    @property
    def is_saved(self) -> bool:
        return self.key.isdecimal()

    @property
    def common(self) -> bool:
        """False for the presets that few clubs play."""
        return self.key not in PRESETS or self.key in COMMON_PRESETS

    @property
    def tag(self) -> str:
        """Empty where it would spell out the name that the site shows as VC."""
        written = write_line(Line(Tag("Rules", str(self.rules))))
        return written if as_shown(written) == written else ""

    def get_absolute_url(self) -> str:
        return reverse("rule-set" if self.is_saved else "rule-sheet", args=[self.key])


def saved(rule_set: RuleSet) -> NamedRules:
    rules = Rules.parse(rule_set.rules)
    return NamedRules(str(rule_set.pk), rule_set.name, _derivation(rules), rules)


def unsaved(rules: Rules) -> NamedRules:
    summary = _derivation(rules) if rules.changes else str(PRESET_SUMMARIES[rules.preset])
    return NamedRules(str(rules), str(PRESET_NAMES[rules.preset]), summary, rules)


def nameless(rules: Rules) -> NamedRules:
    """Changed rules that no saved set has, told apart from their preset."""
    name = _("%(preset)s, changed") % {"preset": PRESET_NAMES[rules.preset]}
    return NamedRules(str(rules), name, "; ".join(changes_in_words(rules)), rules)


def saved_as(rules: Rules) -> RuleSet | None:
    return RuleSet.objects.filter(rules=str(rules)).first()


def name_of(rules: Rules) -> str:
    """The club's own name for exactly these rules, or else the preset and its changes."""
    return str(saved_as(rules) or in_one_line(rules))


def presets() -> list[NamedRules]:
    return [unsaved(PRESETS[preset]) for preset in PRESET_NAMES]


def catalogue() -> dict[str, NamedRules]:
    """By key, with the club's own first."""
    return {named.key: named for named in (*map(saved, RuleSet.objects.all()), *presets())}


def _derivation(rules: Rules) -> str:
    facts = {"preset": PRESET_NAMES[rules.preset], "count": len(rules.changes)}
    if not rules.changes:
        return str(facts["preset"])
    return (
        ngettext(
            "%(preset)s, with %(count)d change.",
            "%(preset)s, with %(count)d changes.",
            len(rules.changes),
        )
        % facts
    )
