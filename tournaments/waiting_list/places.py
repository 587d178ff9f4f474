"""How many places are free, and who waits for one."""

from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from tournaments.common.limits import MAX_ENTRIES
from tournaments.models import Entry, Round, SignUp, SignUpPage, Tournament, published


class Places(NamedTuple):
    taken: int
    """By entries, whoever made them, and by names that the organiser has yet to confirm."""
    free: int


def places_of(page: SignUpPage) -> Places:
    kept = page.sign_ups.filter(status=SignUp.Status.PLACED, player=None).count()
    entries = page.tournament.entries.aggregate(
        all=Count("pk"), staying=Count("pk", filter=~Q(status=Entry.Status.WITHDRAWN))
    )
    taken = entries["staying"] + kept
    free = min((page.cap or MAX_ENTRIES) - taken, MAX_ENTRIES - entries["all"] - kept)
    return Places(taken, max(free, 0))


def entries_staying(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.exclude(status=Entry.Status.WITHDRAWN)


def waiting(page: SignUpPage) -> QuerySet[SignUp]:
    """First come, first served."""
    return page.sign_ups.filter(status=SignUp.Status.WAITING)


def numbers_on_list(page: SignUpPage) -> dict[int, int]:
    """For each sign-up that waits. Two of one player share the earlier's number."""
    people: dict[tuple[str, int], int] = {}
    return {
        pk: people.setdefault(("player", player) if player else ("name", pk), len(people) + 1)
        for pk, player in waiting(page).values_list("pk", "player")
    }


def length_of_list(page: SignUpPage) -> int:
    return max(numbers_on_list(page).values(), default=0)


def has_had_a_seat(entry: Entry) -> bool:
    return entry.seats.filter(published("round__")).exists()


def is_too_late(tournament: Tournament) -> bool:
    return tournament.finished or cuts_made().filter(tournament=tournament).exists()


def cuts_made() -> QuerySet[Round]:
    """Nobody new can play after one."""
    return Round.objects.filter(published(), cut__isnull=False)
