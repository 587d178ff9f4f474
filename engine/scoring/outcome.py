"""All that is derived from one game, as a value."""

from dataclasses import dataclass
from decimal import Decimal

from engine.cards import Cards
from engine.events import Player
from engine.messages.remarks import Remark
from engine.play.game import Game
from engine.play.setup import Setup
from engine.scoring import audit, payouts
from engine.scoring.payouts import Transfer


@dataclass(frozen=True, slots=True)
class Outcome:
    setup: Setup
    over: bool
    voided: str | None
    """The reason, for a void game."""
    places: dict[Player, int] | None
    """Best first. None in a game that is unfinished or void."""
    transfers: tuple[Transfer, ...]
    hands: dict[Player, Cards]
    findings: tuple[Remark, ...]
    unchecked: tuple[Remark, ...]

    @staticmethod
    def of(game: Game) -> "Outcome":
        return Outcome(
            setup=game.setup,
            over=game.over,
            voided=game.voided,
            places=game.finish.places if game.finish.by and game.voided is None else None,
            transfers=payouts.transfers(game) if game.over else (),
            hands={player: game.hands.at_start(player) for player in game.seats},
            findings=audit.findings(game),
            unchecked=audit.unchecked(game),
        )

    @property
    def payouts(self) -> dict[Player, Decimal] | None:
        return payouts.net(self.setup.seats, self.transfers) if self.over else None
