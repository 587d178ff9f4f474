"""Starting a session, and setting its seats, rules and stake."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_noop

from engine.notation.text import clean
from replays.errors import in_words
from replays.models import Log
from replays.recording import table
from replays.rotation.next_game import Choice
from tournaments.accounts.club import the_club
from tournaments.models import Direction, Session
from tournaments.sessions.changes import (
    log_change,
    writing_in,
)
from tournaments.sessions.scorekeeper import ClubScorekeeper


@transaction.atomic
def start_session(
    *,
    players: Sequence[str],
    rules: str,
    stake: str,
    author: str,
    name: str = "",
    direction: str = Direction.CLOCKWISE,
    draw_dealer: bool = False,
    rotation: Choice | None = None,
    logged: bool = True,
    **fields: Any,
) -> Session:
    """Opens game 1, with `players` in order of play.

    A table of a round is not `logged` as an action of its own, and only officials mend it.
    """
    club = the_club()
    with in_words():
        name = clean(name)
    setting = table.read_setting(players, rules, stake, fields.get("currency", club.currency))
    log = Log.objects.create()
    fields = {"currency": club.currency, "phone_may_mend": logged and club.phones_may_mend} | fields
    session = Session.objects.create(
        log=log, name=name or table.unnamed_title(), direction=direction, **fields
    )
    with writing_in(session, author) as writer:
        table.open_table(
            writer,
            setting,
            name=name,
            day=session.date,
            direction=direction,
            rotation=rotation,
            draw_dealer=draw_dealer,
        )
    if logged:
        log_change(session, author, gettext_noop("Started {session}"))
    return session


def change_table(
    *,
    session: Session,
    players: Sequence[str],
    rules: str,
    stake: str,
    author: str,
    rotation: Choice | None = None,
    by_official: bool = True,
) -> None:
    keeper = ClubScorekeeper(session, author, by_official=by_official)
    table.change_table(keeper, players=players, rules=rules, stake=stake, rotation=rotation)
