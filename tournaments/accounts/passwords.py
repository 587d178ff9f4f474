"""Changing a password, and getting past a forgotten one without e-mail."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.accounts.hashing import hashed
from tournaments.accounts.officials import revoke_access
from tournaments.common.actions import log_action
from tournaments.models import Official, PasswordReset

RESET_LIFE = timedelta(days=1)


@transaction.atomic
def change_password(*, official: Official, password: str) -> None:
    """Also revokes the sign-ins, tokens and links that were made with the old one."""
    official.set_password(password)
    official.save(update_fields=["password"])
    revoke_access(official)
    log_action(str(official), gettext_noop("Set a new password."))


@transaction.atomic
def offer_password_reset(*, official: Official, author: str) -> str:
    """The path of a one-time link, replacing any earlier one. The password works until then."""
    if author == official.username:
        # Or else whoever found a browser signed in could take the account for good.
        raise Declined("own_account", _("Ask another organiser for a link to reset your password."))
    if not official.is_active:
        message = _("The account of %(name)s is deactivated.") % {"name": official}
        raise Declined("deactivated", message)
    secret = secrets.token_urlsafe(24)
    expires_at = timezone.now() + RESET_LIFE
    link = {"secret_hash": hashed(secret), "author": author, "expires_at": expires_at}
    PasswordReset.objects.update_or_create(official=official, defaults=link)
    log_action(author, gettext_noop("Made a link to reset the password of {name}."), name=official)
    return reverse("reset-password", args=[secret])


@transaction.atomic
def reset_password(*, reset: PasswordReset, password: str) -> None:
    if not PasswordReset.objects.filter(secret_hash=reset.secret_hash).delete()[0]:
        raise Declined("used", _("This link has already been used."))
    change_password(official=reset.official, password=password)


def find_password_reset(secret: str) -> PasswordReset | None:
    live = PasswordReset.objects.select_related("official").filter(expires_at__gt=timezone.now())
    return live.filter(secret_hash=hashed(secret)).first()
