"""API tokens. Each has its owner's rights, and only a hash of it is kept."""

import secrets

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from replays.prepared import Argument, first, prepared
from tournaments.accounts.hashing import hashed
from tournaments.common.actions import log_action
from tournaments.common.authors import COMMAND_LINE
from tournaments.models import ApiToken, Official


@transaction.atomic
def create_token(*, official: Official, name: str) -> str:
    """Returns the token itself, which is never seen again."""
    secret = f"tl_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(official=official, name=name, secret_hash=hashed(secret))
    log_action(str(official), gettext_noop("Made the API token “{token}”."), token=name)
    return secret


def command_line_token() -> str:
    official, _created = Official.objects.get_or_create(
        username=COMMAND_LINE, defaults={"password": make_password(None)}
    )
    return create_token(official=official, name="tienlen token")


@transaction.atomic
def revoke_token(*, token: ApiToken, author: str) -> None:
    if ApiToken.objects.filter(pk=token.pk).delete()[0]:
        phrase = gettext_noop("Revoked the API token “{token}” of {name}.")
        log_action(author, phrase, token=token, name=token.official)


def tokens_seen_by(official: Official) -> QuerySet[ApiToken]:
    """Those that they may revoke: an organiser, anybody's."""
    tokens = ApiToken.objects.select_related("official").order_by("-pk")
    return tokens if official.is_organiser else tokens.filter(official=official)


def owner_of(token: str) -> Official | None:
    """None too if the account is deactivated."""
    return first(_owners(hashed(token)))


@prepared
def _owners(secret_hash: Argument) -> QuerySet[Official]:
    tokens = ApiToken.objects.filter(secret_hash=secret_hash)
    return Official.objects.filter(is_active=True, pk__in=tokens.values("official"))
