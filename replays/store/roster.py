"""The names of a log's players, and the labels that its events use for them."""

from collections.abc import Callable
from typing import ClassVar

from django.db.models import QuerySet

from engine.events import Player
from engine.messages.wording import Wording
from engine.notation.names import Roster
from replays import language
from replays.models import Log, Participant
from replays.prepared import Argument, prepared
from replays.store.merged import merged_labels


class LogRoster(Roster):
    club_has_both: ClassVar[Callable[[str, str], bool]]
    """Set by the app that keeps the players: whether Hòa and Hoà are two of them."""

    def __init__(self, log: Log | None = None) -> None:
        rows = _participants(log.pk) if log else []
        super().__init__({label: name for label, name, _ in rows})
        self.ids: dict[Player, int] = {label: pk for label, _, pk in rows}
        self._merged = merged_labels(log.merged) if log else {}

    def name(self, player: Player) -> str:
        """An old event may name somebody who has since been merged or deleted."""
        if player in self.names:
            return self.names[player]
        kept = self._merged[player]
        return self.names[kept] if kept else "?"

    @property
    def wording(self) -> Wording:
        """Speaks the language of the request, and calls players by name."""
        return Wording(self.name, language)

    def save(self, log: Log) -> None:
        for label, name in self.names.items():
            if label not in self.ids:
                self.ids[label] = Participant.objects.create(log=log, label=label, name=name).pk

    def _newcomer(self, name: str) -> Player:
        return f"P{len(self.names) + len(self._merged) + 1}"

    def _are_two(self, name: str, twin: str) -> bool:
        return super()._are_two(name, twin) or LogRoster.club_has_both(name, twin)


@prepared
def _participants(log: Argument) -> QuerySet[Participant, tuple[str, str, int]]:
    return Participant.objects.filter(log=log).order_by("pk").values_list("label", "name", "pk")
