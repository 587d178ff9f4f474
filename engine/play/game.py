"""One game, from the deal to the cards left. Every check comes before any change."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from typing import Final, NamedTuple, assert_never

from engine import events
from engine.cards import UNSEEN, Cards, all_exact
from engine.combinations import IRREGULAR, Combination, classify
from engine.events import Action, Pass, Play, Player
from engine.messages.findings import Finding
from engine.messages.refusals import Fault, Refusal
from engine.messages.remarks import Remark, remark
from engine.play.chops import Charges, Chop
from engine.play.deal import Deal
from engine.play.finish import Finish
from engine.play.half_seen import moves, prices
from engine.play.half_seen.choices import as_written
from engine.play.half_seen.entries import Start
from engine.play.half_seen.hands import HalfSeenHands
from engine.play.half_seen.judge import HalfSeenTrick
from engine.play.half_seen.record import Record
from engine.play.hands import Hands
from engine.play.implied_passes import opening_pass_before, passes_before
from engine.play.rulings import excuse_move
from engine.play.setup import Setup
from engine.play.trick import Move, Trick, is_forced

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
        self.missing: dict[Player, tuple[int, int]] = {}
        """For each player who went out with cards on the record: how many, and the line."""
        self.half_seen: HalfSeenHands | None = None
        """The same object as `hands`, from the first half-seen line on."""
        self.voided: str | None = None
        self.begun = False

    @property
    def over(self) -> bool:
        return self.finish.by is not None or self.voided is not None

    @property
    def plays(self) -> list[Played]:
        return list(map(Played._make, self._plays))

    @property
    def certain_plays(self) -> list[Played]:
        """With all that has become certain of half-seen cards filled in."""
        if not self.half_seen:
            return self.plays
        filled = zip(self.plays, self.half_seen.certain.plays, strict=True)
        return [play._replace(cards=cards) for play, cards in filled]

    def apply(self, action: Action, line: int) -> None:
        match action:
            case Pass() | Play():
                self.move(action, line)
            case events.Left(player, cards):
                self._show_left(player, cards, line)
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
            case events.Out(player):
                self._go_out_unseen(player, line)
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
        lenient = move.ruling is not None or not self.deal.opened
        if isinstance(move, Pass):
            if lenient:
                self._move_leniently(move, line)
            else:
                self.trick.judge_pass(player)
                self.trick.pass_turn(player, line)
        elif self.half_seen or max(move.cards) >= UNSEEN:
            self._play_half_seen(move, line)
        elif lenient:
            self._move_leniently(move, line)
        else:
            play, kind = self._judge_play(move)
            try:
                self.hands.check(player, move.cards)
            except Refusal as refusal:
                raise self._naming_the_play(refusal) from None
            if player != self.trick.turn:
                self._note_turn(player, play, kind, line)
            self._lay(player, play, kind, line)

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
        return passes_before(action, self.trick, self._may_answer)

    def judge(self, move: Play | Pass) -> Move | None:
        """What kind of play this is, if the rules of play allow it. Changes nothing."""
        if isinstance(move, Play):
            if self.half_seen or not all_exact(move.cards):
                trick, hands = self._as_half_seen(move.player)
                return moves.judge_play(move, 0, trick, hands, self.deal).record.entries[-1].move
            return self._judge_play(move)[1]
        if self._may_open_by_pass:
            self.deal.check_opening(move.player, ())
        else:
            self.trick.judge_pass(move.player)
        return None

    @property
    def _may_open_by_pass(self) -> bool:
        return self.trick.turn is None and self.deal.setup.rules.opening == "lowest_or_pass"

    def _may_answer(self, move: Play) -> bool:
        if not self.half_seen and all_exact(move.cards):
            return self.trick.may_answer(move.player, classify(move.cards))
        return moves.may_answer(move, *self._as_half_seen(), self.deal)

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
        if self.rules.may_go_out_with(play) or is_forced(play, move):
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
            self._open(player, cards, line, excused=bool(excuses))
        if isinstance(move, Pass):
            self.trick.pass_turn(player, line)
            return
        play = self.rules.combination(cards)
        if not isinstance(play, Combination):
            play = Combination(IRREGULAR, cards)
        if kind:
            self._note_turn(player, play, kind, line)
        self._lay(player, play, kind or self.trick.as_it_stood(play, move), line)

    def _judge_leniently(self, move: Play | Pass, line: int) -> tuple[Move | None, list[Remark]]:
        if move.player in self.trick.out:
            raise Refusal(Fault.ALREADY_OUT, player=move.player)
        kind, broken = None, self.deal.tributes.unpaid()
        try:
            kind = self.judge(move)
        except Refusal as refusal:
            broken.append(refusal)
        return kind, excuse_move(move, broken, self.deal.as_played, line)

    def _open(self, player: Player, cards: Cards, line: int, *, excused: bool) -> None:
        self.deal.open(player, cards, line, excused=excused)
        self.trick.turn, self.begun = player, True

    def _note_turn(self, player: Player, play: Combination, move: Move, line: int) -> None:
        if move in (Move.ANSWER, Move.BOMB) and self.trick.jumps_the_turn(player, play):
            facts = {"player": player, "cards": play.cards, "other": self.trick.turn}
            self.findings.append(remark(Finding.OUT_OF_TURN, line, **facts))

    def _lay(self, player: Player, play: Combination, move: Move, line: int) -> None:
        trick = self.trick
        if move is Move.LEAD:
            self.charges.new_trick()
        elif move is Move.BOMB and trick.top and trick.top.player != player and not self.half_seen:
            self.charges.bomb(player, trick.top, line)
        cards_left = self.hands.play(player, play.cards)
        self._plays.append((player, play.cards, move, line))
        if not cards_left:
            if is_forced(play, move) and not self.rules.may_go_out_with(play):
                self.finish.strand(player, play.cards, line)
            else:
                self.finish.go_out(player, line)
            trick.out.update([player], self.finish.frozen)
        trick.lay(player, play, move)

    def _naming_the_play(self, refusal: Refusal) -> Refusal:
        if refusal.fault is Fault.CARD_PLAYED:
            for player, cards, _, line in self._plays:
                if refusal.facts["cards"][0] in cards:
                    refusal.facts |= {"other": player, "top": cards, "since": line}
        return refusal

    def _show_left(self, player: Player, cards: Cards, line: int) -> None:
        if not self.over:
            raise Refusal(Fault.LEFT_TOO_SOON, player=player)
        cards = moves.shown_together(self.shown.get(player, ()), cards)
        if len(cards) > (most := self.finish.most_left(player)):
            raise Refusal(Fault.LEFT_TOO_MANY, player=player, count=most)
        if self.half_seen or not all_exact(cards):
            record = moves.judge_left(self._as_half_seen()[1], player, cards, line)
            self._if_priced(record, lambda game: game._keep(record))
        else:
            self.hands.check(player, cards)
            self.hands.show(player, cards)
        self.shown[player] = cards

    def _play_half_seen(self, move: Play, line: int) -> None:
        trick, hands = self._as_half_seen(move.player)
        verdict, chop = moves.judge_play(move, line, trick, hands, self.deal), None
        if verdict.record.entries[-1].move is Move.BOMB:
            chop = moves.chop_in(verdict.record, hands, self.setup)
        if len(move.cards) < hands.count(move.player):
            self._lay_half_seen(verdict, chop)
        else:
            self._if_priced(verdict.record, lambda game: game._lay_half_seen(verdict, chop))

    def _lay_half_seen(self, verdict: moves.Verdict, chop: Chop | None) -> None:
        entry = verdict.record.entries[-1]
        assert entry.move
        assert entry.choices
        self._keep(verdict.record).choices = entry.choices
        self.findings += verdict.findings
        if not self.deal.opened:
            self._open(entry.player, entry.cards, entry.line, excused=verdict.excused)
        self._lay(
            entry.player, as_written(entry.choices.shape, entry.cards), entry.move, entry.line
        )
        if chop:
            self.charges.count(chop)

    def _go_out_unseen(self, player: Player, line: int) -> None:
        if player in self.trick.out:
            raise Refusal(Fault.ALREADY_OUT, player=player)
        if not self._plays:
            raise Refusal(Fault.OUT_TOO_SOON, player=player)
        record = self._as_half_seen()[1].record

        def leave(game: Game) -> None:
            game._keep(record)
            game.missing[player] = game.hands.count(player), line
            game._as_half_seen()[1].lose(player)
            game.finish.go_out(player, line)
            game.trick.leave([player, *game.finish.frozen])

        self._if_priced(record, leave)

    def _if_priced(self, record: Record, change: Callable[["Game"], object]) -> None:
        """Only the change itself shows who is left with cards, so it is tried on a copy."""
        scored = self.voided is not None or self.finish.scores
        if not scored and prices.may_lack_a_price(record, self.setup):
            change(trial := deepcopy(self))
            assert trial.half_seen
            prices.check_leftovers(trial.half_seen.certain, trial.finish, self.rules.prices)
        change(self)

    def _as_half_seen(self, opener: Player | None = None) -> tuple[HalfSeenTrick, HalfSeenHands]:
        """The game's own, or what would take their place."""
        if self.half_seen and isinstance(self.trick, HalfSeenTrick):
            return self.trick, self.half_seen
        record = Record.of(Start(self.hands, self.rules, len(self._plays), opener), self._plays)
        return HalfSeenTrick.of(self.trick), HalfSeenHands(self.hands, record)

    def _keep(self, record: Record) -> HalfSeenTrick:
        if self.half_seen and isinstance(self.trick, HalfSeenTrick):
            self.half_seen.keep(record)
        else:
            self.trick = HalfSeenTrick.of(self.trick)
            self.half_seen = self.hands = self.deal.hands = HalfSeenHands(self.hands, record)
            self.finish.hands = self.charges.hands = self.hands
        return self.trick
