"""The club's accounts, their roles and revoking access. An organiser can always sign in."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.spelling import folded
from replays.errors import Declined
from tournaments.common.actions import log_action
from tournaments.models import ApiToken, Invitation, Official, PasswordReset, Role

_PROMOTIONS: dict[str, str] = {
    Role.ORGANISER: gettext_noop("Made {name} an organiser."),
    Role.REFEREE: gettext_noop("Made {name} a referee."),
}


def people() -> QuerySet[Official]:
    return Official.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def is_claimed() -> bool:
    return people().exists()


def official_called(name: str) -> Official | None:
    """Whatever the case. SQLite cannot see that Đ and đ are one letter, and officials are few."""
    spelling = folded(Official.normalize_username(name))
    return next((one for one in people() if folded(one.username) == spelling), None)


def lock_officials() -> list[Official]:
    """Until the transaction ends, so that two changes cannot each rely on what the other undoes."""
    return list(people().select_for_update().order_by("pk"))


@transaction.atomic
def change_role(*, official: Official, role: Role, author: str) -> None:
    if role != Role.ORGANISER:
        _step_down(official)
    if people().filter(pk=official.pk).exclude(role=role).update(role=role):
        log_action(author, _PROMOTIONS[role], name=official)
    official.role = role


@transaction.atomic
def deactivate_account(*, official: Official, author: str) -> None:
    """Its browsers, tokens and links stop working for good. What it did stays in the logs."""
    _step_down(official)
    revoke_access(official)
    if people().filter(pk=official.pk, is_active=True).update(is_active=False):
        log_action(author, gettext_noop("Deactivated the account of {name}."), name=official)
    official.is_active = False


@transaction.atomic
def reactivate_account(*, official: Official, author: str) -> None:
    """Its password works again. Its earlier sign-ins and tokens do not."""
    if people().filter(pk=official.pk, is_active=False).update(is_active=True):
        # Release 0.1 left a deactivated account its browsers and tokens.
        revoke_access(official)
        log_action(author, gettext_noop("Reactivated the account of {name}."), name=official)
    official.is_active = True


def _step_down(official: Official) -> None:
    organisers = [one for one in lock_officials() if one.is_organiser and one.is_active]
    if organisers == [official]:
        message = _("%(name)s is the club’s only organiser. Make somebody else one first.")
        raise Declined("last_organiser", message % {"name": official})
    revoke_links_made_by(official)


def revoke_access(official: Official) -> None:
    """Signs out and stops trusting its browsers, and deletes its tokens and one-time links."""
    official.browser_salt = get_random_string(20)
    official.save(update_fields=["browser_salt"])
    ApiToken.objects.filter(official=official).delete()
    PasswordReset.objects.filter(official=official).delete()
    revoke_links_made_by(official)


def revoke_links_made_by(official: Official) -> None:
    """Whoever made an invitation or a reset link could come back in through it."""
    theirs = Q(author=official.username)
    Invitation.objects.filter(theirs).delete()
    PasswordReset.objects.filter(theirs).delete()
