"""Saving, changing and deleting the club's own rule sets."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.notation.names import tidy_name
from engine.rules.rule_set import PRESETS, Rules
from engine.spelling import folded
from replays.errors import Declined, in_words
from replays.reading.rule_words import PRESET_NAMES
from tournaments.common.actions import log_action
from tournaments.models.rule_sets import MAX_NAME, RuleSet


@transaction.atomic
def add_rule_set(*, name: str, rules: str, author: str) -> RuleSet:
    rule_set = _saved(None, name, rules)
    phrase = gettext_noop("Saved the house rules “{name}”: {rules}")
    log_action(author, phrase, name=rule_set, rules=rule_set.rules)
    return rule_set


@transaction.atomic
def change_rule_set(*, rule_set: RuleSet, name: str, rules: str, author: str) -> None:
    """Sessions and tournaments keep the rules that they chose."""
    _saved(rule_set.pk, name, rules)
    rule_set.refresh_from_db()
    phrase = gettext_noop("Changed the house rules “{name}” to: {rules}")
    log_action(author, phrase, name=rule_set, rules=rule_set.rules)


@transaction.atomic
def delete_rule_set(*, rule_set: RuleSet, author: str) -> None:
    phrase = gettext_noop("Deleted the house rules “{name}”: {rules}")
    log_action(author, phrase, name=rule_set, rules=rule_set.rules)
    rule_set.delete()


def _saved(pk: int | None, name: str, rules: str) -> RuleSet:
    with in_words():
        name, rules = tidy_name(name), str(Rules.parse(rules))
    if len(name) > MAX_NAME:
        raise Declined("too_large", _("A name is at most %(n)d characters.") % {"n": MAX_NAME})
    taken = Declined("name_taken", _("There are already rules called “%(name)s”.") % {"name": name})
    if folded(name) in (*PRESETS, *(folded(str(preset)) for preset in PRESET_NAMES.values())):
        raise taken
    try:
        with transaction.atomic():
            row = RuleSet(pk=pk, name=name, spelling=folded(name), rules=rules)
            row.save()
    except IntegrityError:
        raise taken from None
    return row
