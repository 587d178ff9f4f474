"""From the deal to the opening: the dealer, the hands as dealt, swaps and claims."""

from engine.cards import DECK, Card, Cards
from engine.events import ABSENT, Claims, Gives, PlayedAfter, Player, Trades
from engine.messages.findings import Finding
from engine.messages.refusals import Fault, Refusal
from engine.messages.remarks import Remark, remark
from engine.play.hands import Hands
from engine.play.opening import Opening, lowest_dealt
from engine.play.rulings import excuse_gift
from engine.play.setup import Setup
from engine.play.swaps import Tributes
from engine.rules.instant_wins import wins_instantly


class Deal:
    def __init__(self, setup: Setup, hands: Hands) -> None:
        self._corrected = setup
        self.setup = setup
        """What says who deals, gives and leads. It is the game's own, but for `go_by`."""
        self.hands = hands
        self._given_hands: set[Player] = set()
        self.tributes = Tributes(setup.swaps)
        self.dealer: Player | None = None
        self.claim: Claims | None = None
        self.opening: Opening | None = None
        """Set when the lowest card decided who opened."""
        self.as_played: str | None = None
        self.findings: list[Remark] = []
        self.swapped = False
        self.opened = False

    def go_by(self, known: PlayedAfter, line: int) -> None:
        if self.swapped or self.opened:
            raise Refusal(Fault.OLD_RESULT_TOO_LATE)
        for player in known.players:
            if player != ABSENT and known.players.count(player) > 1:
                raise Refusal(Fault.RESULT_REPEATS, player=player)
        self.setup = self._corrected.going_by(known)
        self.tributes = Tributes(self.setup.swaps)
        noted = any(found.code == Finding.OLD_RESULT.code for found in self.findings)
        if known != self._corrected.played_after and not noted:
            self.findings.append(
                remark(Finding.OLD_RULES if known.rules else Finding.OLD_RESULT, line)
            )

    def deal(self, dealer: Player, line: int) -> None:
        if self.dealer is not None:
            raise Refusal(Fault.DEALT_TWICE, player=self.dealer)
        self.dealer = dealer
        due = self.setup.dealer
        # The table may have known the true result all along.
        if due not in (dealer, None) and dealer != self._corrected.dealer:
            self.findings.append(remark(Finding.WRONG_DEALER, line, player=dealer, other=due))

    def hold(self, player: Player, cards: Cards) -> None:
        if self.swapped or self.opened:
            raise Refusal(Fault.HAND_TOO_LATE, player=player)
        if player in self._given_hands:
            raise Refusal(Fault.HAND_TWICE, player=player)
        last_card = self._takes_last_card(player, cards)
        if len(cards) != (due := self.hands.count(player) + last_card):
            raise Refusal(Fault.HAND_SIZE, player=player, due_count=due, count=len(cards))
        self._show(player, cards, with_last_card=last_card)
        self._given_hands.add(player)

    def give(self, gift: Gives, line: int) -> None:
        self._check_swap(gift.player, gift.other)
        excuses = []
        try:
            self.tributes.check(gift, self.hands)
        except Refusal as refusal:
            if len(gift.cards) >= self.hands.count(gift.player):
                raise
            excuses.append(excuse_gift(refusal, self.as_played, line))
        self.hands.swap((gift.player, gift.cards, gift.other))
        self.tributes.record(gift, line)
        self.findings += excuses
        self.swapped = True

    def trade(self, trade: Trades) -> None:
        player, other = trade.player, trade.other
        if self.setup.rules.swap != "trade":
            raise Refusal(Fault.NO_TRADING, player=player)
        self._check_swap(player, other)
        if len(trade.cards) != len(trade.taken):
            raise Refusal(Fault.TRADE_UNEVEN, player=player, other=other)
        self.hands.swap((player, trade.cards, other), (other, trade.taken, player))
        self.swapped = True

    def claim_win(self, claim: Claims) -> None:
        player, cards = claim.player, claim.cards
        if not self.setup.rules.has_instant_wins:
            raise Refusal(Fault.NO_INSTANT_WINS, player=player)
        if self.swapped or self.opened:
            raise Refusal(Fault.CLAIM_TOO_LATE, player=player)
        # A correction to an earlier game may be all that stops this one being the first.
        first_game = self.setup.previous is None or self.as_played is not None
        if cards and not wins_instantly(cards, self.setup.rules, first_game=first_game):
            raise Refusal(Fault.NOT_A_WIN, player=player, cards=cards)
        last_card = self.hands.last_card_waits and len(cards) > self.hands.dealt_each
        self._show(player, cards, with_last_card=last_card)
        self.claim = claim

    def check_opening(self, player: Player, cards: Cards) -> None:
        if self.setup.leader is None:
            self._opening(player, cards, 0).check(self.hands)
        if self.hands.last_card_waits and player in self._given_hands:
            raise Refusal(Fault.OPENER_LACKS_LAST_CARD, player=player)

    def card_to_open_with(self) -> Card | None:
        """The lowest card known to be dealt, if the opening must hold it or a lower one."""
        free = self.setup.leader is not None or self.setup.rules.opening == "free"
        return None if free else lowest_dealt(self.hands)

    def open(self, player: Player, cards: Cards, line: int, *, excused: bool) -> None:
        if self.setup.leader is None and not excused:
            self.opening = self._opening(player, cards, line)
        self.hands.give_last_card(player)
        self.tributes.owed.clear()
        self.opened = True

    def _opening(self, player: Player, cards: Cards, line: int) -> Opening:
        return Opening(player, cards, bool(cards) and self.setup.rules.opening != "free", line)

    def _takes_last_card(self, player: Player, cards: Cards) -> bool:
        if not self.hands.last_card_waits:
            return False
        if len(self._given_hands) == len(self.setup.seats) - 1:
            return True
        if self.as_played is None and self.setup.leader is not None:
            return player == self.setup.leader
        if self.as_played is None and self.setup.rules.swap == "none":
            return DECK[0] in cards
        return len(cards) > self.hands.dealt_each

    def _show(self, player: Player, cards: Cards, *, with_last_card: bool) -> None:
        self.hands.check(player, cards, extra=with_last_card)
        if with_last_card:
            self.hands.give_last_card(player)
        self.hands.show(player, cards)

    def _check_swap(self, player: Player, other: Player) -> None:
        if self.opened:
            raise Refusal(Fault.SWAP_TOO_LATE, player=player)
        if player == other:
            raise Refusal(Fault.SWAP_WITH_SELF, player=player)
