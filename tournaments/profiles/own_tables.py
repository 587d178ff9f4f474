"""The list of tables on a player's own page, but for those in play, which it shows above."""

import zlib

from django.db.models import QuerySet
from django.utils.translation import get_language

from replays.prepared import Argument, prepared
from tournaments.models import Player, Session
from tournaments.profiles.own_day import OwnDay
from tournaments.sessions import lists


class OwnTables:
    def __init__(self, player: Player, days: list[OwnDay]) -> None:
        in_play = {day.table.session.pk for day in days if day.table}
        self._revisions = {pk: each for pk, each in _attended(player.pk) if pk not in in_play}

    @property
    def tag(self) -> str:
        """Changes with the list, so that a page which has it is spared it with each result."""
        return f"{zlib.crc32(repr((self._revisions, get_language())).encode()):x}"

    def listed(self) -> QuerySet[Session]:
        return lists.listed(Session.objects.filter(pk__in=self._revisions))


@prepared
def _attended(player: Argument) -> QuerySet[Session, tuple[int, int]]:
    sessions = Session.objects.filter(attendances__player=player)
    return sessions.order_by("pk").values_list("pk", "revision")
