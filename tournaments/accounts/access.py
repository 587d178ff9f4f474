"""Who may do what. A session's pages go through `at_table`, a tournament's `in_tournament`."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import wraps
from typing import Any, TypeAlias

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseForbidden,
    HttpResponseRedirect,
)
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from replays.prepared import Argument, first, prepared
from tournaments.accounts.throttling import Throttled, count_wrong_secret
from tournaments.accounts.visibility import (
    link_held,
    may_read_ratings,
    visible_seasons,
    visible_sessions,
    visible_tournaments,
)
from tournaments.models import (
    Official,
    Session,
    TableLink,
    Tournament,
)

View: TypeAlias = Callable[..., HttpResponseBase]


class Access(IntEnum):
    NONE = 0
    WATCH = 1
    RECORD = 2
    REFEREE = 3
    ORGANISE = 4


class _SetAside(Exception):
    """Raised only for somebody who holds the table's link."""


@dataclass(frozen=True)
class Visitor:
    access: Access
    author: str

    @property
    def hide_cards(self) -> bool:
        return self.access < Access.REFEREE

    @property
    def may_record(self) -> bool:
        return self.access >= Access.RECORD

    @property
    def may_referee(self) -> bool:
        return self.access >= Access.REFEREE

    @property
    def may_organise(self) -> bool:
        return self.access >= Access.ORGANISE


@dataclass(frozen=True)
class Visit(Visitor):
    session: Session
    link: TableLink | None = None

    @property
    def may_mend(self) -> bool:
        """Whether they may correct an earlier game. Closing a session takes that from its phone."""
        session = self.session
        by_phone = self.may_record and session.phone_may_mend and not session.log.closed
        return (self.may_referee or by_phone) and not session.set_aside

    @property
    def may_seat(self) -> bool:
        """Whether they may change the seats, and add a latecomer."""
        return self.may_mend and (self.may_organise or self.session.phone_may_mend)


@dataclass(frozen=True)
class TournamentVisit(Visitor):
    tournament: Tournament


def at_table(needed: Access) -> Callable[[View], View]:
    """Calls the view with a `Visit` in place of the session's number or its link's secret."""

    def decorator(view: View) -> View:
        @login_not_required
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            secret, pk = kwargs.pop("secret", None), kwargs.pop("session_id", None)
            try:
                visit = _by_link(secret) if secret else _by_number(request, pk)
            except _SetAside:
                return _say_set_aside(request)
            if secret and visit is None:
                return wrong_link(request, link_is_dead())
            if visit and visit.access >= needed:
                return view(request, visit, **kwargs)
            return _turn_away(request, visit)

        return guarded

    return decorator


def in_tournament(needed: Access) -> Callable[[View], View]:
    """Calls the view with a `TournamentVisit`, in the tournament's own time zone."""

    def decorator(view: View) -> View:
        @login_not_required
        @wraps(view)
        def guarded(request: HttpRequest, tournament_id: int, **kwargs: Any) -> HttpResponseBase:
            tournament = visible_tournaments(request).filter(pk=tournament_id).first()
            visitor = _official(request) or Visitor(Access.WATCH, "")
            if tournament is None or visitor.access < needed:
                return _turn_away(request, visitor if tournament else None)
            with timezone.override(tournament.time_zone):
                return view(
                    request, TournamentVisit(visitor.access, visitor.author, tournament), **kwargs
                )

        return guarded

    return decorator


def in_season(view: View) -> View:
    """Calls the view with the season in place of its number, for whoever may read it."""

    @login_not_required
    @wraps(view)
    def guarded(request: HttpRequest, pk: int, **kwargs: Any) -> HttpResponseBase:
        if season := visible_seasons(request).filter(pk=pk).first():
            return view(request, season, **kwargs)
        return _turn_away(request, None)

    return guarded


def reading_ratings(view: View) -> View:
    @login_not_required
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        return view(request, **kwargs) if may_read_ratings(request) else _turn_away(request, None)

    return guarded


def opened_by_link(rows: QuerySet[Any], field: str = "secret") -> Callable[[View], View]:
    """Calls the view with the row whose secret is in the address, and needs no account."""

    opened = prepared(lambda secret: rows.filter(**{field: secret}))

    def decorator(view: View) -> View:
        @login_not_required
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, secret: str, **kwargs: Any) -> HttpResponseBase:
            if found := first(opened(secret)):
                return view(request, found, **kwargs)
            return wrong_link(request, link_is_dead())

        return guarded

    return decorator


def organiser_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not signed_in(request).is_organiser:
            raise PermissionDenied
        return view(request, **kwargs)

    return guarded


def signed_in(request: HttpRequest) -> Official:
    if not isinstance(request.user, Official):
        raise PermissionDenied
    return request.user


def to_sign_in(request: HttpRequest) -> HttpResponseRedirect:
    """A button's address is no page to come back to."""
    return redirect_to_login("/" if request.method == "POST" else request.get_full_path())


def _turn_away(request: HttpRequest, visitor: Visitor | None) -> HttpResponseBase:
    if not request.user.is_authenticated:
        if "HX-Request" in request.headers:
            # A live page says so by itself, and has no use for a sign-in form.
            return HttpResponseForbidden()
        return to_sign_in(request)
    raise PermissionDenied if visitor else Http404


def _say_set_aside(request: HttpRequest) -> HttpResponse:
    """The header is for the recorder, which would otherwise blame its code."""
    message = _("This session has been set aside. An organiser can bring it back.")
    response = render(request, "403.html", {"exception": message}, status=403)
    response["Tienlen-Denied"] = "set_aside"
    return response


def _official(request: HttpRequest) -> Visitor | None:
    if isinstance(user := request.user, Official):
        return Visitor(Access.ORGANISE if user.is_organiser else Access.REFEREE, str(user))
    return None


def link_is_dead() -> str:
    return _("This link no longer works. Ask the organiser for a new one.")


@prepared
def _link_with(secret: Argument) -> QuerySet[TableLink]:
    return TableLink.objects.select_related("session__log").filter(secret=secret)


@prepared
def session_numbered(pk: Argument) -> QuerySet[Session]:
    return Session.objects.select_related("log").filter(pk=pk).order_by()


def _by_link(secret: str) -> Visit | None:
    link = first(_link_with(secret))
    if link is None:
        return None
    if link.revoked_at:
        # No guess, and the phone goes on asking, so it is not counted as one.
        raise PermissionDenied(link_is_dead())
    if link.session.set_aside:
        raise _SetAside
    return Visit(Access.RECORD, str(link), link.session, link)


def _by_number(request: HttpRequest, pk: int) -> Visit | None:
    session = first(session_numbered(pk))
    if session is None:
        return None
    if official := _official(request):
        return Visit(official.access, official.author, session)
    if link := link_held(request, session):
        if session.set_aside:
            raise _SetAside
        return Visit(Access.RECORD, str(link), session, link)
    if session.set_aside:
        return None
    if session.shared or visible_sessions(request).filter(pk=pk).exists():
        return Visit(Access.WATCH, "", session)
    return None


def wrong_link(request: HttpRequest, message: str) -> HttpResponse:
    """The answer to a secret link that opens nothing: 403, or 429 after too many of them."""
    try:
        count_wrong_secret(request)
    except Throttled as throttled:
        context = {"message": message, "throttled": throttled}
        response = render(request, "tournaments/accounts/throttled.html", context, status=429)
        response["Retry-After"] = throttled.seconds
        return response
    raise PermissionDenied(message)
