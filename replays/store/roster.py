"""The names of a log's players, and the labels that its events use for them."""

from collections.abc import Callable
from typing import ClassVar

from engine.events import Player
from engine.messages.wording import Wording
from engine.notation.names import Roster
from engine.spelling import folded, tone_folded
from replays import language
from replays.records import StoredLog
from replays.store.merged import merged_labels


class LogRoster(Roster):
    club_has_both: ClassVar[Callable[[str, str], bool]] = lambda _name, _twin: False
    """Set by the app that keeps the players: whether Hòa and Hoà are two of them."""

    def __init__(self, log: StoredLog | None = None) -> None:
        rows = log.players() if log else []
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

    def add(self, name: str) -> None:
        """Keeps them apart from anybody whose name differs only in where its tone mark stands."""
        if folded(name) not in self._players:
            self._by_tones.pop(tone_folded(name), None)
            self.enrol(name)

    def save(self, log: StoredLog) -> None:
        for label, name in self.names.items():
            if label not in self.ids:
                self.ids[label] = log.add_player(label, name)

    def _newcomer(self, name: str) -> Player:
        return f"P{len(self.names) + len(self._merged) + 1}"

    def _are_two(self, name: str, twin: str) -> bool:
        return super()._are_two(name, twin) or LogRoster.club_has_both(name, twin)
