from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    ORGANISER = "organiser", _("Organiser")
    REFEREE = "referee", _("Referee")


class Official(AbstractUser):
    """Somebody who signs in. Players and table recorders need no account."""

    role = models.CharField(max_length=12, choices=Role, default=Role.ORGANISER)
    browser_salt = models.CharField(max_length=20, blank=True, default="")
    """Part of what a browser's sign-in is checked against, so a new one signs every browser out."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="one_account_per_name",
                violation_error_message=_("Somebody already signs in with this name."),
            )
        ]

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + self.browser_salt

    @property
    def is_organiser(self) -> bool:
        return self.role == Role.ORGANISER


class Invitation(models.Model):
    """A one-time link that makes an account. Only a hash of its secret is kept."""

    secret_hash = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=12, choices=Role)
    claims_club = models.BooleanField(default=False)
    guest = models.CharField(max_length=80, blank=True)
    """Whom it is meant for, as a reminder."""
    author = models.CharField(max_length=200, blank=True)
    expires_at = models.DateTimeField()


class PasswordReset(models.Model):
    """A one-time link that sets a new password. Only a hash of its secret is kept."""

    official = models.OneToOneField(Official, models.CASCADE, related_name="+")
    secret_hash = models.CharField(max_length=64, unique=True)
    author = models.CharField(max_length=200)
    expires_at = models.DateTimeField()


class Attempt(models.Model):
    """A recent try at a password or a secret that did not prove right."""

    key = models.CharField(max_length=64, db_index=True)
    """A keyed hash of whose allowance it used, since a typed name may be a mistyped password."""
    at = models.DateTimeField(db_index=True)


class ApiToken(models.Model):
    official = models.ForeignKey(Official, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=80)
    secret_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
