"""The engine's public class, which reads a whole log or records one line at a time."""

from decimal import Decimal

from engine.events import Line, Player
from engine.messages.wording import Wording
from engine.notation.reader import Reader
from engine.notation.writer import write, write_line
from engine.play.plays import legal_plays
from engine.scoring.report import Json, report


class Scoresheet:
    """The games of one table, checked as they are written down."""

    def __init__(self, source: str | bytes | None = None) -> None:
        """Reads a whole `.tln` text or file, raising `Refusal` at the first bad line."""
        self._reader = Reader()
        self._lines: list[Line] = [] if source is None else list(self._reader.read(source))

    def __str__(self) -> str:
        """The log in its tidy form."""
        return write(self._lines)

    def record(self, line: str) -> None:
        """Adds one line, or raises `Refusal` and changes nothing."""
        self._lines += self._reader.accept(line, self._reader.line + 1)

    def legal_plays(self, name: str) -> list[str]:
        """The lines that the player could add next, from the cards known to be in their hand."""
        table = self._reader.table
        player = self._reader.roster.find(name, table.seats)
        moves = legal_plays(table.game, player) if table.game else []
        return [write_line(Line(move)) for move in moves]

    @property
    def totals(self) -> dict[Player, Decimal]:
        return self._reader.table.totals

    def report(self) -> Json:
        """`games`, `totals` and `next`, as `tienlen check --json` gives them."""
        table = self._reader.table
        return report(table.games, table.next, Wording(cite_lines=True))
