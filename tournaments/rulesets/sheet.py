"""A rule set laid out rule by rule, alone or beside another."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from engine.cards import RANKS
from engine.combinations import PAIR, QUAD, SINGLE, TRIPLE, Shape, pairs
from engine.messages.wording import Wording
from engine.rules.rule_set import Rules
from replays.reading.rule_names import stakes_in_words, value_in_words
from replays.reading.rule_words import LIST_WORDS, OPTION_WORDS, SECTIONS, WAY_WORDS
from tournaments.rulesets.examples import Example, example_for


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
    sections: list[tuple[object, Sequence[Rule | None]]] = [
        *((heading, [_rule(option, rules) for option in options]) for heading, options in SECTIONS),
        (_("Points"), [_place_points(rules)]),
        (LIST_WORDS["extras"], list(_extras(rules).values())),
    ]
    return [(str(heading), list(filter(None, found))) for heading, found in sections if any(found)]


def differences(first: Rules, second: Rules) -> Iterator[Difference]:
    options = (option for _heading, options in SECTIONS for option in options)
    ours, theirs = _extras(first), _extras(second)
    for one, other in (
        *((_rule(option, first), _rule(option, second)) for option in options),
        (_place_points(first), _place_points(second)),
        *((ours.get(name), theirs.get(name)) for name in ours | theirs),
    ):
        if (stated := one or other) and (one and one.value) != (other and other.value):
            yield Difference(stated.label, (one, other))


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
    return Rule(label, value_in_words(option, rules), details, example_for(option, rules))


def _place_points(rules: Rules) -> Rule | None:
    if not rules.matters("place_points"):
        return None
    value = rules.written("place_points") or _("1 for each player placed below")
    return Rule(str(LIST_WORDS["place_points"]), value, [], None)


def _extras(rules: Rules) -> dict[str, Rule]:
    return {
        name: Rule(name, f"{WAY_WORDS[way]} {stakes_in_words(stakes)}", [], None)
        for name, stakes, way in rules.extras
    }


def _listed(shapes: Set[Shape]) -> str:
    wording = Wording(translations=translation)
    endless = {shape for shape in shapes if shape.width == 2 and pairs(len(RANKS)) in shapes}
    words = [wording.shape(shape) for shape in sorted(shapes - endless, key=lambda s: (s.size, s))]
    if endless:
        words.append(_("%(n)d or more pairs") % {"n": min(endless).length})
    return ", ".join(words)
