"""What `check` and `audit` print for people."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import TypeAlias

from engine.messages.refusals import Refusal
from engine.messages.remarks import Remark
from engine.messages.wording import Wording, plain, signed
from engine.notation.decoding import source_line
from engine.play.narration import duties
from engine.scoring.outcome import Outcome
from engine.scoring.table import Table, totals

Printout: TypeAlias = Callable[[str, Table], Iterator[str]]

_say = Wording(cite_lines=True).say


def warnings(path: str, notices: Iterable[Remark]) -> Iterator[str]:
    for notice in notices:
        yield f"{path}:{notice.line}: warning: {_say(notice)}"


def refusal(path: str, data: bytes, refused: Refusal) -> Iterator[str]:
    place = f"{path}:{refused.line}" if refused.line else path
    yield f"{place}: {refused} [{refused.code}]"
    if refused.line and (text := source_line(data, refused.line)):
        yield f"    {text}"


def summary(path: str, table: Table) -> Iterator[str]:
    yield from _games(path, table, lambda game: _remarks("Findings", game.findings))
    if table.next:
        yield from ("", "Next game", *(f"  {_say(duty)}" for duty in duties(table.next)))


def audit(path: str, table: Table) -> Iterator[str]:
    return _games(path, table, _evidence)


def _games(path: str, table: Table, details: Callable[[Outcome], Iterator[str]]) -> Iterator[str]:
    games = table.games
    yield f"{path}: legal, {len(games)} {'game' if len(games) == 1 else 'games'}"
    for number, game in enumerate(games, 1):
        yield f"\nGame {number} ({game.setup.rules}; stake {plain(game.setup.stake)})"
        if game.voided is not None:
            yield f"  Void: {game.voided}"
        payouts = game.payouts
        yield from _amounts(payouts, game.places) if payouts else ["  Not finished."]
        yield from details(game)
    sums = totals(games)
    yield "\nTotals"
    yield from _amounts(dict(sorted(sums.items(), key=lambda item: -item[1])), None)


def _amounts(amounts: Mapping[str, Decimal], places: Mapping[str, int] | None) -> Iterator[str]:
    name_width = max(map(len, amounts), default=0)
    figures = {player: signed(amount) for player, amount in amounts.items()}
    width = max(map(len, figures.values()), default=0)
    for player in places or amounts:
        place = f"{places[player]}. " if places else ""
        yield f"  {place}{player.ljust(name_width)}  {figures[player].rjust(width)}"


def _evidence(game: Outcome) -> Iterator[str]:
    yield from _remarks("Findings", game.findings) if game.findings else ["  No findings."]
    if game.transfers:
        yield "  Transfers"
    for payer, payee, amount, why in game.transfers:
        yield f"    line {why.line}: {payer} pays {payee} {plain(amount)}. {_say(why)}"
    if game.points:
        yield "  Points, which nobody pays"
    for player, points in game.points.items():
        yield f"    {player} scores {plain(points)}."
    yield from _remarks("Not checked", game.unchecked)


def _remarks(heading: str, remarks: tuple[Remark, ...]) -> Iterator[str]:
    if remarks:
        yield f"  {heading}"
    for remark in remarks:
        place = f"line {remark.line}: " if remark.line else ""
        yield f"    {place}{_say(remark)} [{remark.code}]"
