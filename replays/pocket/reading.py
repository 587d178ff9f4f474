"""What can be read of an evening: its export, its link, its card and each game's positions."""

from replays.links import write_fragment
from replays.pocket.cards import card_of
from replays.pocket.evening import Evening
from replays.pocket.messages import NOT_FOUND, Answer, Request, as_json
from replays.pocket.saving import exported
from replays.reading.viewer import positions
from replays.store.roster import LogRoster


def export(_request: Request, evening: Evening) -> Answer:
    return Answer(200, "text", exported(evening))


def link(_request: Request, evening: Evening) -> Answer:
    return as_json({"payload": write_fragment(exported(evening))})


def card(_request: Request, evening: Evening) -> Answer:
    return as_json(card_of(evening))


def game_positions(_request: Request, evening: Evening, number: int) -> Answer:
    if not (game := evening.game(number)):
        return NOT_FOUND
    games = f"{evening.address}games/"

    def source(other: int) -> str | None:
        return f"{games}{other}/positions/" if evening.game(other) else None

    return as_json(
        positions(game, LogRoster(evening).wording, hide_cards=True)
        | {
            "source": source(number),
            "direction": evening.direction,
            "address": f"{games}{number}/",
            "audit": f"{games}{number}/audit/",
            "previous": source(number - 1),
            "next": source(number + 1),
        }
    )
