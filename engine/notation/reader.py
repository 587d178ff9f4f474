"""Reads a whole file, checking each line against the table as it goes."""

from collections.abc import Callable, Iterator
from typing import Any, Final

from engine.events import Action, Line, Pass, Play, Players, Seats, Tag
from engine.messages.refusals import Fault, Refusal
from engine.messages.remarks import Phrase, Remark, remark
from engine.messages.remarks import gettext_noop as _
from engine.notation.decoding import decode, rows
from engine.notation.limits import MAX_LINE
from engine.notation.lines import read_line
from engine.notation.names import Roster
from engine.notation.tables import tables_in
from engine.notation.text import clean, excerpt
from engine.notation.titles import find_titles
from engine.notation.writer import write_line
from engine.play.game import Game
from engine.scoring.table import Table
from engine.spelling import bare, nearest

_MAX_REMEMBERED: Final = 50_000
_SURELY_FITS: Final = MAX_LINE // 8
"""A line this short stays within the limit when it is rewritten in tidy form."""


class Notice(Phrase):
    ENCODING = "encoding", _("The file is not UTF-8, so it was read as {encoding}.")
    TITLE = "title", _("“{text}” was taken for a title, and is kept as a comment.")
    NEAR_TAG = "tag", _("The tag “{text}” is kept, but does not affect the games.")
    NAMESAKE = "name", _("{player} is counted apart from {other}, as the accents differ.")


class Reader:
    """Feeds text to a table. After a refusal, `table` holds everything before that line."""

    def __init__(
        self,
        roster: Roster | None = None,
        table: Table | None = None,
        read: Callable[[str], Line] = read_line,
    ) -> None:
        self._read_line = read
        self.roster = roster or Roster()
        self.table = table or Table()
        self.warnings: list[Remark] = []
        self.line = 0
        """The number of the last line read."""
        self._seats = self.table.seats
        self._remembered: dict[str, Line] = {}
        self._shortcuts: dict[str, tuple[Callable[[Game, Any, int], None], Action, Line]] = {}
        self._bare_names: dict[str, str] = {}

    def read(self, source: bytes | str) -> Iterator[Line]:
        """Yields each accepted line, with implied passes written out."""
        text, assumed = decode(source)
        if assumed:
            self.warnings.append(remark(Notice.ENCODING, 1, encoding=assumed))
        self.roster.expect(tables_in(text))
        body = rows(text)
        head, titles = find_titles(row for row in body if row[1].strip())
        for number, row in head:
            if number in titles:
                self.warnings.append(remark(Notice.TITLE, number, text=excerpt(clean(row))))
            yield from self.accept(f"#{row}" if number in titles else row, number)
        game, shortcuts = None, self._shortcuts
        for number, row in body:
            # Most lines are an action that was read before, and those go straight to the game.
            if game and (shortcut := shortcuts.get(row)):
                apply, action, line = shortcut
                try:
                    apply(game, action, number)
                except Refusal as refusal:
                    raise refusal.at(number) from None
                self.line = number
                yield line
            elif row.strip():
                yield from self.accept(row, number)
                game = self.table.under_way
        if self.table.game is None and not self.table.seats:
            raise Refusal(Fault.NO_GAME).at(max(self.line, 1))

    def accept(self, text: str, number: int) -> list[Line]:
        """Applies a line and returns it, after any implied passes. A refusal changes nothing."""
        enrolled = len(self.roster.names)
        try:
            line = self._remembered.get(text) or self._identify(text)
            happened = self.table.apply(line.event, number) if line.event else []
        except Refusal as refusal:
            self.roster.forget_since(enrolled)
            self._forget_lines()
            raise refusal.at(number) from None
        self.line = number
        if self._seats is not self.table.seats:
            # What a written name means depends on who is seated, but not on their order.
            if set(self._seats) != set(self.table.seats):
                self._forget_lines()
            self._seats = self.table.seats
        if isinstance(line.event, Tag):
            self._warn_of_misspelt(line.event)
        elif isinstance(line.event, Seats):
            self._warn_of_namesakes(line.event.players)
        if len(happened) > 1:
            return [*map(Line, happened[:-1]), line]
        return [line] if line.event or line.comment is not None else []

    def _identify(self, text: str) -> Line:
        event, comment = self._read_line(text)
        line = Line(event and self.roster.identify(event, self._seats), comment)
        if len(text) > _SURELY_FITS and len(write_line(line, self.roster.name)) > MAX_LINE:
            raise Refusal(Fault.TIDY_LINE_TOO_LONG, limit=MAX_LINE)
        if len(self._remembered) >= _MAX_REMEMBERED:
            self._forget_lines()
        self._remembered[text] = line
        if isinstance(line.event, Action):
            apply = Game.move if isinstance(line.event, (Play, Pass)) else Game.apply
            self._shortcuts[text] = apply, line.event, line
        return line

    def _forget_lines(self) -> None:
        self._remembered.clear()
        self._shortcuts.clear()

    def _warn_of_misspelt(self, tag: Tag) -> None:
        known = ("Rules", "Stake", "Passes")
        if tag.name not in (*known, "Event", "Date") and (meant := nearest(tag.name, known, 0.8)):
            self.warnings.append(
                remark(Notice.NEAR_TAG, self.line, text=tag.name, suggestion=meant)
            )

    def _warn_of_namesakes(self, players: Players) -> None:
        for player in players:
            other = self._bare_names.setdefault(bare(self.roster.name(player)), player)
            if other not in players:
                self.warnings.append(remark(Notice.NAMESAKE, self.line, player=player, other=other))
                self._bare_names[bare(self.roster.name(player))] = player
