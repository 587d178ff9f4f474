"""Who may see a session, and the link with which its table records."""

import secrets

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from tournaments.models import Session, TableLink
from tournaments.sessions.changes import (
    log_change,
    refresh,
)
from tournaments.tables import checks


@transaction.atomic
def share_session(*, session: Session, shared: bool, author: str | None = None) -> None:
    session.shared = shared
    if Session.objects.filter(pk=session.pk).exclude(shared=shared).update(shared=shared):
        refresh(session)
        words = gettext_noop("Shared {session}"), gettext_noop("Made {session} private")
        log_change(session, author, words[not shared])


@transaction.atomic
def open_table_link(*, session: Session, author: str | None = None) -> TableLink:
    link, is_new = session.links.filter(revoked_at=None).get_or_create(
        defaults={"session": session, "secret": secrets.token_urlsafe(18)}
    )
    if is_new:
        log_change(session, author, gettext_noop("Made a table link for {session}"))
    return link


@transaction.atomic
def revoke_table_link(*, session: Session, author: str | None = None) -> None:
    checks.renew_card(session)
    if session.links.filter(revoked_at=None).update(revoked_at=timezone.now()):
        refresh(session)
        log_change(session, author, gettext_noop("Revoked the table link of {session}"))
