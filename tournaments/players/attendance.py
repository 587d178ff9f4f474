"""Every name in a log is kept tied to one of the club's players."""

from tournaments.models import Attendance, Session
from tournaments.players.adding import player_called


def enrol_newcomers(session: Session) -> None:
    for participant in session.log.participants.filter(attendance=None).order_by("pk"):
        player = player_called(participant.name)
        Attendance.objects.create(participant=participant, session=session, player=player)
