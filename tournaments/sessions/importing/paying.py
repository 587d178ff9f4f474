"""The payments of an evening that comes from the phone app: who they name, and how they show."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache
from typing import Any

from engine.events import Player as Label
from engine.messages.wording import plain
from replays.store.roster import LogRoster
from tournaments.models import Player, Session
from tournaments.money.handed_in import Arrivals, arrivals
from tournaments.players.adding import add_player
from tournaments.players.matching import player_named
from tournaments.sessions.importing.comparing import Twin
from tournaments.sessions.importing.reading import Evening

_MOST_LISTED = 100


def payments_of(
    evening: Evening, twin: Twin | None, known: Mapping[str, Player], **facts: Any
) -> Arrivals:
    """`facts` are the evening's `day` and `currency`."""
    players = {name: player.pk for name, player in known.items()}
    if twin:
        attending = dict(twin.session.attendances.values_list("participant__label", "player"))
        labels = _labels(evening, twin, twin.roster)
        players |= {name: attending[label] for name, label in labels.items() if label in attending}
    return arrivals(evening.marks or (), players, twin.session if twin else None, **facts)


def finder_of_players(
    evening: Evening, twin: Twin | None, session: Session
) -> Callable[[str], Player]:
    """Made before the newcomers are enrolled, which may respell them, and called afterwards."""
    labels = _labels(evening, twin, LogRoster(session.log)) if evening.marks else {}

    @cache
    def player(name: str) -> Player:
        if name in labels:
            return session.attendances.get(participant__label=labels[name]).player
        # Their games were undone after they had paid.
        return player_named(name) or add_player(name=name)

    return player


def _labels(evening: Evening, twin: Twin | None, roster: LogRoster) -> dict[str, Label]:
    """The session's label for each name in a payment, where it has one."""
    matched = twin.labels if twin else {}
    return {
        name: label
        for mark in evening.marks or ()
        for name in (mark.payer, mark.payee)
        if (label := matched.get(evening.file.roster.known(name) or "") or roster.known(name))
    }


def described(evening: Evening, payments: Arrivals) -> dict[str, Any]:
    """For a job's result. What is new comes first."""
    listed = sorted(payments.each, key=lambda each: not each.is_news)[:_MOST_LISTED]
    return {
        "payments": [
            {
                "payer": each.mark.payer,
                "payee": each.mark.payee,
                "amount": plain(each.mark.amount),
                "added": plain(each.added),
                "state": each.fate.value,
            }
            for each in listed
        ],
        "paid_in_full": _is_paid(evening),
    }


def _is_paid(evening: Evening) -> bool:
    owed: dict[str, Decimal] = defaultdict(Decimal)
    for game in evening.file.played:
        if not game.setup.rules.in_points:
            for label, won in (game.payouts or {}).items():
                owed[evening.file.roster.name(label)] += won
    standing = [mark for mark in evening.marks or () if not mark.withdrawn]
    for mark in standing:
        owed[mark.payer] += mark.amount
        owed[mark.payee] -= mark.amount
    return bool(standing) and not any(owed.values())
