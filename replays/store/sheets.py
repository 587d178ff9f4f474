"""One game of a log, replayed from the rules, seats and result that the game before left."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from functools import cached_property, lru_cache

import engine.play.game
from engine.events import (
    Chops,
    Deals,
    Line,
    NewGame,
    Pass,
    Play,
    Player,
    Players,
    Seats,
    Stuck,
    Tag,
)
from engine.messages.refusals import Fault, Refusal
from engine.notation.lines import read_line
from engine.notation.writer import write_line
from engine.play.secrecy import face_down
from engine.play.setup import Setup
from engine.rules.rule_set import Rules
from engine.scoring.outcome import Outcome
from engine.scoring.table import Table
from replays.records import StoredGame
from replays.store.decimals import check_decimals
from replays.store.snapshots import MOST_CARRIED, Carry, load_carry

read_stored = lru_cache(maxsize=20_000)(read_line)
"""Stored lines name labels, so the same few recur in every log."""
_write_stored = lru_cache(maxsize=20_000)(write_line)

_NOT_COUNTED_THEN = "noted before the cards of the pack were counted"


def stored_lines(text: str) -> list[Line]:
    return [read_stored(line) for line in text.split("\n") if line]


def portable_lines(game: StoredGame) -> list[Line]:
    """The game's lines, such that they would be accepted again in a file or a correction."""
    lines = stored_lines(game.text)
    if not any(isinstance(line.event, Chops | Stuck) for line in lines):
        return lines
    return Sheet.before(game).fill(lines).portable_lines


def is_play(line: Line) -> bool:
    """Whether it tells of something that happened, beyond setting the table and dealing."""
    return not isinstance(line.event, Tag | NewGame | Seats | Deals | None)


class Sheet:
    def __init__(self, number: int = 1, first_line: int = 1, start: Carry | None = None) -> None:
        self.number = number
        self.first_line = first_line
        self.start = start or Carry(Setup(), {})
        self.table = Table(self.start.setup)
        self.lines: list[Line] = []
        self._excused: dict[int, Line] = {}
        """By index, the stored lines that need a ruling today, with that ruling."""
        self._written: list[str] = []
        self.next_seats: Players | None = None
        """Where a rotation will seat the next game, if no line says so yet."""

    @classmethod
    def before(cls, game: StoredGame) -> "Sheet":
        """An empty sheet in the game's place."""
        return cls(game.number, game.first_line, load_carry(game.start))

    @classmethod
    def of(cls, game: StoredGame, *, hide_cards: bool = False) -> "Sheet":
        lines = stored_lines(game.text)
        sheet = cls.before(game)
        if game.over or not hide_cards:
            return sheet.fill(lines)
        sheet.table = Table(replace(sheet.start.setup, face_down=True))
        return sheet.fill_face_down(lines)

    @property
    def next_line(self) -> int:
        return self.first_line + len(self.lines)

    @property
    def text(self) -> str:
        self._written += map(_write_stored, self.lines[len(self._written) :])
        return "\n".join(self._written)

    @property
    def portable_lines(self) -> list[Line]:
        """Its lines as the engine accepts them today."""
        return [self._excused.get(index, line) for index, line in enumerate(self.lines)]

    @property
    def over(self) -> bool:
        return self.table.game is not None and self.table.game.over

    @property
    def void(self) -> bool:
        return self.table.game is not None and self.table.game.voided is not None

    @property
    def under_way(self) -> bool:
        """Whether more than the dealer has been recorded of a game that is not over."""
        return not self.over and any(is_play(line) for line in self.lines)

    @property
    def game_to_record(self) -> engine.play.game.Game:
        """The game in progress, or else the next one as it would start."""
        game, setup = self.table.game, self.table.setup
        if game and not game.over:
            return game
        return engine.play.game.Game(replace(setup, seats=self.next_seats or setup.seats))

    @property
    def game_rules(self) -> Rules:
        """Those of its own game, which the next may not share."""
        return (self.table.game or self.table.setup).rules

    @property
    def passes_implied(self) -> bool:
        return self.table.setup.passes_implied

    @cached_property
    def outcome(self) -> Outcome | None:
        return Outcome.of(self.table.game) if self.table.game else None

    @property
    def payouts(self) -> dict[Player, Decimal]:
        """Empty until the game is over."""
        return (self.over and self.outcome and self.outcome.payouts) or {}

    def end(self) -> Carry:
        if self.start.totals is None:
            return Carry(self.table.setup, None)
        sums, payouts = dict(self.start.totals), self.payouts
        for player in self.table.game.seats if self.table.game else ():
            sums[player] = sums.get(player, Decimal(0)) + payouts.get(player, 0)
        return Carry(self.table.setup, sums if len(sums) <= MOST_CARRIED else None)

    def fill(self, lines: Iterable[Line]) -> "Sheet":
        """Adds lines that were accepted once, perhaps by a release that did not count the pack."""
        for line in lines:
            try:
                self.add(line)
            except Refusal as refusal:
                if refusal.fault is not Fault.PACK_TOO_SMALL:
                    raise
                self._excuse(line)
        return self

    def fill_face_down(self, lines: Iterable[Line]) -> "Sheet":
        return self.fill(face_down(line, self.game_rules.extras) for line in lines)

    def pass_to_the_lead(self) -> None:
        """Everybody who is yet to answer passes."""
        for player in self.game_to_record.trick.yet_to_answer():
            self.add(Line(Pass(player)))

    def _excuse(self, line: Line) -> None:
        event, comment = line
        assert isinstance(event, Chops | Stuck)
        self._excused[len(self.lines)] = Line(replace(event, ruling=_NOT_COUNTED_THEN), comment)
        # A ruling with no reason is no finding, so the game's audit stays as it was stored.
        self.table.apply(replace(event, ruling=""), self.next_line)
        self.lines.append(line)

    def add(self, line: Line, *, imply_passes: bool = False) -> list[Line]:
        """Returns the lines written: any implied passes, then this one."""
        event, game = line.event, self.table.game
        if self.is_ended_by(line):
            raise Refusal(Fault.GAME_UNFINISHED).at(self.next_line)
        check_decimals(event, self.table)
        passes = []
        if game and isinstance(event, Play | Pass) and (imply_passes or self.passes_implied):
            passes = game.passes_before(event)
        vars(self).pop("outcome", None)
        written = [*map(Line, passes), line]
        for each in written:
            if each.event:
                self.table.apply(each.event, self.next_line)
            self.lines.append(each)
        return written

    def is_ended_by(self, line: Line) -> bool:
        return isinstance(line.event, NewGame) and self.table.game is not None

    def following(self) -> "Sheet":
        """The next game's sheet, after the blank line that an export puts between games."""
        if not self.over:
            raise Refusal(Fault.GAME_UNFINISHED).at(self.next_line)
        return Sheet(self.number + 1, self.next_line + 1, self.end())
