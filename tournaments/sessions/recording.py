"""Starting a session and writing in its log."""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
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
from engine.scoring.payouts import transfers_so_far
from replays.errors import Declined, in_words
from replays.models import PHONE, Game, Log
from replays.reading.games import last_game
from replays.recorder.taps import Tap, write_tap
from replays.recording import corrections, writing
from replays.recording.dealer import before_the_deal
from replays.recording.edits import Edit
from replays.recording.last_tap import LastTap, check_phone_may_add, last_tap, phones_last_tap
from replays.recording.queue import change_queue, count_undone_game
from replays.rotation.next_game import Choice, NextTable, next_table
from replays.store.chain import Sent, appending
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from tournaments.accounts.club import the_club
from tournaments.common.actions import log_action
from tournaments.common.amounts import read_notation, stake_in_notation
from tournaments.common.versions import new_revision
from tournaments.models import Direction, Session, Table, TableLink
from tournaments.players.attendance import enrol_newcomers
from tournaments.sessions.phone_limits import (
    check_names,
    check_phone_may_change,
    phone_may_set_rules,
)
from tournaments.tables import checks
from tournaments.tables.seats import LineUp, bring_into_step, check_correction

_SETS_THE_TABLE = re.compile(r"\s*(\[\s*(rules|stake)|seats)\s", re.IGNORECASE)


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
    with _writing(session, author) as writer:
        for line in (*map(Line, tags), Line(NewGame(1)), Line(seats)):
            writer.write(line)
        if rotation:
            writer.choose_rotation(rotation)
        if draw_dealer:
            writer.end_batch()
            writer.write(Line(Deals(secrets.choice(seats.players))))
    if logged:
        _log(session, author, gettext_noop("Started {session}"))
    return session


def record_line(*, session: Session, text: str, author: str, sent: Sent | None = None) -> None:
    """Adds exactly this line, and any passes that `[Passes "implied"]` says it implies."""
    with _writing(session, author, sent) as writer:
        writer.write(read_notation(read_line, text, session.currency))


def record_tap(
    *, session: Session, tap: Tap, author: str, by_official: bool, sent: Sent | None = None
) -> None:
    if tap.is_undo and by_official:
        undo_last(session=session, author=author, sent=sent)
    elif tap.is_undo:
        with _going_back(session, author) as table:
            choose = partial(undoable, table=table, by_official=False)
            writing.undo(log=session.log, author=author, sent=sent, choose=choose)
            _keep_rotating(session, author)
    elif by_official and _SETS_THE_TABLE.match(tap.text):
        _record_before_the_deal(session, tap, author, sent)
    else:
        with _writing(session, author, sent, by_official=by_official) as writer:
            write_tap(writer, tap, by_official=by_official)


def undoable(game: Game, table: Table | None, *, by_official: bool) -> LastTap:
    """What an undo would take back from the log whose last game this is."""
    if by_official:
        # The round would only write its own change of seats again.
        changes = table and table.changes.filter(from_game=game.number + game.over)
        return last_tap(game, past_seats=bool(changes))
    writing.check_open(game.log)
    checks.check_phone_may_record(table)
    return phones_last_tap(game, accepted=_accepted(table))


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
            _writing(session, author) as writer,
        ):
            for line in lines:
                writer.write(line)
            if restarts and rotation:
                writer.choose_rotation(rotation)
            writer.sheet.table.setup.rules.check_table(len(players))
        if not restarts and choice.waiting != now.rotation.waiting:
            change_queue(log=log, waiting=choice.waiting, author=author)
            enrol_newcomers(session)
            _refresh(session)
        if log.seq > before:
            _log(session, author, gettext_noop("Changed the seats or rules of {session}"))
        if not by_official and log.participants.count() > len(roster.names):
            check_names(log)


@contextmanager
def locked_table(session: Session) -> Iterator[NextTable]:
    """The next game's table, which nobody else can change until the block ends."""
    with _changing(session):
        session.log.refresh_from_db(from_queryset=Log.objects.select_for_update())
        writing.check_open(session.log)
        yield next_table(session.log)


def correct_game(
    *, session: Session, number: int, edit: Edit, author: str, reason: str, sent: Sent | None = None
) -> None:
    with _going_back(session, author) as table:
        if by_phone := author.startswith(PHONE):
            check_phone_may_change(session, rules=False, seats=edit.onward)
        before = LineUp.of(table) if table else None
        players = before.everybody() if before else set()
        corrections.correct_game(
            log=session.log,
            number=number,
            edit=edit,
            author=author,
            reason=reason,
            sent=sent,
            own_rules=by_phone and phone_may_set_rules(session),
        )
        enrol_newcomers(session)
        if before:
            check_correction(before, players)
        _log(session, author, gettext_noop("Corrected game {number} of {session}"), number=number)


