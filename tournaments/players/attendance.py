"""Every name in a log is kept tied to one of the club's players."""

from collections.abc import Mapping

from django.db.models import F

from engine.spelling import folded
from replays.models import Participant
from replays.upkeep.relabelling import drop_participant
from tournaments.common.versions import refresh_sessions
from tournaments.models import Attendance, Player, RatingsLock, Session, Subtotal, Tally
from tournaments.models.labels import Label
from tournaments.players.adding import add_player
from tournaments.players.matching import player_named


def enrol_newcomers(session: Session, chosen: Mapping[str, Player] | None = None) -> None:
    """`chosen` has the answers to “Did you mean”, by the name in the log."""
    newcomers = list(session.log.participants.filter(attendance=None).order_by("pk"))
    chosen = chosen or {}
    known = {each: chosen.get(each.name) or player_named(each.name) for each in newcomers}

    def is_exact(participant: Participant) -> bool:
        player = known[participant]
        return player is not None and player.spelling == folded(participant.name)

    # Of Hòa and Hoà in one file, the one who is spelt as the club's player is that player.
    for participant in sorted(newcomers, key=is_exact, reverse=True):
        player = known[participant] or player_named(participant.name)
        if player is None:
            player = add_player(name=participant.name)
        elif not is_exact(participant):
            player = _spelt_otherwise(session, participant, player, participant.name in chosen)
        Attendance.objects.create(participant=participant, session=session, player=player)


def drop_attendance(session: Session, player: Player, *, into: Player | None = None) -> None:
    """Their games there, if they have any, become those of `into`."""
    names = Participant.objects.filter(attendance__session=session)
    kept = names.get(attendance__player=into) if into else None
    drop_participant(names.get(attendance__player=player), into=kept)
    refresh_sessions(pk=session.pk)
    # The log has no new event, by which its figures would be found stale.
    RatingsLock.objects.update(version=F("version") + 1)
    Subtotal.objects.filter(participant__log=session.log_id).delete()
    Tally.objects.filter(session=session).update(session=None)


def _spelt_otherwise(
    session: Session, participant: Participant, player: Player, was_chosen: bool
) -> Player:
    if session.attendances.filter(player=player).exists():
        # The log has them as two, so the club must as well.
        if Player.objects.filter(spelling=folded(participant.name)).exists():
            player = add_player(name=participant.name)
        else:
            player = Player().called(Label(participant.name))
            player.save()
    elif not was_chosen and not hasattr(session, "table"):
        # A program finds its players under the names that it sent.
        return player
    participant.name = player.label
    participant.save(update_fields=["name"])
    return player
