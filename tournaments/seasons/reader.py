"""How much of a season's events its reader is told."""

from functools import cached_property

from django.http import HttpRequest

from tournaments.accounts.visibility import visible_sessions, visible_tournaments
from tournaments.seasons.events import Event, Kind


class Reader:
    """A private event shows its name, its date and the points that it gave, and no more."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request

    def may_open(self, event: Event) -> bool:
        return self._request.user.is_authenticated or event.pk in self._open[event.kind]

    def may_know_of(self, event: Event) -> bool:
        """A private event that gave no points explains nothing, so it is not even named."""
        return not event.why_not or self.may_open(event)

    @cached_property
    def _open(self) -> dict[Kind, set[int]]:
        nights = visible_sessions(self._request).filter(table=None)
        return {
            "tournament": set(visible_tournaments(self._request).values_list("pk", flat=True)),
            "session": set(nights.values_list("pk", flat=True)),
        }
