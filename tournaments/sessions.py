"""Starting a session and writing in its log."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from decimal import Decimal
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.events import Deals, Line, NewGame, Seats, Tag
from engine.notation.lines import make_seats, make_tag, read_line
from engine.notation.names import tidy_name
from engine.notation.text import clean
from replays import corrections, recording
from replays.chain import Sent
from replays.dealer import before_the_deal
from replays.edits import Edit
from replays.errors import in_words
from replays.last_tap import LastTap, check_phone_may_add, last_tap, phones_last_tap
from replays.models import Game, Log
from replays.reading import last_game
from replays.recorder.taps import Tap, write_tap
from replays.roster import LogRoster
from replays.seating import Choice, choice_of, seating
from replays.sheets import Sheet
from tournaments.actions import log_action
from tournaments.attendance import enrol_newcomers
from tournaments.club import the_club
from tournaments.hall import oversight
from tournaments.hall.seats import LineUp, bring_into_step, check_correction
from tournaments.models import Direction, Session, Table, TableLink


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

    A table of a round is not `logged` as an action of its own.
    """
    with in_words():
        name, seats = clean(name), _seats(players)
        tags = [make_tag("Rules", rules), make_tag("Stake", stake)]
    log = Log.objects.create()
    fields.setdefault("currency", the_club().currency)
    session = Session.objects.create(
        log=log, name=name or _("Club night"), direction=direction, **fields
    )
    if direction != Direction.CLOCKWISE:
        tags.append(Tag("Direction", direction))
    if name:
        tags = [Tag("Event", name), Tag("Date", session.date.isoformat()), *tags]
    with _writing(session, author) as pen:
        for line in (*map(Line, tags), Line(NewGame(1)), Line(seats)):
            pen.write(line)
        if rotation:
            pen.choose_rotation(rotation)
        if draw_dealer:
            pen.lift()
            pen.write(Line(Deals(secrets.choice(seats.players))))
    if logged:
        _log(session, author, gettext_noop("Started {session}"))
    return session


def record_line(*, session: Session, text: str, author: str, sent: Sent | None = None) -> None:
    """Adds exactly this line, and any passes that `[Passes "implied"]` says it implies."""
    with _writing(session, author, sent) as pen:
        pen.write(read_line(text))


def record_tap(
    *, session: Session, tap: Tap, author: str, by_official: bool, sent: Sent | None = None
) -> None:
    if tap.is_undo and by_official:
        undo_last(session=session, author=author, sent=sent)
    elif tap.is_undo:
        with _going_back(session, author):
            choose = partial(undoable, by_official=False)
            recording.undo(log=session.log, author=author, sent=sent, choose=choose)
    else:
        with _writing(session, author, sent, by_official=by_official) as pen:
            write_tap(pen, tap, by_official=by_official)


def undoable(game: Game, *, by_official: bool) -> LastTap:
    """What an undo would take back from the log whose last game this is."""
    table = oversight.table_of(game.log.session)
    if by_official:
        # The round would only write its own change of seats again.
        changes = table and table.changes.filter(from_game=game.number + game.over)
        return last_tap(game, past_seats=bool(changes))
    recording.check_open(game.log)
    oversight.check_phone_may_record(table)
    return phones_last_tap(game, accepted=_accepted(table))


@transaction.atomic
def change_table(
    *,
    session: Session,
    players: Sequence[str],
    rules: str,
    stake: str,
    author: str,
    rotation: Choice | None = None,
) -> None:
    """Sets the seats, rules and stake from the next game on, and the rotation if one is given."""
    with in_words():
        seats = _seats(players)
    with oversight.changing_log(session), ExitStack() as stack:
        roster, seated = LogRoster(session.log), Sheet.of(last_game(session.log)).table.setup.seats
        if seats.players != tuple(map(roster.name, seated)):
            recording.check_open(session.log)
            stack.enter_context(before_the_deal(session.log, author))
        pen = stack.enter_context(_writing(session, author))
        setup, before = pen.sheet.table.setup, pen.log.seq
        rules_tag, stake_tag = make_tag("Rules", rules), make_tag("Stake", stake)
        if rules_tag.value != str(setup.rules):
            pen.write(Line(rules_tag))
        if Decimal(stake_tag.value) != setup.stake:
            pen.write(Line(stake_tag))
        _reseat(pen, seats, rotation)
        pen.sheet.table.setup.rules.check_table(len(players))
    if session.log.seq > before:
        _log(session, author, gettext_noop("Changed the seats or rules of {session}"))


