"""Whose turn it is, and what may be put on the top play."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

from engine.combinations import Combination
from engine.events import Play, Player, Players
from engine.messages.refusals import Fault, Refusal
from engine.rules.rule_set import Rules


class Move(Enum):
    LEAD = auto()
    ANSWER = auto()
    BOMB = auto()
    STACK = auto()


@dataclass(slots=True, unsafe_hash=True)
class Top:
    """Never changed. It is not frozen only because that makes every play slower."""

    player: Player
    combination: Combination
    is_bomb: bool


def is_forced(play: Combination, move: Move) -> bool:
    """A leader with nothing but 2s can neither pass nor keep clear of a ban on them."""
    return move is Move.LEAD and play.is_all_twos


def following(seats: Players, player: Player) -> Players:
    """The other players, in the order that they play after this one."""
    return _turn_orders(seats)[player]


@lru_cache(maxsize=1024)
def _turn_orders(seats: Players) -> Mapping[Player, Players]:
    return {player: seats[seat + 1 :] + seats[:seat] for seat, player in enumerate(seats)}


@dataclass(slots=True)
class Trick:
    """The trick in progress. A lead starts it afresh."""

    seats: Players
    rules: Rules
    turn: Player | None
    """None until the lowest card shows who opens."""
    out: set[Player]
    passed: dict[Player, int]
    """The line on which each player passed."""
    top: Top | None = None
    lead_due: bool = True
    """With a top play, this means that the trick is closed."""
    _after: Mapping[Player, Players] = field(init=False)

    def __post_init__(self) -> None:
        self._after = _turn_orders(self.seats)

    def judge(self, player: Player, play: Combination, mark: str | None) -> Move:
        """What kind of move the play is, if it is allowed."""
        if player in self.out:
            raise Refusal(Fault.ALREADY_OUT, player=player)
        if mark == "stacks":
            return self._judge_stack(player, play)
        leads = self.lead_due and self.turn in (player, None)
        if leads and mark is None:
            return Move.LEAD
        top, rules = self.top, self.rules
        if top is None:
            raise Refusal(Fault.NOTHING_TO_BOMB, player=player) if leads else self._waits(player)
        if player == top.player:
            raise Refusal(Fault.OWN_PLAY, player=player)
        if player in self.passed:
            if self.is_bomb(play) and rules.bomb_table.allowed_after_passing(play.shape):
                return Move.BOMB
            raise Refusal(Fault.LOCKED_OUT, player=player, since=self.passed[player])
        in_turn = player == self.turn
        if not in_turn and rules.out_of_turn == "refuse" and self.jumps_the_turn(player, play):
            raise self._waits(player)
        if rules.bomb_table.is_bomb(play, top.combination, top.is_bomb):
            return Move.BOMB
        if mark is None and rules.beats(play, top.combination):
            return Move.ANSWER
        raise self._no_answer(player, play, top, as_bomb=mark == "bombs")

    def judge_pass(self, player: Player) -> None:
        if player in self.out:
            raise Refusal(Fault.ALREADY_OUT, player=player)
        if self.turn not in (player, None):
            raise self._waits(player)
        if self.lead_due:
            raise Refusal(Fault.MUST_LEAD, player=player)

    def as_it_stood(self, play: Combination, move: Play) -> Move:
        """How to take an illegal play that a ruling lets stand."""
        # A ruling on a stack must not let the others back in, as a new lead would.
        if move.mark == "stacks" and self.is_closed_for(move.player):
            return Move.STACK
        if self.is_bomb(play):
            return Move.BOMB
        return Move.LEAD if self.lead_due and not self.is_beaten_by(play) else Move.ANSWER

    def is_closed_for(self, player: Player) -> bool:
        """Whether the player made the top play, and nobody is left to answer it."""
        return self.lead_due and self.top is not None and self.top.player == player

    def is_bomb(self, play: Combination) -> bool:
        return self.top is not None and self.rules.bomb_table.is_bomb(
            play, self.top.combination, self.top.is_bomb
        )

    def is_beaten_by(self, play: Combination) -> bool:
        if self.top is None:
            return False
        return self.rules.beats(play, self.top.combination) or self.is_bomb(play)

    def may_answer(self, player: Player, play: Combination) -> bool:
        """Now, or when the turn comes round. After a pass, only a bomb may."""
        if player not in self.passed:
            return self.is_beaten_by(play)
        return self.rules.bomb_table.allowed_after_passing(play.shape) and self.is_bomb(play)

    def jumps_the_turn(self, player: Player, play: Combination) -> bool:
        """Whether this answer comes ahead of its turn, with no rule on bombs to excuse it."""
        if player == self.turn or player in self.passed:
            return False
        return not (play.shape in self.rules.bomb_table.ahead_of_turn and self.is_bomb(play))

    def lay(self, player: Player, play: Combination, move: Move) -> None:
        if move is Move.LEAD and self.top is not None:
            self.passed = {}
        elif player in self.passed:
            del self.passed[player]
        is_bomb = move is Move.BOMB or (move is Move.STACK and self.is_bomb(play))
        self.top = Top(player, play, is_bomb)
        self._move_on(player, self.top)

    def pass_turn(self, player: Player, line: int) -> None:
        if self.turn not in (player, None):
            self.passed.setdefault(player, line)
        elif self.top is None or self.lead_due:
            self.passed = {**(self.passed if self.top is None else {}), player: line}
            self.top = None
            self.turn = self._next_with_cards(player)
        else:
            self.passed[player] = line
            self._move_on(player, self.top)

    def leave(self, players: Iterable[Player]) -> None:
        """For players who are found to be out, with no play to show for it."""
        self.out.update(players)
        if self.turn in self.out:
            if self.top is None:
                self.turn = self._next_with_cards(self.turn)
            else:
                self._move_on(self.turn, self.top)

    def yet_to_answer(self) -> Players:
        """Who would have to pass for the trick to close, in order."""
        if self.lead_due or self.turn is None or self.top is None:
            return ()
        done = {*self.passed, *self.out, self.top.player}
        return tuple(p for p in (self.turn, *self._after[self.turn]) if p not in done)

    def leader_if_all_pass(self) -> Player | None:
        if self.top is None:
            return self.turn
        winner = self.top.player
        return self._next_with_cards(winner) if winner in self.out else winner

    def _move_on(self, last: Player, top: Top) -> None:
        for player in self._after[last]:
            if player not in self.passed and player not in self.out and player != top.player:
                self.turn, self.lead_due = player, False
                return
        self.turn, self.lead_due = self.leader_if_all_pass(), True

    def _next_with_cards(self, last: Player) -> Player | None:
        return next((player for player in self._after[last] if player not in self.out), None)

    def _no_answer(self, player: Player, play: Combination, top: Top, *, as_bomb: bool) -> Refusal:
        target = top.combination
        if as_bomb:
            fault = Fault.NO_BOMB
        elif play.beats(target) and (off_suit := self.rules.suit_table.fault_on(play, target)):
            fault = off_suit
        else:
            fault = Fault.TOO_LOW if play.matches(target) else Fault.WRONG_SHAPE
        return Refusal(
            fault,
            player=player,
            cards=play.cards,
            other=top.player,
            top=target.cards,
            shape=target.shape,
        )

    def _judge_stack(self, player: Player, play: Combination) -> Move:
        if self.rules.stacking == "no":
            raise Refusal(Fault.NO_STACKING, player=player)
        if self.top is None or not self.is_closed_for(player):
            raise Refusal(Fault.STACK_TOO_SOON, player=player)
        top = self.top.combination
        if not play.beats(top):
            raise Refusal(Fault.STACK_TOO_LOW, player=player, cards=play.cards, top=top.cards)
        if fault := self.rules.suit_table.fault_on(play, top):
            raise Refusal(fault, player=player, cards=play.cards, other=player, top=top.cards)
        return Move.STACK

    def _waits(self, player: Player) -> Refusal:
        fault = Fault.NOT_THEIR_LEAD if self.lead_due else Fault.NOT_THEIR_TURN
        return Refusal(fault, player=player, other=self.turn)
