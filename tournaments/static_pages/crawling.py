"""Opens the site's own pages as a spectator, and follows their links."""

from collections import deque
from collections.abc import Callable, Iterator

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, QueryDict
from django.urls import reverse

from replays.models import Game
from tournaments.accounts.visibility import Guest
from tournaments.static_pages.addresses import Address, link_to
from tournaments.static_pages.markup import parse

_LEFT_OUT = {
    # For the hall, on the day.
    *("screen", "seating-list"),
    # They ask the server.
    *("share-session", "share-tournament", "share-season", "fingerprint"),
    # It names officials.
    "history",
    # The session's audit has every game's.
    "game-audit",
}


class _Request(HttpRequest):
    """It has no cookie, and so holds no link and no account."""

    def __init__(self, address: Address, guest: Guest) -> None:
        super().__init__()
        self.method, self.path, self.path_info = "GET", address.path, address.path
        self.GET = QueryDict(address.query)
        self.META = {"HTTP_HOST": "localhost", "QUERY_STRING": address.query}
        self.user, self.session = guest, {}  # type: ignore[assignment]


def crawl(
    start: Address, guest: Guest, progress: Callable[[float], None]
) -> Iterator[tuple[Address, str]]:
    """Each page once, with its HTML."""
    waiting = deque([start, *_replays(guest)])
    seen, done = set(waiting), 0.0
    while waiting:
        address = waiting.popleft()
        progress(done := max(done, 1 - (len(waiting) + 1) / len(seen)))
        if (html := _open(address, guest)) is None:
            continue
        yield address, html
        for anchor in parse(html).find("a"):
            link = link_to(anchor.attributes.get("href", ""), address)
            if link and link.address not in seen and _belongs(link.address, guest):
                seen.add(link.address)
                waiting.append(link.address)


def _replays(guest: Guest) -> list[Address]:
    """The viewer's script goes from game to game with no link."""
    games = Game.objects.filter(log__session__in=guest.sessions).order_by("log", "number")
    numbers = games.values_list("log__session", "number")
    return [Address(reverse("viewer", args=each)) for each in numbers]


def _belongs(address: Address, guest: Guest) -> bool:
    route = address.route
    is_download = not address.path.endswith("/") or "export" in QueryDict(address.query)
    if route is None or is_download or route.url_name in _LEFT_OUT:
        return False
    kind, _slash, rest = address.path[1:].partition("/")
    number = rest.partition("/")[0]
    chosen = {
        "seasons": guest.seasons,
        "tournaments": guest.tournaments,
        "sessions": guest.sessions,
    }
    is_chosen = number.isdecimal() and int(number) in chosen.get(kind, ())
    return is_chosen or route.url_name == "rule-sheet"


def _open(address: Address, guest: Guest) -> str | None:
    """None unless a spectator gets a page there."""
    request = _Request(address, guest)
    route = request.resolver_match = address.route
    # No middleware runs, so this does the work of `SignInRequired`.
    if route is None or getattr(route.func, "login_required", True):
        return None
    try:
        response = route.func(request, *route.args, **route.kwargs)
    except (Http404, PermissionDenied):
        return None
    is_page = response.status_code == 200 and response["Content-Type"].startswith("text/html")
    return str(response.text) if is_page else None
