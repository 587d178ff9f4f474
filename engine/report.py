"""A table's games as JSON: what `check --json` prints and the API answers."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeAlias

from engine.cards import codes
from engine.events import Player
from engine.outcome import Outcome
from engine.remarks import Remark
from engine.setup import Setup
from engine.table import totals
from engine.wording import Voice, plain

Json: TypeAlias = dict[str, Any]


def report(games: Sequence[Outcome], following: Setup | None, voice: Voice) -> Json:
    return {
        "games": [_game(game, voice) for game in games],
        "totals": _amounts(totals(games), voice),
        "next": _next(following, voice) if following else None,
    }


def remark_json(remark: Remark, voice: Voice) -> Json:
    about = {"player": voice.name(remark.facts["player"])} if "player" in remark.facts else {}
    return {"line": remark.line, "code": remark.code, **about, "message": voice.say(remark)}


def _game(game: Outcome, voice: Voice) -> Json:
    name, payouts = voice.name, game.payouts
    return {
        "places": game.places and {name(player): place for player, place in game.places.items()},
        "payouts": payouts and _amounts(payouts, voice),
        "hands": {name(player): codes(hand) for player, hand in game.hands.items()},
        "findings": [{"player": None} | remark_json(finding, voice) for finding in game.findings],
        "transfers": [
            {"from": name(payer), "to": name(payee), "amount": plain(amount)}
            | remark_json(reason, voice)
            for payer, payee, amount, reason in game.transfers
        ],
        "void": game.voided,
    }


def _next(setup: Setup, voice: Voice) -> Json:
    return {
        "dealer": setup.dealer and voice.name(setup.dealer),
        "leader": setup.leader and voice.name(setup.leader),
        "swaps": [
            {"from": voice.name(giver), "to": voice.name(receiver), "cards": cards, "kind": kind}
            for giver, receiver, cards, kind in setup.swaps
        ],
    }


def _amounts(amounts: Mapping[Player, Decimal], voice: Voice) -> dict[str, str]:
    return {voice.name(player): plain(amount) for player, amount in amounts.items()}
