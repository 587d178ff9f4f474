"""The latest fair-play report, with today's names and line numbers put in."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from engine.scoring.report import Json
from replays.models import Game
from tournaments.analysis.games import digest_of, places_of
from tournaments.models import Job, Player, Session

SIMULATED: Final = {"honest": 81, "flagged": 0, "planted": 54, "found": 50}
"""Numbers of clubs, as `python -m benchmarks.fair_play` prints them."""


class Link(NamedTuple):
    session: Session
    number: int
    line: int
    step: int


class Flag(NamedTuple):
    player: Player
    opponent: Player
    figures: Json
    links: list[Link]
    """Leaves out positions in games that have changed since the report."""


def flags_of(report: Job) -> list[Flag]:
    """Leaves out flags that name a player who has since been merged into another."""
    flags = report.result["flags"]
    players = Player.objects.in_bulk([f[side] for f in flags for side in ("player", "opponent")])
    positions = [position for flag in flags for position in flag["positions"]]
    stored = Game.objects.select_related("log__session").filter(
        log__session__in={position["session"] for position in positions},
        number__in={position["number"] for position in positions},
    )
    games = {(game.log.session.pk, game.number, digest_of(game)): game for game in stored}

    def links(flag: Json) -> Iterator[Link]:
        for at in flag["positions"]:
            if game := games.get((at["session"], at["number"], at["digest"])):
                place = places_of(game)[at["line"]]
                yield Link(game.log.session, game.number, place.line, place.step)

    return [
        Flag(players[flag["player"]], players[flag["opponent"]], flag, list(links(flag)))
        for flag in flags
        if {flag["player"], flag["opponent"]} <= players.keys()
    ]
