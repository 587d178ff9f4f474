"""Who has gone out, and the places when the game is over."""

from collections.abc import Collection
from decimal import Decimal
from itertools import pairwise
from typing import Literal

from engine.cards import Cards
from engine.events import Player, Players, Result, Scores
from engine.messages.refusals import Fault, Refusal
from engine.messages.wording import signed
from engine.play.hands import Hands
from engine.play.setup import Ranking
from engine.play.trick import following
from engine.rules.rule_set import Rules


class Finish:
    def __init__(self, hands: Hands, rules: Rules) -> None:
        self.hands = hands
        self._seats = hands.seats
        self._rules = rules
        self.went_out: list[Player] = []
        self.frozen: Players = ()
        self.stranded: dict[Player, Cards] = {}
        """Who had to lead their last 2s under `out_on_twos=no`, and so could not go out."""
        self.cards_left: dict[Player, int] = {}
        """Under `first_out`, once the game is over."""
        self.by: Literal["play", "result", "claim", "scores"] | None = None
        self.scores: dict[Player, Decimal] = {}
        """In stakes, as written. They decide places and payouts, whatever else ended the game."""
        self._closed = False
        self.line = 0

    @property
    def still_in(self) -> list[Player]:
        gone = (*self.went_out, *self.frozen, *self.stranded)
        return [player for player in self._seats if player not in gone]

    @property
    def losers(self) -> list[Player]:
        """Everyone who did not go out, with the frozen players last."""
        return [*self.still_in, *self.stranded, *self.frozen]

    @property
    def places(self) -> dict[Player, int]:
        """Best first. Equal players share the better place."""
        standing = {player: self._standing(player) for player in self.ranking.order}
        levels = list(standing.values())
        return {player: levels.index(level) + 1 for player, level in standing.items()}

    @property
    def winner(self) -> Player | None:
        if self.scores:
            return max(self.scores, key=self.scores.__getitem__)
        return next(iter(self.went_out), None)

    @property
    def ranking(self) -> Ranking:
        winner = self.winner
        assert winner is not None
        # Among equals, whoever sits soonest after the winner counts as lowest.
        others = [p for p in reversed(following(self._seats, winner)) if p != winner]
        others.sort(key=self._standing)
        return Ranking((winner, *others), instant_win=self.by == "claim")

    def go_out(self, player: Player, line: int) -> None:
        if self._rules.freezes and not self.went_out:
            self.frozen = tuple(p for p in self._seats if not self.hands.played[p])
        self.went_out.append(player)
        if self._rules.ending == "first_out" or len(self.still_in) <= 1:
            self._end(line)

    def strand(self, player: Player, twos: Cards, line: int) -> None:
        self.stranded[player] = twos
        if len(self.still_in) <= 1:
            self._end(line)

    def claim(self, player: Player, line: int) -> None:
        self.went_out = [player]
        self.by, self.line = "claim", line

    def close(self, result: Result, line: int, *, in_chops: Collection[Player]) -> None:
        """Takes the places from a `Result`. After the last play, it can only confirm them."""
        if self.by == "result" or self.scores:
            raise Refusal(Fault.GAME_OVER)
        self._check_names(result.players)
        self._check_order(result.players)
        if self.by:
            self._confirm_counts(result)
            self._closed = True
            return
        if counts := self._counts(result):
            frozen = self._frozen_by(counts)
            if active := [player for player in frozen if player in in_chops]:
                raise Refusal(Fault.NOT_FROZEN, player=active[0])
            self.cards_left, self.went_out, self.frozen = counts, [result.players[0]], frozen
        else:
            in_play = [p for p in result.players if p not in (*self.frozen, *self.stranded)]
            self.went_out = in_play if self.stranded else in_play[:-1]
        self.by, self.line, self._closed = "result", line, True

    def score(self, scores: Scores, line: int) -> None:
        """Takes the places from the amounts, which need not agree with the plays."""
        if self._closed:
            raise Refusal(Fault.GAME_OVER)
        self._check_names(scores.players)
        if (total := sum(scores.amounts, Decimal(0))) and not self._rules.in_points:
            raise Refusal(Fault.SCORES_UNEVEN, text=signed(total))
        self.scores = dict(zip(scores.players, scores.amounts, strict=True))
        self.by, self.line, self._closed = self.by or "scores", line, True

    def freeze(self, players: Players) -> None:
        """Notes the frozen players of a game closed by `Result`."""
        order = self.ranking.order
        for player in players:
            if player == order[0] or not self._kept_every_card(player, self.cards_left):
                raise Refusal(Fault.NOT_FROZEN, player=player)
        if self.frozen:
            if self.cards_left and sorted(players) == sorted(self.frozen):
                return
            raise Refusal(Fault.FROZEN_TWICE)
        last = set(players) if self.cards_left else order[-len(players) :]
        if sorted(players) != sorted(last):
            raise Refusal(Fault.FROZEN_NOT_LAST)
        self.frozen = tuple(player for player in self._seats if player in players)
        if not self.cards_left:
            self.went_out = list(order[: max(1, len(order) - len(players) - 1)])

    def most_left(self, player: Player) -> int:
        """The most cards that the player can have ended with."""
        if player in self.went_out and self.by == "result":
            return 0
        return self.cards_left.get(player, self._counted(player))

    def _end(self, line: int) -> None:
        by_count = self._rules.ending == "first_out"
        if self.stranded and not (by_count and self.went_out):
            # Whoever outlasts a stranded player finishes ahead without playing on.
            self.went_out += self.still_in
        if by_count:
            others = (player for player in self._seats if player not in self.went_out)
            self.cards_left = {player: self._counted(player) for player in others}
        self.by, self.line = "play", line

    def _counted(self, player: Player) -> int:
        """The cards that count against the player."""
        return self.hands.count(player) + len(self.stranded.get(player, ()))

    def _frozen_by(self, counts: dict[Player, int]) -> Players:
        # Until someone has opened with the last card, a full count proves nothing.
        if not self._rules.freezes or self.hands.last_card_waits:
            return ()
        return tuple(player for player in self._seats if self._kept_every_card(player, counts))

    def _kept_every_card(self, player: Player, counts: dict[Player, int]) -> bool:
        """As far as the plays and the counts of a `Result` show."""
        if self.hands.played[player]:
            return False
        return not counts or counts.get(player) == self.hands.count(player)

    def _standing(self, player: Player) -> tuple[int, int | Decimal]:
        if self.scores:
            return 0, -self.scores[player]
        if player in self.went_out:
            return 0, self.went_out.index(player)
        if player in self.frozen:
            return 3, 0
        if player in self.stranded and self._rules.ending == "last_player":
            return 2, -list(self.stranded).index(player)
        return 1, self.cards_left.get(player, 0)

    def _check_names(self, named: Players) -> None:
        for player in named:
            if named.count(player) > 1:
                raise Refusal(Fault.RESULT_REPEATS, player=player)
        if missing := tuple(player for player in self._seats if player not in named):
            raise Refusal(Fault.RESULT_OMITS, players=missing)

    def _check_order(self, named: Players) -> None:
        for pair in pairwise(named):
            ahead, behind = map(self._standing, pair)
            if behind < ahead:
                if pair[0] in self.stranded:
                    raise Refusal(Fault.RESULT_STRANDED, player=pair[0])
                player = pair[0] if pair[0] in self.frozen else pair[1]
                raise Refusal(Fault.RESULT_DISAGREES, player=player, place=self.places[player])

    def _confirm_counts(self, result: Result) -> None:
        for player, count in zip(result.players, result.cards_left, strict=True):
            if count not in (None, self.most_left(player)):
                fault = Fault.RESULT_COUNT_DISAGREES
                raise Refusal(fault, player=player, count=self.most_left(player))

    def _counts(self, result: Result) -> dict[Player, int]:
        if self._rules.ending == "last_player":
            if any(count is not None for count in result.cards_left):
                raise Refusal(Fault.RESULT_NO_COUNTS)
            return {}
        if result.cards_left[0]:
            raise Refusal(Fault.RESULT_WINNER_COUNT, player=result.players[0])
        if result.players[0] in self.stranded:
            raise Refusal(Fault.RESULT_STRANDED, player=result.players[0])
        counts = {}
        for player, count in zip(result.players[1:], result.cards_left[1:], strict=True):
            most = self._counted(player)
            if count is None:
                raise Refusal(Fault.RESULT_NEEDS_COUNT, player=player)
            if not 1 <= count <= most:
                raise Refusal(Fault.RESULT_COUNT, player=player, count=most, given=count)
            if player in self.stranded and count != most:
                raise Refusal(Fault.RESULT_COUNT_DISAGREES, player=player, count=most)
            counts[player] = count
        for ahead, behind in pairwise(counts):
            if counts[behind] < counts[ahead]:
                raise Refusal(Fault.RESULT_ORDER, player=behind, other=ahead)
        return counts
