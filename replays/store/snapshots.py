"""The engine's values as JSON, for the derived rows."""

from decimal import Decimal
from typing import Any, NamedTuple

from engine.events import Player
from engine.messages.findings import Finding, Unseen
from engine.messages.refusals import Fault
from engine.messages.remarks import Phrase, Remark
from engine.messages.wording import plain
from engine.play.setup import Ranking, Setup
from engine.rules.rule_set import Rules
from engine.scoring.outcome import Outcome
from engine.scoring.payouts import Reason, Transfer
from engine.scoring.report import Json

_PHRASES: dict[str, type[Phrase]] = {
    kind.__name__: kind for kind in (Finding, Unseen, Reason, Fault)
}

MOST_CARRIED = 16
"""With more players than this, totals in every row would grow as games × players."""


class Carry(NamedTuple):
    """What stands between two games."""

    setup: Setup
    totals: dict[Player, Decimal] | None
    """None once more than `MOST_CARRIED` have played. `totals_after` then adds up their scores."""


def dump_carry(carry: Carry) -> Json:
    totals = {player: plain(amount) for player, amount in (carry.totals or {}).items()}
    return {"setup": _dump_setup(carry.setup), "totals": None if carry.totals is None else totals}


def as_carried(data: Json) -> Json:
    """Without the totals of a crowd, which earlier releases stored and nothing reads."""
    return data | {"totals": None} if len(data.get("totals") or ()) > MOST_CARRIED else data


def load_carry(data: Json) -> Carry:
    stored = as_carried(data)["totals"]
    totals = stored and {player: Decimal(amount) for player, amount in stored.items()}
    return Carry(_load_setup(data["setup"]), totals)


def dump_outcome(outcome: Outcome) -> Json:
    # Lists of pairs keep their order, which PostgreSQL's objects do not.
    points = [[player, plain(amount)] for player, amount in outcome.points.items()]
    return ({"points": points} if points else {}) | {
        "setup": _dump_setup(outcome.setup),
        "over": outcome.over,
        "voided": outcome.voided,
        "places": outcome.places and _lists(tuple(outcome.places.items())),
        "transfers": [
            [payer, payee, plain(amount), _dump_remark(reason)]
            for payer, payee, amount, reason in outcome.transfers
        ],
        "hands": _lists(tuple(outcome.hands.items())),
        "findings": [_dump_remark(finding) for finding in outcome.findings],
        "unchecked": [_dump_remark(gap) for gap in outcome.unchecked],
    }


def load_outcome(data: Json) -> Outcome:
    return Outcome(
        setup=_load_setup(data["setup"]),
        over=data["over"],
        voided=data["voided"],
        places=data["places"] and dict(data["places"]),
        transfers=tuple(
            Transfer(payer, payee, Decimal(amount), _load_remark(reason))
            for payer, payee, amount, reason in data["transfers"]
        ),
        points={player: Decimal(amount) for player, amount in data.get("points", ())},
        hands={player: tuple(hand) for player, hand in data["hands"]},
        findings=tuple(map(_load_remark, data["findings"])),
        unchecked=tuple(map(_load_remark, data["unchecked"])),
    )


def _dump_setup(setup: Setup) -> Json:
    return {
        "rules": str(setup.rules),
        "stake": plain(setup.stake),
        "seats": list(setup.seats),
        "passes_implied": setup.passes_implied,
        "previous": _lists(setup.previous),
    }


def _load_setup(data: Json) -> Setup:
    previous = data["previous"]
    return Setup(
        rules=Rules.parse(data["rules"]),
        stake=Decimal(data["stake"]),
        seats=tuple(data["seats"]),
        passes_implied=data["passes_implied"],
        previous=previous and Ranking(tuple(previous[0]), previous[1]),
    )


def _dump_remark(remark: Remark) -> Json:
    return {
        "phrase": f"{type(remark.phrase).__name__}.{remark.phrase.name}",
        "facts": {key: _lists(fact) for key, fact in remark.facts.items()},
        "line": remark.line,
        "cause": remark.cause and _dump_remark(remark.cause),
    }


def _load_remark(data: Json) -> Remark:
    kind, name = data["phrase"].split(".")
    cause = data["cause"] and _load_remark(data["cause"])
    return Remark(_PHRASES[kind][name], data["facts"], data["line"], cause)


def _lists(value: Any) -> Any:
    """As it will come back from the database, so that `verify` can compare the two."""
    return [_lists(item) for item in value] if isinstance(value, tuple | list) else value
