"""A rule set laid out rule by rule, alone or beside another."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.cards import RANKS
from engine.combinations import PAIR, QUAD, SINGLE, TRIPLE, Shape, pairs
from engine.messages.wording import Wording
from engine.rules.rule_set import OPTIONS, Rules
from tournaments.rulesets.examples import Example, example_for
from tournaments.rulesets.words import OPTION_WORDS, PRESET_NAMES, SECTIONS


class Rule(NamedTuple):
    label: str
    value: str
    details: list[str]
    example: Example | None


class Difference(NamedTuple):
    label: str
    sides: tuple[Rule | None, Rule | None]
    """None where the option has nothing to decide."""


def rule_sheet(rules: Rules) -> list[tuple[str, list[Rule]]]:
    """Each heading with the rules under it, leaving out what does not apply."""
    sections = (
        (str(heading), [rule for option in options if (rule := _rule(option, rules))])
        for heading, options in SECTIONS
    )
    return [(heading, stated) for heading, stated in sections if stated]


def differences(first: Rules, second: Rules) -> Iterator[Difference]:
    for _heading, options in SECTIONS:
        for option in options:
            one, other = _rule(option, first), _rule(option, second)
            if (one and one.value) != (other and other.value):
                yield Difference(str(OPTION_WORDS[option][0]), (one, other))


def in_one_line(rules: Rules) -> str:
    changes = (f"{OPTION_WORDS[option][0]}: {_value(option, rules)}" for option in rules.changes)
    return "; ".join([str(PRESET_NAMES[rules.preset]), *changes])


def bomb_details(rules: Rules) -> list[str]:
    """The engine's bomb table, read out."""
    table = rules.bomb_table
    twos = {SINGLE: _("A single 2"), PAIR: _("A pair of 2s"), TRIPLE: _("Three 2s")}
    targets = {
        name: {*table.on_twos.get(shape, ()), *table.on_any.get(shape, ())}
        for shape, name in twos.items()
    }
    others = {SINGLE: _("Any single"), PAIR: _("Any pair"), QUAD: _("Any quad")}
    for shape, bombs in table.on_any.items():
        if shape in rules.shapes:
            targets[others.get(shape) or _("Any %(n)d pairs") % {"n": shape.length}] = {*bombs}
    details = [
        _("%(target)s: beaten by %(bombs)s.")
        % {"target": target, "bombs": _listed(bombs & rules.shapes)}
        for target, bombs in targets.items()
        if bombs & rules.shapes
    ]
    if table.after_passing is None:
        details.append(_("You may bomb after passing."))
    elif late := table.after_passing & rules.shapes:
        details.append(_("After passing, only %(bombs)s may be played.") % {"bombs": _listed(late)})
    if early := table.ahead_of_turn & rules.shapes:
        details.append(_("%(bombs)s need not wait for the turn.") % {"bombs": _listed(early)})
    return details


def _rule(option: str, rules: Rules) -> Rule | None:
    if not rules.matters(option):
        return None
    details = bomb_details(rules) if option == "bombs" else []
    label = str(OPTION_WORDS[option][0])
    return Rule(label, _value(option, rules), details, example_for(option, rules))


def _value(option: str, rules: Rules) -> str:
    if option in OPTIONS:
        return str(OPTION_WORDS[option][1][getattr(rules, option)])
    stakes = getattr(rules, option)
    if stakes is None:
        stakes = rules.tariff.instant_win
    if stakes is None:
        return _("1 stake for each card dealt")
    return ngettext("%(n)d stake", "%(n)d stakes", stakes) % {"n": stakes}


def _listed(shapes: Set[Shape]) -> str:
    wording = Wording(translations=translation)
    endless = {shape for shape in shapes if shape.width == 2 and pairs(len(RANKS)) in shapes}
    words = [wording.shape(shape) for shape in sorted(shapes - endless, key=lambda s: (s.size, s))]
    if endless:
        words.append(_("%(n)d or more pairs") % {"n": min(endless).length})
    return ", ".join(words)
