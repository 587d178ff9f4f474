"""One game, from the deal to the cards left. Every check comes before any change."""

from copy import deepcopy
from dataclasses import replace
from typing import Final, NamedTuple, assert_never

from engine import events
from engine.cards import Cards, without
from engine.combinations import IRREGULAR, Combination
from engine.events import Action, Pass, Play, Player
from engine.messages.findings import Finding
from engine.messages.refusals import Fault, Refusal
from engine.messages.remarks import Remark, remark
from engine.play.chops import Charges
from engine.play.deal import Deal
from engine.play.finish import Finish
from engine.play.hands import Hands
from engine.play.implied_passes import opening_pass_before, passes_before
from engine.play.rulings import excuse_move
from engine.play.setup import Setup
from engine.play.trick import Move, Trick

_AFTER_THE_END: Final[dict[type, Fault]] = {
    events.Holds: Fault.HAND_AFTER_END,
    events.Gives: Fault.SWAP_AFTER_END,
    events.Trades: Fault.SWAP_AFTER_END,
    events.Claims: Fault.CLAIM_AFTER_END,
}


class Played(NamedTuple):
    player: Player
    cards: Cards
    move: Move
    line: int


class Game:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.seats = setup.seats
        self.hands = Hands(self.seats, self.rules)
        self.deal = Deal(setup, self.hands)
        self.trick = Trick(self.seats, self.rules, turn=setup.leader, out=set(), passed={})
        self.finish = Finish(self.hands, self.rules)
        self.charges = Charges(self.hands, self.finish, self.rules)
        self._plays: list[tuple[Player, Cards, Move, int]] = []
        self.findings: list[Remark] = []
        """Those that were plain during play. The audit adds the rest."""
        self.penalties: list[tuple[events.Penalty, int]] = []
        self.side_payments: list[tuple[events.Pays, int]] = []
        self.shown: dict[Player, Cards] = {}
        """The cards that each player showed after the game."""
        self.voided: str | None = None
        self.begun = False

    @property
    def over(self) -> bool:
        return self.finish.by is not None or self.voided is not None

    @property
    def plays(self) -> list[Played]:
        return list(map(Played._make, self._plays))

    def apply(self, action: Action, line: int) -> None:
        match action:
            case Pass() | Play():
                self.move(action, line)
            case events.Left(player, cards):
                self._show_left(player, cards)
            case events.Penalty():
                self.penalties.append((action, line))
            case events.AsPlayed(reason):
                self.deal.as_played = reason
            case _ if self.voided is not None:
                raise Refusal(Fault.GAME_OVER)
            case events.Void(reason):
                self.voided = reason
            case events.Result():
                self.finish.close(action, line, in_chops=self.charges.in_chops)
            case events.Scores():
                self.finish.score(action, line)
            case events.Pays(player, other):
                if player == other:
                    raise Refusal(Fault.PAYS_SELF, player=player)
                self.side_payments.append((action, line))
            case events.Frozen():
                self.charges.note(action, line)
            case events.Chops(player=player, ruling=ruling) | events.Stuck(player, _, ruling):
                self.charges.note(action, line)
                if ruling:
                    self.findings.append(remark(Finding.RULING, line, player=player, reason=ruling))
            case _ if self.over:
                raise Refusal(_AFTER_THE_END.get(type(action), Fault.GAME_OVER))
            case events.PlayedAfter():
                self.deal.go_by(action, line)
                self.trick.turn = self.deal.setup.leader
            case events.Deals(player):
                self.deal.deal(player, line)
            case events.Holds(player, cards):
                self.deal.hold(player, cards)
            case events.Gives():
                self.deal.give(action, line)
            case events.Trades():
                self.deal.trade(action)
            case events.Claims(player):
                if self.charges.noted_chops:
                    raise Refusal(Fault.CLAIM_TOO_LATE, player=player)
                self.deal.claim_win(action)
                self.finish.claim(player, line)
            case _:
                assert_never(action)
        self.begun = True

    def move(self, move: Play | Pass, line: int) -> None:
        player = move.player
        if self.finish.by is not None or self.voided is not None:
            raise Refusal(Fault.GAME_OVER)
        if move.ruling is not None or not self.deal.opened:
            self._move_leniently(move, line)
        elif isinstance(move, Play):
            play, kind = self._judge_play(move)
            self.hands.check(player, move.cards)
            if player != self.trick.turn:
                self._note_turn(player, play, kind, line)
            self._lay(player, play, kind, line)
        else:
            self.trick.judge_pass(player)
            self.trick.pass_turn(player, line)

    def apply_after_passes(self, action: Action, line: int) -> list[Pass]:
        """Applies the action and the passes that it implies, or none of them."""
        passes = self.passes_before(action)
        if passes and not self.deal.opened:
            # Nothing can take an opening back, so the play is tried on a copy first.
            for game in (deepcopy(self), self):
                game.apply(passes[0], line)
                game.apply(action, line)
            return passes
        before = replace(self.trick, passed=dict(self.trick.passed))
        try:
            for implied in passes:
                self.trick.pass_turn(implied.player, line)
            self.apply(action, line)
        except Refusal:
            self.trick = before
            raise
        return passes

    def passes_before(self, action: Action) -> list[Pass]:
        if self.over:
            return []
        if self._may_open_by_pass:
            return opening_pass_before(action, self.hands)
        return passes_before(action, self.trick)

    def judge(self, move: Play | Pass) -> Move | None:
        """What kind of play this is, if the rules of play allow it. Changes nothing."""
        if isinstance(move, Play):
            return self._judge_play(move)[1]
        if self._may_open_by_pass:
            self.deal.check_opening(move.player, ())
        else:
            self.trick.judge_pass(move.player)
        return None

    @property
    def _may_open_by_pass(self) -> bool:
        return self.trick.turn is None and self.deal.setup.rules.opening == "lowest_or_pass"

    def _judge_play(self, move: Play) -> tuple[Combination, Move]:
        player, cards = move.player, move.cards
        play = self.rules.combination(cards)
        if not isinstance(play, Combination):
            raise Refusal(play, player=player, cards=cards)
        kind = self.trick.judge(player, play, move.mark)
        if not self.deal.opened:
            self.deal.check_opening(player, cards)
        if self.rules.out_on_twos == "no" and self._breaks_ban(player, play, kind):
            raise Refusal(Fault.OUT_ON_TWOS, player=player, cards=cards)
        return play, kind

    def _breaks_ban(self, player: Player, play: Combination, move: Move) -> bool:
        """Whether the player chooses to go out with cards that the rules ban going out with."""
        if self.rules.may_go_out_with(play) or _is_forced(play, move):
            return False
        return len(play.cards) == self.hands.count(player) + self.hands.last_card_waits

    def _move_leniently(self, move: Play | Pass, line: int) -> None:
        """For the moves that something may excuse: the first of a game, and any with a ruling."""
        player = move.player
        cards = move.cards if isinstance(move, Play) else ()
        kind, excuses = self._judge_leniently(move, line)
        if cards:
            self.hands.check(player, cards, extra=self.hands.last_card_waits)
        self.findings += excuses
        if not self.deal.opened:
            self.deal.open(player, cards, line, excused=bool(excuses))
            self.trick.turn, self.begun = player, True
        if not cards:
            self.trick.pass_turn(player, line)
            return
        play = self.rules.combination(cards)
        if not isinstance(play, Combination):
            play = Combination(IRREGULAR, cards)
        if kind:
            self._note_turn(player, play, kind, line)
        self._lay(player, play, kind or self._as_it_stood(move, play), line)

    def _judge_leniently(self, move: Play | Pass, line: int) -> tuple[Move | None, list[Remark]]:
        if move.player in self.trick.out:
            raise Refusal(Fault.ALREADY_OUT, player=move.player)
        kind, broken = None, self.deal.tributes.unpaid()
        try:
            kind = self.judge(move)
        except Refusal as refusal:
            broken.append(refusal)
        return kind, excuse_move(move, broken, self.deal.as_played, line)

    def _as_it_stood(self, move: Play | Pass, play: Combination) -> Move:
        """A ruling on a stack must not let the others back in, as a new lead would."""
        stacks = isinstance(move, Play) and move.mark == "stacks"
        if stacks and self.trick.is_closed_for(move.player):
            return Move.STACK
        return self.trick.as_it_stood(play)

    def _note_turn(self, player: Player, play: Combination, move: Move, line: int) -> None:
        if move in (Move.ANSWER, Move.BOMB) and self.trick.jumps_the_turn(player, play):
            facts = {"player": player, "cards": play.cards, "other": self.trick.turn}
            self.findings.append(remark(Finding.OUT_OF_TURN, line, **facts))

    def _lay(self, player: Player, play: Combination, move: Move, line: int) -> None:
        trick = self.trick
        if move is Move.LEAD:
            self.charges.new_trick()
        elif move is Move.BOMB and trick.top and trick.top.player != player:
            self.charges.bomb(player, trick.top, line)
        cards_left = self.hands.play(player, play.cards)
        self._plays.append((player, play.cards, move, line))
        if not cards_left:
            if _is_forced(play, move) and not self.rules.may_go_out_with(play):
                self.finish.strand(player, play.cards, line)
            else:
                self.finish.go_out(player, line)
            trick.out.update([player], self.finish.frozen)
        trick.lay(player, play, move)

    def _show_left(self, player: Player, cards: Cards) -> None:
        if not self.over:
            raise Refusal(Fault.LEFT_TOO_SOON, player=player)
        earlier = self.shown.get(player, ())
        cards = tuple(sorted([*earlier, *without(cards, earlier)]))
        if len(cards) > (most := self.finish.most_left(player)):
            raise Refusal(Fault.LEFT_TOO_MANY, player=player, count=most)
        self.hands.check(player, cards)
        self.hands.show(player, cards)
        self.shown[player] = cards


def _is_forced(play: Combination, move: Move) -> bool:
    """A leader with nothing but 2s can neither pass nor keep clear of a ban on them."""
    return move is Move.LEAD and play.is_all_twos
