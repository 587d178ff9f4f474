"""What a table's phone may not change between games, because an official has decided it."""

from django.db.models import Q
from django.utils.translation import gettext as _

from engine.events import NewGame, Seats
from replays.errors import Declined
from replays.models import Event, Log
from replays.reading.games import last_game
from replays.records import PHONE
from replays.store.sheets import is_play, read_stored
from tournaments.models import Session, counted

MOST_NAMES = 40
"""Each name that is new to the club adds a player to it."""
_SET_UP = 1
"""The batch that opened the session."""


def phone_may_set_rules(session: Session) -> bool:
    """Only where the members chose them, and no official has changed them since."""
    if session.start_link_id is None:
        return False
    tags = Q(line__contains='[Rules "') | Q(line__contains='[Stake "')
    by_officials = session.log.events.exclude(author__startswith=PHONE).exclude(batch=_SET_UP)
    return not by_officials.filter(tags).exists()


def seated_by_official(log: Log) -> bool:
    """Whether an official has chosen the seats or the rotation since anything was played."""
    events = sorted(log.events.filter(game=last_game(log).number), key=lambda event: -event.seq)
    lines = {e: read_stored(e.line) for e in events if e.kind in (Event.Kind.LINE, Event.Kind.UNDO)}
    # A tap that starts a game brings the rotation's own seats with it.
    openings = {_SET_UP, *(e.batch for e, line in lines.items() if isinstance(line.event, NewGame))}
    for event in events:
        line = lines.get(event)
        if line and is_play(line):
            return False
        seats = event.kind == Event.Kind.ROTATION or (line and isinstance(line.event, Seats))
        if seats and event.batch not in openings and not event.author.startswith(PHONE):
            return True
    return False


def check_phone_may_change(session: Session, *, rules: bool, seats: bool) -> None:
    """Joining the back of a queue counts as neither."""
    if not Session.objects.filter(counted(), pk=session.pk, phone_may_mend=True).exists():
        message = _("At this table, only an official can correct games and change seats.")
        raise Declined("forbidden", message)
    if rules and not phone_may_set_rules(session):
        message = _("An official chose these rules and this stake. Ask the organiser.")
        raise Declined("ask_official", message)
    if seats and seated_by_official(session.log):
        message = _("An official has seated the next game. Ask them, or change seats after it.")
        raise Declined("ask_official", message)


def check_names(log: Log) -> None:
    if log.participants.count() > MOST_NAMES:
        message = _("A phone can bring %(limit)d players to one session. Ask the organiser.")
        raise Declined("too_large", message % {"limit": MOST_NAMES})
