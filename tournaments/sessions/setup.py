"""Starting a session, and setting its seats, rules and stake."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.events import Deals, Line, NewGame, Seats, Tag
from engine.notation.lines import make_seats, make_tag
from engine.notation.names import tidy_name
from engine.notation.text import clean
from replays.amounts import stake_in_notation
from replays.errors import Declined, in_words
from replays.models import Log
from replays.reading.games import last_game
from replays.recording import writing
from replays.recording.dealer import before_the_deal
from replays.recording.queue import change_queue
from replays.rotation.next_game import Choice, NextTable, next_table
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from tournaments.accounts.club import the_club
from tournaments.models import Direction, Session
from tournaments.players.attendance import enrol_newcomers
from tournaments.sessions.changes import (
    changing,
    log_change,
    refresh,
    writing_in,
)
from tournaments.sessions.phone_limits import (
    check_names,
    check_phone_may_change,
)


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
        name, seats = clean(name), _seats(players)
        tags = _rules_and_stake(rules, stake, fields.get("currency", club.currency))
    log = Log.objects.create()
    fields = {"currency": club.currency, "phone_may_mend": logged and club.phones_may_mend} | fields
    session = Session.objects.create(
        log=log, name=name or _("Club night"), direction=direction, **fields
    )
    if direction != Direction.CLOCKWISE:
        tags.append(Tag("Direction", direction))
    if name:
        tags = [Tag("Event", name), Tag("Date", session.date.isoformat()), *tags]
    with writing_in(session, author) as writer:
        for line in (*map(Line, tags), Line(NewGame(1)), Line(seats)):
            writer.write(line)
        if rotation:
            writer.choose_rotation(rotation)
        if draw_dealer:
            writer.end_batch()
            writer.write(Line(Deals(secrets.choice(seats.players))))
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
    """Sets the seats, rules and stake from the next game on, and the rotation if one is given.

    A game of which only the dealer is known has not begun, and so is the next game.
    """
    with in_words():
        seats, tags = _seats(players), _rules_and_stake(rules, stake, session.currency)
    with locked_table(session) as now:
        log, before, roster = session.log, session.log.seq, LogRoster(session.log)
        same = tags[0].value == str(now.rules), Decimal(tags[1].value) == now.stake
        lines = [Line(tag) for tag, is_same in zip(tags, same, strict=True) if not is_same]
        choice = rotation or now.rotation
        # Seats and a rotation that are as they were leave its count of games running.
        restarts = seats.players != now.players or not now.rotation.is_kept_by(choice)
        if not by_official:
            only_joins = choice.waiting[: len(now.rotation.waiting)] == now.rotation.waiting
            check_phone_may_change(session, rules=bool(lines), seats=restarts or not only_joins)
        seated = tuple(map(roster.name, Sheet.of(last_game(log)).table.setup.seats))
        if restarts and seats.players != seated:
            _check_not_under_way(now)
            lines.append(Line(seats))
        with (
            before_the_deal(log, author) if lines else nullcontext(),
            writing_in(session, author) as writer,
        ):
            for line in lines:
                writer.write(line)
            if restarts and rotation:
                writer.choose_rotation(rotation)
            writer.sheet.table.setup.rules.check_table(len(players))
        if not restarts and choice.waiting != now.rotation.waiting:
            change_queue(log=log, waiting=choice.waiting, author=author)
            enrol_newcomers(session)
            refresh(session)
        if log.seq > before:
            log_change(session, author, gettext_noop("Changed the seats or rules of {session}"))
        if not by_official and log.participants.count() > len(roster.names):
            check_names(log)


@contextmanager
def locked_table(session: Session) -> Iterator[NextTable]:
    """The next game's table, which nobody else can change until the block ends."""
    with changing(session):
        session.log.refresh_from_db(from_queryset=Log.objects.select_for_update())
        writing.check_open(session.log)
        yield next_table(session.log)


def _check_not_under_way(now: NextTable) -> None:
    if now.under_way:
        message = _("Game %(number)d is being played. Seats can change once it is over.")
        raise Declined("game_unfinished", message % {"number": now.number - 1})


def _rules_and_stake(rules: str, stake: str, currency: str) -> list[Tag]:
    return [make_tag("Rules", rules), Tag("Stake", stake_in_notation(stake, currency))]


def _seats(players: Sequence[str]) -> Seats:
    return make_seats(tuple(map(tidy_name, players)))
