"""What a browser may see: what is shared, and what the links that it has opened lead to."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.http import (
    HttpRequest,
)
from django.utils.crypto import constant_time_compare

from tournaments.accounts.club import the_club
from tournaments.models import (
    Attendance,
    Entry,
    Player,
    Season,
    Session,
    SignUp,
    TableLink,
    Tournament,
    counted,
)

_LINKS = "table_links"
_FOLLOWED = "followed_links"
_PLAYER = "player_link"
_SIGN_UPS = "sign_ups"
_MOST_LINKS, _MOST_SIGN_UPS = 50, 10


@dataclass(frozen=True, eq=False)
class Guest(AnonymousUser):
    """The spectator for whom static pages are made. They may open these, and no others."""

    seasons: frozenset[int]
    tournaments: frozenset[int]
    sessions: frozenset[int]


def visible_sessions(request: HttpRequest) -> QuerySet[Session]:
    if isinstance(request.user, Guest):
        return Session.objects.filter(counted(), pk__in=request.user.sessions)
    if request.user.is_authenticated:
        return Session.objects.filter(counted())
    attended = Attendance.objects.filter(player__in=_player(request)).values("session")
    links = [*request.session.get(_LINKS, []), *request.session.get(_FOLLOWED, [])]
    scanned = _live_links().filter(pk__in=links).values("session")
    known = Q(shared=True) | Q(pk__in=scanned) | Q(pk__in=attended)
    return Session.objects.filter(counted(), known)


def recorded_sessions(request: HttpRequest) -> QuerySet[Session]:
    """Those whose code this browser holds."""
    return Session.objects.filter(counted(), pk__in=_scanned(request).values("session"))


def visible_tournaments(request: HttpRequest) -> QuerySet[Tournament]:
    if isinstance(request.user, Guest):
        return Tournament.objects.filter(pk__in=request.user.tournaments)
    if request.user.is_authenticated:
        return Tournament.objects.all()
    entered = Entry.objects.filter(player__in=_player(request)).values("tournament")
    scanned = _scanned(request).values("session__table__round__tournament")
    return Tournament.objects.filter(Q(shared=True) | Q(pk__in=scanned) | Q(pk__in=entered))


def belongs(request: HttpRequest) -> bool:
    """Whether they are an official, or a member who has opened their private link."""
    return request.user.is_authenticated or _player(request).exists()


def visible_seasons(request: HttpRequest) -> QuerySet[Season]:
    if isinstance(request.user, Guest):
        return Season.objects.filter(pk__in=request.user.seasons)
    return Season.objects.all() if belongs(request) else Season.objects.filter(shared=True)


def may_read_ratings(request: HttpRequest) -> bool:
    return belongs(request) or the_club().ratings_shared


def member(request: HttpRequest) -> Player | None:
    """The player whose private link this browser opened last, until the link is renewed."""
    return _player(request).first()


def remember_link(request: HttpRequest, link: TableLink) -> None:
    """Lets this browser follow the table's other pages for as long as the link is live."""
    _remember(request, _LINKS, link.pk, _MOST_LINKS)


def follow_link(request: HttpRequest, secret: str) -> Session | None:
    """Lets this browser watch the table, and no more, for as long as its link is live."""
    number = secret.partition("-")[0]
    is_number = number.isdecimal() and len(number) < 10
    link = _live_links().filter(pk=number).first() if is_number else None
    if link is None or not constant_time_compare(secret, link.followers_secret):
        return None
    _remember(request, _FOLLOWED, link.pk, _MOST_LINKS)
    return link.session


def remember_player(request: HttpRequest, player: Player) -> None:
    """Opens the seasons, the ratings and what the player took part in, while their link lives."""
    if request.session.get(_PLAYER) != player.secret:
        request.session[_PLAYER] = player.secret


def remember_sign_up(request: HttpRequest, sign_up: SignUp) -> None:
    """Lets this browser find its private link again. An official's signs other people up."""
    if not request.user.is_authenticated:
        _remember(request, _SIGN_UPS, sign_up.secret, _MOST_SIGN_UPS)


def remembered_sign_ups(request: HttpRequest) -> QuerySet[SignUp]:
    return SignUp.objects.filter(secret__in=request.session.get(_SIGN_UPS, []))


def _remember(request: HttpRequest, key: str, value: int | str, most: int) -> None:
    if value not in (known := request.session.get(key, [])):
        request.session[key] = [*known, value][-most:]


def _player(request: HttpRequest) -> QuerySet[Player]:
    secret = request.session.get(_PLAYER)
    return Player.objects.filter(secret=secret) if secret else Player.objects.none()


def _live_links() -> QuerySet[TableLink]:
    return TableLink.objects.filter(revoked_at=None)


def _scanned(request: HttpRequest) -> QuerySet[TableLink]:
    return _live_links().filter(pk__in=request.session.get(_LINKS, []))


def link_held(request: HttpRequest, session: Session) -> TableLink | None:
    """The table's live link, if this browser has scanned it."""
    return _scanned(request).filter(session=session).first() if _LINKS in request.session else None
