"""What can be added to one game now, and what it counts already."""

from collections.abc import Iterator

from engine.events import Chops, Players
from engine.messages.wording import Wording
from engine.play.game import Game
from engine.play.narration import narrate
from engine.scoring.extras import chops_of, paid_extra
from engine.scoring.report import Json
from replays.reading.sentences import extra_with_gaps
from replays.recorder.offers import Money, offers


def extras(game: Game, wording: Wording, money: Money) -> Json:
    """`barred`, `likely` and `urged` name offers, and hold only until the game's next line."""
    return {
        "offers": offers(game.rules, game.setup.stake, len(game.seats), money),
        "barred": [name for name, applies in _applies(game).items() if not applies],
        "likely": {
            name: [list(map(game.seats.index, group)) for group in groups]
            for name, groups in _likely(game).items()
        },
        "urged": ["left"] if game.finish.by == "play" and game.voided is None else [],
        "noted": list(_noted(game, wording, money)),
    }


def _noted(game: Game, wording: Wording, money: Money) -> Iterator[Json]:
    for bomber, bombed, valuables, _stakes, _counted in chops_of(game):
        said = wording.say(narrate(Chops(bomber, bombed, valuables)))
        yield {"said": said, "chop": [wording.name(bomber), wording.name(bombed)]}
    yield from ({"said": said} for said in _side_payments(game, wording, money))
    yield from ({"said": wording.say(narrate(penalty))} for penalty, _line in game.penalties)


def _side_payments(game: Game, wording: Wording, money: Money) -> Iterator[str]:
    """One sentence for all the payments of one of the rules' own extras."""
    rest = [payment for payment, _line in game.side_payments]
    while rest:
        paid = paid_extra(rest, game.rules.extras, seats=game.seats, winner=game.finish.winner)
        if paid is None:
            yield wording.say(narrate(rest.pop(0)))
            continue
        name, stakes, way = paid.extra
        amount = money(stakes * game.setup.stake)
        yield extra_with_gaps(way).format(wording.name(paid.player), extra=name, amount=amount)
        del rest[: paid.payments]


def _applies(game: Game) -> dict[str, bool]:
    deal, finish = game.deal, game.finish
    fresh = not deal.opened and not deal.swapped
    may_claim = fresh and not game.charges.noted_chops
    by_result = finish.by == "result" and not finish.scores and game.voided is None
    own = {f"extra {extra.name}": game.voided is None for extra in game.rules.extras}
    return own | {
        "chop": by_result or not game.over,
        "leftovers": by_result,
        "frozen": by_result and not finish.frozen,
        "instant": may_claim,
        "claim": may_claim,
        "hand": fresh,
        "gift": bool(deal.tributes.owed),
        "trade": not deal.opened,
        "dealer": not deal.dealer,
        "void": game.voided is None,
    }


def _likely(game: Game) -> dict[str, list[Players]]:
    """The only answers that fit an offer's first question."""
    finish, seats = game.finish, game.seats
    if not finish.by:
        return {}
    order = finish.ranking.order
    return {
        "leftovers": [(player,) for player in seats if player not in finish.went_out],
        "frozen": [order[start:] for start in reversed(range(1, len(order)))],
        "left": [(p,) for p in seats if finish.most_left(p) and game.hands.count(p)],
    }
