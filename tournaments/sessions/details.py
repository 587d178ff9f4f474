"""An organiser renames or redates a club night, sets it aside, or says who may mend it."""

import datetime

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.notation.text import clean
from replays.errors import Declined, in_words
from tournaments.common.actions import log_action
from tournaments.common.versions import new_revision, refresh_players
from tournaments.models import Session
from tournaments.money.sources import standing_payments_towards
from tournaments.tables.checks import table_of


@transaction.atomic
def rename_session(*, session: Session, name: str, date: datetime.date, author: str) -> None:
    """Ratings, seasons and the ledger take it by its new date."""
    with in_words():
        name = clean(name).strip()
    if not name:
        raise Declined("invalid", _("A session needs a name."))
    _change(session, author, gettext_noop("Renamed a session to {session}"), name=name)
    _change(session, author, gettext_noop("Moved {session} to {date}"), date=date)


@transaction.atomic
def set_aside(*, session: Session, aside: bool, author: str) -> None:
    """Nothing is deleted. Its payments stand, and so read as money to be given back."""
    words = gettext_noop("Brought {session} back"), gettext_noop("Set {session} aside")
    _change(session, author, words[aside], set_aside=aside)


@transaction.atomic
def mark_settled(*, session: Session, settled: bool, author: str) -> None:
    """Takes its payouts out of the ledger, or puts them in."""
    if settled and standing_payments_towards(session).exists():
        message = _("Payments in the ledger went towards this session. Withdraw them first.")
        raise Declined("already_paid", message)
    words = gettext_noop("Put {session} in the ledger"), gettext_noop("Marked {session} as settled")
    _change(session, author, words[settled], settled=settled)


@transaction.atomic
def let_phone_mend(*, session: Session, allowed: bool, author: str) -> None:
    words = (
        gettext_noop("Left corrections and seats of {session} to officials"),
        gettext_noop("Let the phone of {session} correct games and change seats"),
    )
    _change(session, author, words[allowed], phone_may_mend=allowed)


def _change(session: Session, author: str, phrase: str, **fields: object) -> None:
    differs = Session.objects.filter(pk=session.pk).exclude(**fields)
    if not differs.update(revision=new_revision(), **fields):
        return
    if table_of(session):
        message = _("This is a tournament’s table. Change it in the tournament.")
        raise Declined("tournament_table", message)
    session.refresh_from_db()
    refresh_players(attendances__session=session)
    log_action(author, phrase, path=session.get_absolute_url(), session=session, date=session.date)
