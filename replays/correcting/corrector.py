"""Whoever corrects a game, as the Correct page needs them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from replays.language import gettext as _
from replays.recording.corrections import correct_game, preview_correction
from replays.recording.edits import Edit
from replays.recording.effects import GameChange
from replays.records import StoredGame, StoredLog
from replays.screens.home import Home
from replays.screens.rules_fields import Named
from replays.store.chain import Sent


class Place(NamedTuple):
    address: str
    name: str


class Preview(NamedTuple):
    games: list[GameChange]
    warnings: Sequence[str] = ()


class WhoIsMeant(Exception):
    """A typed name may be somebody else's. `html` asks, with buttons that send the form again."""

    def __init__(self, html: Markup) -> None:
        super().__init__()
        self.html = html


@dataclass(kw_only=True)
class Corrector:
    """As it stands, the owner of a phone, who may do anything. The site adds its club's checks."""

    log: StoredLog
    number: int
    """Of the game."""
    author: str
    currency: str
    home: Home
    came_from: str
    recorder: str
    """The address of their own."""
    house_rules: Iterable[Named]
    """Read only by the panel that offers them."""
    rules_page: str = ""
    """The address of a page that explains the rules, if there is one."""
    hidden_fields: str = ""
    """HTML that the form must carry."""
    hide_cards: bool = False
    may_set_rules: bool = True

    @property
    def address(self) -> str:
        """Of the page itself, as it opens."""
        known = self.came_from in ("recorder", "audit")
        return self.home.correct(self.number) + (f"?from={self.came_from}" if known else "")

    @property
    def back(self) -> Place:
        if self.came_from == "recorder":
            return Place(self.recorder, self.home.title)
        if self.came_from == "audit":
            return Place(self.home.audit(self.number), _("Audit"))
        return Place(f"{self.home.address}#game-{self.number}", self.home.title)

    def check_may_open(self, game: StoredGame | None) -> None:
        """Raises `Declined` to spare a wasted effort, or to keep cards hidden. `save` decides."""

    def names_meant(self, typed: Sequence[str]) -> list[str]:
        """For names that are new to the table. May raise `WhoIsMeant`."""
        return list(typed)

    def preview(self, edit: Edit) -> Preview:
        games = preview_correction(
            log=self.log,
            number=self.number,
            edit=edit,
            author=self.author,
            own_rules=self.may_set_rules,
        )
        return Preview(games)

    def save(self, edit: Edit, reason: str, sent: Sent) -> None:
        log, author = self.log, self.author
        correct_game(
            log=log, number=self.number, edit=edit, author=author, reason=reason, sent=sent
        )
