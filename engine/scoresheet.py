"""The engine's public class, which reads a whole log or records one line at a time."""

from decimal import Decimal
from itertools import takewhile

from engine.events import Action, Line, NewGame, Player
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

    def advice(self, name: str) -> list[tuple[str, float]]:
        """Each of `legal_plays` with its expected points, best first.

        A point is an opponent finished ahead of. No other player's hand is looked at.
        """
        # Only those who ask wait for the model to load.
        from engine.advice.estimates import advise
        from engine.advice.sight import Sight

        table = self._reader.table
        player = self._reader.roster.find(name, table.seats)
        if not table.game:
            return []
        sight = Sight.of(table.game, self._actions_of_last_game(), player)
        estimates = advise(sight, legal_plays(table.game, player))
        return [(write_line(Line(each.move)), round(each.points, 4)) for each in estimates]

    @property
    def totals(self) -> dict[Player, Decimal]:
        return self._reader.table.totals

    def report(self) -> Json:
        """`games`, `totals` and `next`, as `tienlen check --json` gives them."""
        table = self._reader.table
        return report(table.games, table.next, Wording(cite_lines=True))

    def _actions_of_last_game(self) -> list[Action]:
        events = (line.event for line in reversed(self._lines))
        last = takewhile(lambda event: not isinstance(event, NewGame), events)
        return [event for event in last if isinstance(event, Action)][::-1]
