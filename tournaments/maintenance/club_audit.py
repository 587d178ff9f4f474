"""Checking every session of the club against its hashes and a fresh replay."""

from collections.abc import Callable
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.upkeep.damage import Damage
from replays.upkeep.verification import first_fault
from tournaments.common.every_session import each_session
from tournaments.jobs.running import Run, queue_job
from tournaments.models import Job, Session, Tournament
from tournaments.ratings import verification as ratings
from tournaments.standings.awards import awards_are_right

_FAULTS_SHOWN = 100
_WRONG_AWARDS = gettext_noop("the fees, places or prizes of tournament %(number)d are not as due")


class Verdict(NamedTuple):
    sessions: int
    events: int
    faults: list[tuple[Session, Damage]]
    later_fault: Damage | None
    """In what is worked out from several sessions: prizes and ratings."""


def verify_club(progress: Callable[[float], None] = lambda done: None) -> Verdict:
    sessions, events, faults = 0, 0, []
    for session in each_session(progress):
        if fault := first_fault(session.log):
            faults.append((session, fault))
        sessions, events = sessions + 1, events + session.log.seq
    # The rest is held against the games, so that says something only once those are sound.
    later_fault = None if faults else _in_tournaments() or ratings.first_fault()
    return Verdict(sessions, events, faults, later_fault)


def audit_club(*, author: str) -> Job:
    return queue_job(kind="audit", title=_("Check of every session"), author=author)


def run_audit(run: Run) -> None:
    sessions, events, faults, later_fault = verify_club(run.progress)
    shown = [
        {"session": session.pk, "name": session.name, "fault": fault, "damage": vars(fault)}
        for session, fault in faults[:_FAULTS_SHOWN]
    ]
    run.finish(
        sessions=sessions,
        events=events,
        unsound=len(faults),
        faults=shown,
        later_fault=later_fault,
        later_damage=later_fault and vars(later_fault),
    )


def _in_tournaments() -> Damage | None:
    for pk in Tournament.objects.order_by("pk").values_list("pk", flat=True):
        with transaction.atomic():
            for tournament in Tournament.objects.select_for_update().filter(pk=pk):
                if not awards_are_right(tournament):
                    return Damage(_WRONG_AWARDS, number=pk)
    return None
