"""The log of what officials do."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext

from tournaments.common.rule_tags import as_shown
from tournaments.models import Action, Player
from tournaments.models.titles import session_title

_GAP = re.compile(r"\{(\w+)\}")


class Worded(NamedTuple):
    action: Action
    text: str


def log_action(author: str, phrase: str, /, *, path: str = "", **facts: object) -> None:
    """`phrase` is marked with `gettext_noop`, and has a `{gap}` for each fact.

    A player is kept by number, so that a new name, or none, shows here too.
    """
    kept = {
        gap: {"player": fact.pk} if isinstance(fact, Player) else str(fact)
        for gap, fact in facts.items()
    }
    Action.objects.create(author=author, phrase=phrase, facts=kept, path=path)


def worded(actions: Iterable[Action]) -> list[Worded]:
    """In the reader's language, and with the names that players have now."""
    actions = list(actions)
    players = Player.objects.in_bulk({f["player"] for action in actions for f in _players(action)})

    def word(gap: str, fact: Any) -> str:
        if isinstance(fact, dict):
            return str(players.get(fact["player"], "?"))
        return as_shown(fact) if gap == "rules" else session_title(str(fact))

    def text(action: Action) -> str:
        # A phrase outlives the release that wrote it, so a gap with no fact is left as it is.
        phrase = gettext(action.phrase)
        return _GAP.sub(lambda gap: word(gap[1], action.facts.get(gap[1], gap[0])), phrase)

    return [Worded(action, text(action)) for action in actions]


def reassign_actions(*, source: Player, target: Player) -> None:
    """What the log says of `source`, it says of `target` from now on."""
    for action in list(Action.objects.filter(facts__icontains=str(source.pk))):
        if mentions := [fact for fact in _players(action) if fact["player"] == source.pk]:
            for fact in mentions:
                fact["player"] = target.pk
            action.save(update_fields=["facts"])


def _players(action: Action) -> Iterator[dict[str, int]]:
    return (fact for fact in action.facts.values() if isinstance(fact, dict))
