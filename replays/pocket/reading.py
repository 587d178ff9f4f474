"""What can be read of an evening: its export, its link, its card and each game's positions."""

from replays.links import write_fragment
from replays.pocket.cards import card_of
from replays.pocket.evening import Evening
from replays.pocket.messages import NOT_FOUND, Answer, Request, as_json
from replays.pocket.saving import exported
from replays.reading.viewer import viewer_page
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet


def export(_request: Request, evening: Evening) -> Answer:
    return Answer(200, "text", exported(evening))


def link(_request: Request, evening: Evening) -> Answer:
    return as_json({"payload": write_fragment(exported(evening))})


def card(_request: Request, evening: Evening) -> Answer:
    return as_json(card_of(evening))


def game_positions(_request: Request, evening: Evening, number: int) -> Answer:
    if not (game := evening.game(number)):
        return NOT_FOUND
    page = viewer_page(
        Sheet.of(game, hide_cards=True),
        LogRoster(evening).wording,
        prefix=evening.address,
        last=evening.last_game().number,
        direction=evening.direction,
    )
    return as_json(page)
