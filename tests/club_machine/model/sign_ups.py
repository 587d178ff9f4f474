"""A tournament's public page: its cap, and where each sign-up stands."""

from dataclasses import dataclass

from tests.club_machine.model.cups import EXPECTED, PRESENT, WITHDRAWN


@dataclass(eq=False)
class SignUp:
    id: int
    link: str
    team: str
    player: int | None = None
    """None until a newcomer has a place, or a member's name has been confirmed."""
    namesake: int | None = None
    """The member whose name was typed, until the organiser has said who it is."""
    waits: bool = True
    kept: bool = False
    """Whether a place is kept for it while it is in doubt."""


def too_late(cup):
    return cup.finished or len(cup.phases) > 1


def is_open(cup):
    return cup.page["status"] == "open" and not too_late(cup)


def taken(cup):
    return len(cup.having(PRESENT, EXPECTED)) + sum(each.kept for each in cup.sign_ups)


def is_entered(cup, sign_up):
    entry = cup.entry_of(sign_up.player)
    return bool(entry) and cup.entrants[entry].status != WITHDRAWN


def waiting(cup):
    return [each for each in cup.sign_ups if each.waits and not is_entered(cup, each)]


def next_in(cup):
    """Who is due a place now, if anybody."""
    has_room = waiting(cup) and not too_late(cup) and taken(cup) < cup.page["cap"]
    return waiting(cup)[0] if has_room else None


def standing(cup, sign_up):
    """Its state, and its number on the waiting list."""
    if is_entered(cup, sign_up):
        return "entered", None
    if sign_up.waits:
        return "waiting", waiting(cup).index(sign_up) + 1
    return "to_confirm" if sign_up.kept else "withdrawn", None


def first_status(cup, entry):
    """No draw takes somebody who may be at home."""
    checks_in = cup.settings["needs_check_in"] or cup.rounds
    return EXPECTED if checks_in and not cup.latest_round(entry) else PRESENT
