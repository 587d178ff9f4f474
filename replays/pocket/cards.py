"""Past evenings at a glance. Each has a card, made from its text and kept beside it.

The list is made of the cards alone, so that no evening is replayed for it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from itertools import chain
from typing import Any

from engine.messages.wording import plain
from engine.notation.stakes import write_stake
from engine.scoring.report import Json
from engine.spelling import tone_folded
from replays.formats import format_amount, format_date
from replays.pocket.evening import Evening
from replays.pocket.money import balances, winnings
from replays.rotation.next_game import next_table

VERSION = 1
"""A card of another version is made again."""
_COUNTS = ("games", "firsts", "lasts")


def card_of(evening: Evening) -> Json:
    now, last = next_table(evening), evening.last_game()
    began = evening.events[0].at
    return {
        "version": VERSION,
        "id": evening.key,
        "title": evening.title,
        "date": evening.date.isoformat(),
        # A file from elsewhere has no times, and is given that of its coming.
        "time": f"{began:%H:%M}" if began.date() == evening.date else "",
        "currency": evening.currency,
        "direction": evening.direction,
        "players": now.players,
        "rules": str(now.rules),
        "stake": write_stake(now.stake),
        "games": last.number - (not last.over),
        "figures": _figures(evening),
    }


def overview(cards: Iterable[Json]) -> Json:
    """The evenings, the latest day first, and each player's figures over all of them."""
    cards = list(cards)
    fresh = [card for card in cards if card.get("version") == VERSION]
    fresh.sort(key=lambda card: card["date"], reverse=True)
    by_player: dict[str, list[tuple[Json, str]]] = defaultdict(list)
    for card in fresh:
        for name, figures in card["figures"].items():
            by_player[tone_folded(name)].append((figures | {"name": name}, card["currency"]))
    players = map(_player, by_player.values())
    return {
        "evenings": list(map(_evening, fresh)),
        "players": sorted(players, key=lambda player: -player["games"]),
        "stale": [card.get("id") for card in cards if card.get("version") != VERSION],
    }


def _figures(evening: Evening) -> dict[str, Json]:
    counts = Counter(chain.from_iterable(game.tallies for game in evening.games))
    won, owed, points = winnings(evening), balances(evening), evening.totals(only_points=True)
    return {
        name: {count: counts[player, count] for count in _COUNTS}
        | {
            "won": plain(won.get(name, Decimal(0))),
            "balance": plain(owed.get(name, Decimal(0))),
            "points": plain(points.get(player, Decimal(0))),
        }
        for player, name, _id in evening.players()
        if counts[player, "games"] or owed.get(name) or won.get(name) or points.get(player)
    }


def _evening(card: Json) -> Json:
    figures = card["figures"]
    players = [
        {"name": name} | _amounts([(own, card["currency"])]) for name, own in figures.items()
    ]
    return {name: card[name] for name in ("id", "title", "date", "games")} | {
        "day": format_date(date.fromisoformat(card["date"])),
        "players": players,
        "owing": any(Decimal(own["balance"]) for own in figures.values()),
    }


def _player(evenings: list[tuple[Json, str]]) -> dict[str, Any]:
    """The name is as it was first spelt."""
    counts = {count: sum(figures[count] for figures, _currency in evenings) for count in _COUNTS}
    return (
        {"name": evenings[-1][0]["name"], "evenings": len(evenings)} | counts | _amounts(evenings)
    )


def _amounts(evenings: list[tuple[Json, str]]) -> Json:
    """Each is a list with an entry for each currency, less those that come to nothing."""
    sums: dict[str, dict[str, Decimal]] = {
        what: defaultdict(Decimal) for what in ("won", "balance", "points")
    }
    for figures, currency in evenings:
        for what, own in sums.items():
            own["" if what == "points" else currency] += Decimal(figures[what])
    return {what: _worded(own) for what, own in sums.items()}


def _worded(sums: Mapping[str, Decimal]) -> list[Json]:
    return [
        {
            "currency": currency,
            "amount": plain(amount),
            "sign": 1 if amount > 0 else -1,
            "text": ("+" if amount > 0 else "−") + format_amount(abs(amount), currency),
        }
        for currency, amount in sums.items()
        if amount
    ]
