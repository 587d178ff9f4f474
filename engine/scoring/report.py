"""A table's games as JSON: what `check --json` prints and the API answers."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeAlias

from engine.cards import codes
from engine.events import Player
from engine.messages.remarks import Remark
from engine.messages.wording import Wording, plain
from engine.play.setup import Setup
from engine.scoring.outcome import Outcome
from engine.scoring.table import totals

Json: TypeAlias = dict[str, Any]


def report(games: Sequence[Outcome], following: Setup | None, wording: Wording) -> Json:
    return {
        "games": [_game(game, wording) for game in games],
        "totals": _amounts(totals(games), wording),
        "next": _next(following, wording) if following else None,
    }


def remark_json(remark: Remark, wording: Wording) -> Json:
    about = {"player": wording.name(remark.facts["player"])} if "player" in remark.facts else {}
    return {"line": remark.line, "code": remark.code, **about, "message": wording.say(remark)}


def _game(game: Outcome, wording: Wording) -> Json:
    name, payouts = wording.name, game.payouts
    return {
        "places": game.places and {name(player): place for player, place in game.places.items()},
        "payouts": payouts and _amounts(payouts, wording),
        "hands": {name(player): codes(hand) for player, hand in game.hands.items()},
        "findings": [{"player": None} | remark_json(finding, wording) for finding in game.findings],
        "unchecked": [remark_json(gap, wording) for gap in game.unchecked],
        "transfers": [
            {"from": name(payer), "to": name(payee), "amount": plain(amount)}
            | remark_json(reason, wording)
            for payer, payee, amount, reason in game.transfers
        ],
        "in_points": game.setup.rules.in_points,
        "void": game.voided,
    }


def _next(setup: Setup, wording: Wording) -> Json:
    return {
        "dealer": setup.dealer and wording.name(setup.dealer),
        "leader": setup.leader and wording.name(setup.leader),
        "swaps": [
            {
                "from": wording.name(giver),
                "to": wording.name(receiver),
                "cards": cards,
                "kind": kind,
            }
            for giver, receiver, cards, kind in setup.swaps
        ],
    }


def _amounts(amounts: Mapping[Player, Decimal], wording: Wording) -> dict[str, str]:
    return {wording.name(player): plain(amount) for player, amount in amounts.items()}
