"""What the Correct page carries from tap to tap: the whole game, as it should be."""

import re
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

from engine.notation.limits import MAX_LINE, MAX_NAME
from engine.notation.stakes import write_stake
from engine.play.setup import Setup
from replays.correcting.questions import Posted, Text, is_ticked, last
from replays.errors import Declined, in_words
from replays.language import gettext as _
from replays.store.line_length import write_to_fit
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet

MAX_TEXT = 200_000
MAX_REASON = 300

Fields: TypeAlias = dict[str, Any]
"""New values for some of the form's fields."""


class Recorded:
    """A game as it stands in the log, with names put in."""

    def __init__(self, sheet: Sheet, roster: LogRoster) -> None:
        self.sheet, self.roster = sheet, roster
        setup = sheet.table.game.setup if sheet.table.game else sheet.table.setup
        self.seated = tuple(map(roster.name, setup.seats))
        self.lines = [write_to_fit(line, roster.name) for line in sheet.portable_lines]
        self.settings = settings_of(setup)


@dataclass(frozen=True, kw_only=True)
class Form:
    seq: int
    """The last event that its page showed."""
    caught_up: bool = False
    """Whether its sender has been shown that play is going on."""
    text: str
    rules: str
    stake: str
    first: str = ""
    second: str = ""
    """Two players who were mixed up."""
    seats_only: bool = False
    onward: bool = False

    @classmethod
    def of(cls, recorded: Recorded, seq: int) -> Self:
        rules, stake = recorded.settings["rules"], recorded.settings["stake"]
        return cls(seq=seq, text="\n".join(recorded.lines), rules=rules, stake=stake)

    @classmethod
    def read(cls, posted: Posted) -> Self:
        seq = last(posted.get("seq")).strip()
        texts = {name: last(posted.get(name)).strip() for name in ("text", "rules", "stake")}
        longest = {"text": MAX_TEXT, "rules": MAX_LINE, "stake": MAX_LINE}
        if not re.fullmatch("[0-9]{1,18}", seq) or any(
            not 0 < len(text) <= longest[name] for name, text in texts.items()
        ):
            message = _("This correction did not arrive whole, or is too long. Start it again.")
            raise Declined("invalid", message)
        player = Text(_("Name"), longest=MAX_NAME, required=False)
        with in_words():
            first, second = (player.read(posted.get(n, ())) or "" for n in ("first", "second"))
        return cls(
            seq=int(seq),
            caught_up=is_ticked(posted.get("caught_up")),
            text=texts["text"],
            rules=texts["rules"],
            stake=texts["stake"],
            first=first,
            second=second,
            seats_only=is_ticked(posted.get("seats_only")),
            onward=is_ticked(posted.get("onward")),
        )

    @property
    def values(self) -> Fields:
        return vars(self)


def settings_of(setup: Setup) -> dict[str, str]:
    """As their tags hold them."""
    return {"rules": str(setup.rules), "stake": write_stake(setup.stake)}
