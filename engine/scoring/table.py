"""A run of games at one table, and the tags and seats that hold between them."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from engine.events import Action, Event, NewGame, Player, Players, Seats, Tag
from engine.messages.refusals import Fault, Refusal
from engine.play.game import Game
from engine.play.setup import Setup
from engine.rules.rule_set import Rules
from engine.scoring.outcome import Outcome


class Table:
    def __init__(self, setup: Setup | None = None) -> None:
        self.game: Game | None = None
        self._setup = setup or Setup()
        """For the next game, but for the current game's ranking."""
        self._earlier: list[Outcome] = []
        self._next_starts_fresh = False

    @property
    def games(self) -> list[Outcome]:
        return [*self._earlier, *([Outcome.of(self.game)] if self.game else [])]

    @property
    def totals(self) -> dict[Player, Decimal]:
        return totals(self.games)

    @property
    def seats(self) -> Players:
        """Who can be named in the current game."""
        return self.game.seats if self.game else self._setup.seats

    @property
    def setup(self) -> Setup:
        """What a game that started now would be played under."""
        game = self.game
        if self._next_starts_fresh:
            return replace(self._setup, previous=None)
        if game and game.finish.by and game.voided is None:
            return replace(self._setup, previous=game.finish.ranking)
        return self._setup

    @property
    def next(self) -> Setup | None:
        """The next game's dealer, leader and swaps. None until the current game is over."""
        return self.setup if self.game and self.game.over else None

    @property
    def under_way(self) -> Game | None:
        """The current game, if `apply` would do no more with an action than hand it on."""
        game = self.game
        return game if game and game.begun and not self._setup.passes_implied else None

    def apply(self, event: Event, line: int) -> list[Event]:
        """Returns what happened: any passes that the event implies, then the event."""
        try:
            if isinstance(event, Tag):
                self._tag(event)
            elif isinstance(event, NewGame):
                self._new_game()
            elif isinstance(event, Seats):
                self._seat(event.players)
            else:
                return self._act(event, line)
        except Refusal as refusal:
            raise refusal.at(line) from None
        return [event]

    def _act(self, action: Action, line: int) -> list[Event]:
        game = self.game or Game(self._setup)
        if not game.begun:
            if not game.seats:
                raise Refusal(Fault.NOBODY_SEATED)
            game.rules.check_table(len(game.seats))
        if self._setup.passes_implied:
            happened: list[Event] = [*game.apply_after_passes(action, line), action]
        else:
            game.apply(action, line)
            happened = [action]
        self.game = game
        return happened

    def _tag(self, tag: Tag) -> None:
        match tag.name:
            case "Rules":
                self._change(replace(self._setup, rules=Rules.parse(tag.value)))
            case "Stake":
                self._change(replace(self._setup, stake=Decimal(tag.value)))
            case "Passes":
                self._change(replace(self._setup, passes_implied=tag.value == "implied"))
            case "Start" if tag.value == "fresh":
                self._next_starts_fresh = self.game is not None and self.game.begun
                self._change(replace(self._setup, previous=None))

    def _seat(self, players: Players) -> None:
        if self.game and self.game.begun:
            if not self.game.over:
                raise Refusal(Fault.GAME_UNFINISHED)
        else:
            self._setup.rules.check_table(len(players))
        self._change(replace(self._setup, seats=players))

    def _change(self, setup: Setup) -> None:
        self._setup = setup
        if self.game and not self.game.begun:
            self.game = Game(setup)

    def _new_game(self) -> None:
        if self.game:
            if not self.game.over:
                raise Refusal(Fault.GAME_UNFINISHED)
            self._setup, self._next_starts_fresh = self.setup, False
            self._earlier.append(Outcome.of(self.game))
        self.game = Game(self._setup)


def totals(games: Sequence[Outcome]) -> dict[Player, Decimal]:
    sums = {player: Decimal(0) for game in games for player in game.setup.seats}
    for game in games:
        for player, amount in (game.payouts or {}).items():
            sums[player] += amount
    return sums
