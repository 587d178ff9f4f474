"""What a set of rules is called, and how it differs from its preset."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.rules.rule_set import OPTIONS, Rules
from replays.language import gettext as _
from replays.language import ngettext
from replays.reading.rule_words import LIST_WORDS, OPTION_WORDS, PRESET_NAMES, PRESET_SUMMARIES


class Described(NamedTuple):
    """Rules as a list to choose from shows them."""

    name: str
    summary: str
    rules: Rules


def by_own_name(name: str, rules: Rules) -> Described:
    return Described(name, _derivation(rules), rules)


def by_preset(rules: Rules) -> Described:
    summary = _derivation(rules) if rules.changes else str(PRESET_SUMMARIES[rules.preset])
    return Described(str(PRESET_NAMES[rules.preset]), summary, rules)


def by_changes(rules: Rules) -> Described:
    """Changed rules that have no name, told apart from their preset."""
    name = _("%(preset)s, changed") % {"preset": PRESET_NAMES[rules.preset]}
    return Described(name, "; ".join(changes_in_words(rules)), rules)


def name_in_tag(rules: str) -> str:
    return in_one_line(Rules.parse(rules))


def in_one_line(rules: Rules) -> str:
    return "; ".join([str(PRESET_NAMES[rules.preset]), *changes_in_words(rules)])


def changes_in_words(rules: Rules) -> Iterator[str]:
    for option, written in rules.changes.items():
        if option == "extras":
            yield from (f"{extra.name}: {stakes_in_words(extra.stakes)}" for extra in rules.extras)
        elif option in LIST_WORDS:
            yield f"{LIST_WORDS[option]}: {written}"
        else:
            yield f"{OPTION_WORDS[option][0]}: {value_in_words(option, rules)}"


def value_in_words(option: str, rules: Rules) -> str:
    if option in OPTIONS:
        return str(OPTION_WORDS[option][1][getattr(rules, option)])
    stakes = getattr(rules, option)
    if stakes is None:
        stakes = rules.tariff.instant_win
    if stakes is None:
        return _("1 stake for each card dealt")
    return stakes_in_words(stakes)


def stakes_in_words(stakes: int) -> str:
    return ngettext("%(n)d stake", "%(n)d stakes", stakes) % {"n": stakes}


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
