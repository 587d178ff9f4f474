"""One-time links that make an account."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.accounts.hashing import hashed
from tournaments.accounts.officials import is_claimed, lock_officials, official_called
from tournaments.common.actions import log_action
from tournaments.models import Invitation, Official, Role

INVITATION_LIFE = timedelta(days=7)

_INVITED: dict[str, str] = {
    Role.ORGANISER: gettext_noop("Invited {guest} to be an organiser."),
    Role.REFEREE: gettext_noop("Invited {guest} to be a referee."),
}
_JOINED: dict[str, str] = {
    Role.ORGANISER: gettext_noop("Joined as an organiser."),
    Role.REFEREE: gettext_noop("Joined as a referee."),
}


@transaction.atomic
def invite_first_organiser() -> str | None:
    """The path of a link that claims the club, replacing any earlier one. None once claimed."""
    Invitation.objects.filter(claims_club=True).delete()
    return None if is_claimed() else _invitation(role=Role.ORGANISER, claims_club=True)


@transaction.atomic
def invite(*, guest: str, role: Role, author: str) -> str:
    """Returns the link's path, which is never seen again."""
    log_action(author, _INVITED[role], guest=guest)
    return _invitation(role=role, guest=guest, author=author)


@transaction.atomic
def withdraw_invitation(*, invitation: Invitation, author: str) -> None:
    _use_up(invitation)
    log_action(author, gettext_noop("Withdrew the invitation to {guest}."), guest=invitation.guest)


@transaction.atomic
def accept_invitation(*, invitation: Invitation, official: Official) -> None:
    """Saves the new account, with the role that it was invited to."""
    _use_up(invitation)
    lock_officials()
    if official_called(official.username):
        raise Declined("name_taken", _("Somebody already signs in with this name."))
    official.role = invitation.role
    official.save()
    log_action(str(official), _JOINED[official.role])


def open_invitations() -> QuerySet[Invitation]:
    return _live().filter(claims_club=False).order_by("pk")


def find_invitation(secret: str) -> Invitation | None:
    invitation = _live().filter(secret_hash=hashed(secret)).first()
    return None if invitation and invitation.claims_club and is_claimed() else invitation


def _live() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def _use_up(invitation: Invitation) -> None:
    # Of two people racing for one link, one deletes nothing.
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise Declined("used", _("This link has already been used."))


def _invitation(**fields: object) -> str:
    secret = secrets.token_urlsafe(24)
    expires_at = timezone.now() + INVITATION_LIFE
    Invitation.objects.create(secret_hash=hashed(secret), expires_at=expires_at, **fields)
    # `serve` asks for this, and would keep every view of the site in its memory for good.
    return reverse("welcome", "tournaments.accounts.urls", args=[secret])
