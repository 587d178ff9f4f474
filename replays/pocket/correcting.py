"""Correct, on the phone."""

from collections.abc import Iterator

from engine.rules.rule_set import PRESETS, Rules
from replays.correcting import screen
from replays.correcting.corrector import Corrector
from replays.pocket.evening import AUTHOR, Evening
from replays.pocket.messages import Answer, Request, as_html
from replays.reading.rule_names import Described, by_own_name, by_preset
from replays.reading.rule_words import PRESET_NAMES
from replays.screens.home import Home


def correct(request: Request, evening: Evening, number: int) -> Answer:
    corrector = Corrector(
        log=evening,
        number=number,
        author=AUTHOR,
        currency=evening.currency,
        home=Home(evening.address, evening.title),
        came_from=request.query.get("from", [""])[-1],
        recorder=f"{evening.address}record/",
        house_rules=_house_rules(request),
    )
    return as_html(*screen.correct(corrector, request.posted))


def _house_rules(request: Request) -> Iterator[Described]:
    yield from (by_own_name(name, Rules.parse(text)) for text, name in request.rule_names.items())
    yield from (by_preset(PRESETS[preset]) for preset in PRESET_NAMES)
