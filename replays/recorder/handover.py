"""Who will deal, give and lead after a result, by place, for a phone that cannot send it yet."""

from functools import lru_cache

from engine.messages.wording import Wording
from engine.play.narration import duties
from engine.play.setup import Ranking, Setup
from engine.rules.rule_set import Rules
from engine.scoring.report import Json
from replays import language


def handover(rules: Rules, players: int) -> list[Json]:
    """In each sentence, `{0}` is the winner. A swap's places are its giver and receiver."""
    return _handover(rules, players, language.get_language())


@lru_cache(maxsize=256)
def _handover(rules: Rules, players: int, _language: str) -> list[Json]:
    places = tuple(map(str, range(players)))
    wording = Wording(lambda place: f"{{{place}}}", language)
    return [
        {
            "said": wording.say(duty),
            "places": [int(duty.facts[role]) for role in ("player", "other") if role in duty.facts],
            "cards": duty.facts.get("count"),
        }
        for duty in duties(Setup(rules, seats=places, previous=Ranking(places)))
    ]
