"""The rule sets that a club can choose from: its own, and the presets."""

from typing import NamedTuple

from django.urls import reverse

from engine.events import Line, Tag
from engine.notation.writer import write_line
from engine.rules.rule_set import PRESETS, Rules
from replays.reading.rule_names import by_changes, by_own_name, by_preset, in_one_line
from replays.reading.rule_words import COMMON_PRESETS, PRESET_NAMES
from tournaments.common.rule_tags import as_shown
from tournaments.models import RuleSet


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
    return NamedRules(str(rule_set.pk), *by_own_name(rule_set.name, Rules.parse(rule_set.rules)))


def unsaved(rules: Rules) -> NamedRules:
    return NamedRules(str(rules), *by_preset(rules))


def nameless(rules: Rules) -> NamedRules:
    return NamedRules(str(rules), *by_changes(rules))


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
