"""Revoking an account's browser sessions, tokens and one-time links."""

from django.db.models import Q
from django.utils.crypto import get_random_string

from tournaments.models import ApiToken, Invitation, Official, PasswordReset


def revoke_access(official: Official) -> None:
    """For good: its signed-in and trusted browsers, its tokens, and every open link."""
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
