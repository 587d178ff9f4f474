"""Who is calling, and whether they may."""

from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from tournaments.accounts.throttling import count_wrong_secret
from tournaments.accounts.tokens import owner_of
from tournaments.models import Official


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Official, None] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        official = owner_of(secret.strip())
        if official is None:
            count_wrong_secret(request._request)
            raise exceptions.AuthenticationFailed(_("This token is not valid."))
        return official, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class ByRole(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        if not isinstance(request.user, Official):
            return False
        open_to_referees = getattr(view, "action", None) in getattr(view, "referees_may", ())
        return request.user.is_organiser or open_to_referees