def correct_game(
    *, session: Session, number: int, edit: Edit, author: str, reason: str, sent: Sent | None = None
) -> None:
    with _going_back(session, author) as table:
        before = LineUp.of(table) if table else None
        players = before.everybody() if before else set()
        corrections.correct_game(
            log=session.log, number=number, edit=edit, author=author, reason=reason, sent=sent
        )
        if before:
            check_correction(before, players)
        enrol_newcomers(session)
        _log(session, author, gettext_noop("Corrected game {number} of {session}"), number=number)


def undo_last(*, session: Session, author: str, reason: str = "", sent: Sent | None = None) -> None:
    """An official takes back the last tap, which reopens a closed session."""
    with _going_back(session, author):
        choose = partial(undoable, by_official=True)
        recording.undo(log=session.log, author=author, reason=reason, sent=sent, choose=choose)
        _log(session, author, gettext_noop("Undid the last entry of {session}"))


@transaction.atomic
def close_session(*, session: Session, author: str) -> None:
    if recording.close_log(log=session.log, author=author):
        _log(session, author, gettext_noop("Closed {session}"))


@transaction.atomic
def reopen_session(*, session: Session, author: str) -> None:
    if recording.reopen_log(log=session.log, author=author):
        _reseat_for_the_round(session, oversight.table_of(session), author)
        _log(session, author, gettext_noop("Reopened {session}"))


@transaction.atomic
def share_session(*, session: Session, shared: bool, author: str | None = None) -> None:
    session.shared = shared
    if Session.objects.filter(pk=session.pk).exclude(shared=shared).update(shared=shared):
        words = gettext_noop("Shared {session}"), gettext_noop("Made {session} private")
        _log(session, author, words[not shared])


@transaction.atomic
def open_table_link(*, session: Session, author: str | None = None) -> TableLink:
    link, is_new = session.links.filter(revoked_at=None).get_or_create(
        defaults={"session": session, "secret": secrets.token_urlsafe(18)}
    )
    if is_new:
        _log(session, author, gettext_noop("Made a table link for {session}"))
    return link


@transaction.atomic
def revoke_table_link(*, session: Session, author: str | None = None) -> None:
    oversight.renew_card(session)
    if session.links.filter(revoked_at=None).update(revoked_at=timezone.now()):
        _log(session, author, gettext_noop("Revoked the table link of {session}"))


@contextmanager
def _writing(
    session: Session, author: str, sent: Sent | None = None, *, by_official: bool = True
) -> Iterator[recording.Pen]:
    with (
        oversight.changing_log(session) as table,
        recording.writing(session.log, author=author, sent=sent) as pen,
    ):
        known, finished = len(pen.roster.names), pen.sheet.over and pen.sheet.number
        if not by_official:
            oversight.check_phone_may_record(table)
        with oversight.within_the_round(table, pen) if table else nullcontext():
            yield pen
        if not by_official and pen.sheet.number == finished:
            # On a club night, a chop takes nothing from the result that the organiser tapped in.
            only_own = table is not None or pen.sheet.void
            check_phone_may_add(last_game(pen.log), accepted=_accepted(table), only_own=only_own)
        if len(pen.roster.names) > known:
            pen.roster.save(session.log)
            enrol_newcomers(session)


@contextmanager
def _going_back(session: Session, author: str) -> Iterator[Table | None]:
    with oversight.changing_log(session) as table:
        yield table
        _reseat_for_the_round(session, table, author)


def _reseat_for_the_round(session: Session, table: Table | None, author: str) -> None:
    if table:
        bring_into_step(table, author)
        session.log.refresh_from_db()


def _accepted(table: Table | None) -> int:
    return (table and table.accepted_seq) or 0


def _reseat(pen: recording.Pen, seats: Seats, rotation: Choice | None) -> None:
    """Seats and a rotation that are as they were leave its count of games running."""
    due = seating(pen.log, pen.sheet)
    same_seats = seats.players == tuple(map(pen.roster.name, due.seats))
    if same_seats and rotation in (None, choice_of(pen.log, due, pen.roster.voice)):
        return
    if seats.players != tuple(map(pen.roster.name, pen.sheet.table.setup.seats)):
        pen.write(Line(seats))
    if rotation:
        pen.choose_rotation(rotation)


def _seats(players: Sequence[str]) -> Seats:
    return make_seats(tuple(map(tidy_name, players)))


def _log(session: Session, author: str | None, phrase: str, **facts: object) -> None:
    """There is no `author` for a step of some larger action, which logs itself."""
    if author:
        log_action(author, phrase, path=session.get_absolute_url(), session=session, **facts)
