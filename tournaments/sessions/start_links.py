"""The link with which members start tables of their own, with no account."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.common.actions import log_action
from tournaments.models import StartLink, TableLink
from tournaments.sessions.setup import start_session
from tournaments.sessions.sharing import open_table_link, revoke_table_link

TABLES_AN_HOUR = 60


def live_start_link() -> StartLink | None:
    return StartLink.objects.filter(revoked=False).first()


@transaction.atomic
def open_start_link(*, author: str, suggests_names: bool | None = None) -> StartLink:
    """It is made if there is none."""
    link, is_new = StartLink.objects.get_or_create(
        revoked=False, defaults={"secret": secrets.token_urlsafe(18)}
    )
    if is_new:
        _log(author, gettext_noop("Made a link for members to start tables"))
    if suggests_names is not None and suggests_names != link.suggests_names:
        link.suggests_names = suggests_names
        link.save(update_fields=["suggests_names"])
        words = (
            gettext_noop("Hid the club’s players from the link to start tables"),
            gettext_noop("Showed the club’s players to the link to start tables"),
        )
        _log(author, words[suggests_names])
    return link


@transaction.atomic
def revoke_start_link(*, author: str, stop_tables: bool = False) -> None:
    """The tables that it started play on, unless `stop_tables` revokes their links too."""
    link = StartLink.objects.select_for_update().filter(revoked=False).first()
    if link is None:
        return
    link.revoked = True
    link.save(update_fields=["revoked"])
    _log(author, gettext_noop("Revoked the link to start tables"))
    for session in link.sessions.filter(log__closed=False) if stop_tables else ():
        revoke_table_link(session=session, author=author)


@transaction.atomic
def start_own_table(*, link: StartLink, **table: Any) -> TableLink:
    """`table` is as `start_session` takes it. Returns the link that records there."""
    if not StartLink.objects.select_for_update().filter(pk=link.pk, revoked=False).first():
        raise Declined("revoked", _("This link no longer works. Ask the organiser for a new one."))
    an_hour_ago = timezone.now() - timedelta(hours=1)
    if (
        link.sessions.filter(log__events__seq=1, log__events__at__gt=an_hour_ago).count()
        >= TABLES_AN_HOUR
    ):
        message = _("This link has started %(limit)d tables within an hour. Ask the organiser.")
        raise Declined("too_many_tables", message % {"limit": TABLES_AN_HOUR})
    session = start_session(author=str(link), draw_dealer=True, start_link=link, **table)
    return open_table_link(session=session)


def _log(author: str, phrase: str) -> None:
    log_action(author, phrase, path=reverse("own-tables"))
