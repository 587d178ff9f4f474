"""Limits on wrong guesses and sign-ups, counted in the database for all the web processes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from math import ceil

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import ngettext

from engine.spelling import folded
from replays.errors import Declined
from tournaments.models import Attempt, Official

WINDOW = timedelta(minutes=15)
PASSWORDS_FROM_ONE_PLACE = 5
PASSWORDS_FROM_EVERYWHERE = 30
WRONG_SECRETS = 20
SIGN_UPS = 1200
"""From one address, which a whole hall may share."""
_TRUST = timedelta(days=365)


class Throttled(Declined):
    def __init__(self, wait: timedelta) -> None:
        self.seconds = max(ceil(wait.total_seconds()), 1)
        minutes = ceil(self.seconds / 60)
        super().__init__("throttled", self._words(minutes) % {"minutes": minutes})

    def _words(self, minutes: int) -> str:
        return ngettext(
            "There have been too many wrong tries. Try again in %(minutes)d minute.",
            "There have been too many wrong tries. Try again in %(minutes)d minutes.",
            minutes,
        )


class TooManySignUps(Throttled):
    def _words(self, minutes: int) -> str:
        return ngettext(
            "Too many sign-ups have come from this network. Try again in %(minutes)d minute.",
            "Too many sign-ups have come from this network. Try again in %(minutes)d minutes.",
            minutes,
        )


def count_sign_up(request: HttpRequest) -> None:
    """Raises `Throttled` after too many."""
    _spend({f"sign-up {_address(request)}": SIGN_UPS}, TooManySignUps)


def count_wrong_secret(request: HttpRequest) -> None:
    """Call it when a link or a token proves wrong. Raises `Throttled` after too many.

    A right secret is never turned away, since a whole hall may share the guesser's address.
    """
    _spend({f"secret {_address(request)}": WRONG_SECRETS})


@contextmanager
def trying_password(request: HttpRequest, name: str, official: Official | None) -> Iterator[None]:
    """Raises `Throttled`, or else counts a try, which is given back unless the block raises.

    A browser that has signed in before has an allowance of its own, so that nobody can lock an
    organiser out by guessing. The try is counted first, so that racing requests gain nothing.
    """
    trust = official and request.get_signed_cookie(_cookie(official), None, _salt(official), _TRUST)
    if trust:
        limits = {f"browser {trust}": PASSWORDS_FROM_ONE_PLACE}
    else:
        limits = {
            f"place {_address(request)} {folded(name)}": PASSWORDS_FROM_ONE_PLACE,
            f"name {folded(name)}": PASSWORDS_FROM_EVERYWHERE,
        }
    spent = _spend(limits)
    yield
    Attempt.objects.filter(pk__in=spent).delete()


def trust_browser(response: HttpResponse, official: Official) -> HttpResponse:
    """For the answer to a request that has just signed in."""
    response.set_signed_cookie(
        _cookie(official),
        get_random_string(20),
        salt=_salt(official),
        max_age=_TRUST,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def _salt(official: Official) -> str:
    """Whatever signs an account out everywhere ends the trust in its browsers too."""
    return official.password + official.browser_salt


def _cookie(official: Official) -> str:
    return f"{settings.SESSION_COOKIE_NAME}-trust-{official.pk}"


def _spend(limits: Mapping[str, int], refusal: type[Throttled] = Throttled) -> list[int]:
    """A try that is turned away is not counted, so a wait is never longer than `WINDOW`."""
    now = timezone.now()
    keyed = {salted_hmac(__name__, key).hexdigest(): limit for key, limit in limits.items()}
    recent = Attempt.objects.filter(at__gt=now - WINDOW).order_by("-at")

    def check(spent: list[int]) -> None:
        for key, limit in keyed.items():
            if oldest := recent.filter(key=key).exclude(pk__in=spent)[limit - 1 : limit].first():
                if spent:
                    Attempt.objects.filter(pk__in=spent).delete()
                raise refusal(oldest.at + WINDOW - now)

    check([])  # Only reads, so a flood does not hold up the tables that are recording.
    Attempt.objects.filter(at__lte=now - WINDOW).delete()
    spent = [Attempt.objects.create(key=key, at=now).pk for key in keyed]
    check(spent)
    return spent


def _address(request: HttpRequest) -> str:
    """Behind a trusted proxy, the web server has put the client's own address here."""
    return str(request.META.get("REMOTE_ADDR", ""))
