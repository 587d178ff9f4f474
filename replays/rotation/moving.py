"""One player sits down, changes places, waits or goes home. Plain values only: no Django."""

from enum import StrEnum
from typing import NamedTuple

from engine.events import Player, Players


class Place(StrEnum):
    SEAT = "seat"
    """Another player's."""
    NEW_SEAT = "new_seat"
    QUEUE = "queue"
    HOME = "home"


class Company(NamedTuple):
    seats: Players
    waiting: Players


def moved(
    now: Company, player: Player, to: Place, other: Player = "", *, has_queue: bool
) -> Company:
    """Whoever gives up a seat to a newcomer joins the queue, if the table has one."""
    seats, waiting = now.seats, tuple(each for each in now.waiting if each != player)
    if to is Place.SEAT:
        if has_queue and player not in seats:
            waiting += (other,)
        return Company(tuple({other: player, player: other}.get(p, p) for p in seats), waiting)
    if to is Place.NEW_SEAT:
        return now if player in seats else Company((*seats, player), waiting)
    if to is Place.QUEUE and player in now.waiting:
        return now
    if player in seats:
        seat = seats.index(player)
        seats, waiting = (*seats[:seat], *waiting[:1], *seats[seat + 1 :]), waiting[1:]
    return Company(seats, (*waiting, player) if to is Place.QUEUE else waiting)
