"""Simulated games, written into a session's log."""

from random import Random

from engine.events import Deals, Event, Holds, Line, NewGame, Result, renamed
from engine.scoring.table import Table
from engine.simulation import blur, play_game
from replays.recording.writing import writing
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from tournaments.common.authors import SIMULATION
from tournaments.models import Session

AUTHOR = SIMULATION


def simulate(session: Session, random: Random, *, games: int, by_ranks: bool = False) -> None:
    """Adds games at each depth that a club records: the deal too, every play, the result only.

    `by_ranks` keeps every play without its suits, and after the first game misses a few.
    """
    for _ in range(games):
        sheet = Sheet.of(session.log.games.latest("number"))
        number = sheet.number + sheet.over
        events = _thinned(Table(sheet.table.setup), random, depth=2 if by_ranks else number % 3)
        if by_ranks:
            events = list(blur(events, random, unseen=0 if number == 1 else 0.2))
        if sheet.table.game and sheet.table.game.deal.dealer and not sheet.over:
            events = [event for event in events if not isinstance(event, Deals)]
        if sheet.over:
            events.insert(0, NewGame(sheet.number + 1))
        roster = LogRoster(session.log)
        with writing(session.log, author=AUTHOR) as writer:
            for event in events:
                writer.write(Line(renamed(event, roster.name)))
                writer.end_batch()


def _thinned(table: Table, random: Random, depth: int) -> list[Event]:
    _new_game, *events = play_game(table, random, clumping=0.2)
    assert table.game
    finish = table.game.finish
    if depth == 1 or finish.by == "claim":
        return events
    if depth == 2:
        return [event for event in events if not isinstance(event, Holds)]
    order = finish.ranking.order
    result = Result(order, tuple(map(finish.cards_left.get, order)))
    return [*(event for event in events if isinstance(event, Deals)), result]