def undo_last(*, session: Session, author: str, reason: str = "", sent: Sent | None = None) -> None:
    """An official takes back the last tap, which reopens a closed session."""
    with _going_back(session, author) as table:
        choose = partial(undoable, table=table, by_official=True)
        writing.undo(log=session.log, author=author, reason=reason, sent=sent, choose=choose)
        _keep_rotating(session, author)
        _log(session, author, gettext_noop("Undid the last entry of {session}"))


@transaction.atomic
def close_session(*, session: Session, author: str) -> None:
    if writing.close_log(log=session.log, author=author):
        _refresh(session)
        _log(session, author, gettext_noop("Closed {session}"))


@transaction.atomic
def reopen_session(*, session: Session, author: str) -> None:
    if writing.reopen_log(log=session.log, author=author):
        _reseat_for_the_round(session, checks.table_of(session), author)
        _refresh(session)
        _log(session, author, gettext_noop("Reopened {session}"))


@transaction.atomic
def share_session(*, session: Session, shared: bool, author: str | None = None) -> None:
    session.shared = shared
    if Session.objects.filter(pk=session.pk).exclude(shared=shared).update(shared=shared):
        _refresh(session)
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
    checks.renew_card(session)
    if session.links.filter(revoked_at=None).update(revoked_at=timezone.now()):
        _refresh(session)
        _log(session, author, gettext_noop("Revoked the table link of {session}"))


@contextmanager
def _writing(
    session: Session, author: str, sent: Sent | None = None, *, by_official: bool = True
) -> Iterator[writing.LogWriter]:
    with (
        _changing(session) as table,
        writing.writing(session.log, author=author, sent=sent) as writer,
    ):
        known, finished = len(writer.roster.names), writer.sheet.over and writer.sheet.number
        shown = _on_the_sheet(writer.sheet)
        if not by_official:
            checks.check_phone_may_record(table)
        with checks.within_the_round(table, writer) if table else nullcontext():
            yield writer
        if not by_official and writer.sheet.number == finished:
            # On a club night, a chop takes nothing from the result that the organiser tapped in.
            only_own = table is not None or writer.sheet.void
            check_phone_may_add(last_game(writer.log), accepted=_accepted(table), only_own=only_own)
        if len(writer.roster.names) > known:
            writer.roster.save(session.log)
            enrol_newcomers(session)
        if (
            writer.sheet.over
            or _on_the_sheet(writer.sheet) != shown
            or writer.log.rotation != session.log.rotation
        ):
            _refresh(session)


def _record_before_the_deal(session: Session, tap: Tap, author: str, sent: Sent | None) -> None:
    with _changing(session):
        # Taking the deal back adds an event, so what the sender saw is checked first.
        with appending(session.log, author, sent) as chain:
            writing.check_open(chain.log)
        with before_the_deal(session.log, author):
            sent = sent and sent._replace(seq=session.log.seq)
            with _writing(session, author, sent) as writer:
                write_tap(writer, tap, by_official=True)


def _on_the_sheet(sheet: Sheet) -> tuple[object, ...]:
    """All that the deal and the plays of a game can change there."""
    game, setup = sheet.table.game, sheet.table.setup
    run_up = transfers_so_far(game) if game and not game.over else ()
    return sheet.number + sheet.over, setup.seats, setup.rules, setup.stake, run_up


def _changing(session: Session) -> AbstractContextManager[Table | None]:
    if session.set_aside:
        message = _("This session has been set aside. An organiser can bring it back.")
        raise Declined("set_aside", message)
    return checks.changing_log(session)


def _keep_rotating(session: Session, author: str) -> None:
    if session.log.rotation:
        count_undone_game(log=session.log, author=author)


def _refresh(session: Session) -> None:
    session.revision = new_revision()
    session.save(update_fields=["revision"])


@contextmanager
def _going_back(session: Session, author: str) -> Iterator[Table | None]:
    with _changing(session) as table:
        yield table
        _refresh(session)
        _reseat_for_the_round(session, table, author)


def _reseat_for_the_round(session: Session, table: Table | None, author: str) -> None:
    if table:
        bring_into_step(table, author)
        session.log.refresh_from_db()


def _accepted(table: Table | None) -> int:
    return (table and table.accepted_seq) or 0


def _check_not_under_way(now: NextTable) -> None:
    if now.under_way:
        message = _("Game %(number)d is being played. Seats can change once it is over.")
        raise Declined("game_unfinished", message % {"number": now.number - 1})


def _rules_and_stake(rules: str, stake: str, currency: str) -> list[Tag]:
    return [make_tag("Rules", rules), Tag("Stake", stake_in_notation(stake, currency))]


def _seats(players: Sequence[str]) -> Seats:
    return make_seats(tuple(map(tidy_name, players)))


def _log(session: Session, author: str | None, phrase: str, **facts: object) -> None:
    """There is no `author` for a step of some larger action, which logs itself."""
    if author:
        log_action(author, phrase, path=session.get_absolute_url(), session=session, **facts)
