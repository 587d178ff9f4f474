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
    points: dict[Player, Decimal]
    """Under `payout=points`, what each player scored. Nobody pays it."""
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
            points=payouts.points(game) if game.over else {},
            hands={player: game.hands.at_start(player) for player in game.seats},
            findings=audit.findings(game),
            unchecked=audit.unchecked(game),
        )

    @property
    def payouts(self) -> dict[Player, Decimal] | None:
        """Each player's figure for the game, which is points where the rules are `in_points`."""
        if not self.over:
            return None
        paid = payouts.net(self.setup.seats, self.transfers)
        return {player: amount + self.points.get(player, 0) for player, amount in paid.items()}
