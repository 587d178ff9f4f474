"""What the phone app tells the screens that it shares with the site."""

from collections.abc import Callable
from functools import cache

from engine.rules.rule_set import PRESETS, Rules
from replays.language import gettext as _
from replays.pocket.evening import Evening
from replays.pocket.messages import Request
from replays.reading.rule_names import Described, by_own_name, by_preset, in_one_line
from replays.reading.rule_words import PRESET_NAMES
from replays.screens.home import Home


def home_of(request: Request, evening: Evening) -> Home:
    name_rules = _rule_namer(tuple(request.rule_names.items()))
    return Home(evening.address, evening.title, name_rules, _name_author)


def house_rules(request: Request) -> list[Described]:
    """The club's own, and then the presets."""
    own = (by_own_name(name, Rules.parse(text)) for text, name in request.rule_names.items())
    return [*own, *(by_preset(PRESETS[preset]) for preset in PRESET_NAMES)]


@cache
def _rule_namer(names: tuple[tuple[str, str], ...]) -> Callable[[Rules], str]:
    """The same function each time, since the sheet keeps its rows under their home."""
    return lambda rules: dict(names).get(str(rules)) or in_one_line(rules)


def _name_author(_author: str) -> str:
    return _("the scorekeeper")
