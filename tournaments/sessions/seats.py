"""Moving one player of a session between games: to a seat, to the queue, or home."""

from collections.abc import Sequence

from replays.recording import seats
from replays.rotation.moving import Place
from tournaments.models import Session
from tournaments.sessions.scorekeeper import ClubScorekeeper


def move_player(
    *,
    session: Session,
    player: str,
    to: Place,
    seen: Sequence[str],
    author: str,
    by_official: bool,
    other: str = "",
) -> None:
    keeper = ClubScorekeeper(session, author, by_official=by_official)
    seats.move_player(keeper, player=player, to=to, seen=seen, other=other)
