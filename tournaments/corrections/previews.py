"""What a correction would do to the cuts of a tournament."""

from copy import deepcopy

from django.db import transaction

from replays.recording.edits import Edit
from tournaments.models import Session
from tournaments.sessions.recording import correct_game
from tournaments.standings.reports import MovedCut, upsets
from tournaments.standings.results import results_of
from tournaments.tables.checks import table_of


def cuts_moved_by(*, session: Session, number: int, edit: Edit) -> list[MovedCut]:
    """The correction is made and rolled back, so it gets the answer, or refusal, that it will."""
    table = table_of(session)
    if table is None:
        return []
    tournament = table.round.tournament
    with transaction.atomic():
        correct_game(session=deepcopy(session), number=number, edit=edit, author="", reason="-")
        moved = upsets(tournament, results_of(tournament))
        transaction.set_rollback(True)
    return moved
