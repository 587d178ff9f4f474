"""What the better play does that the one made did not. Each reason is a fact about the cards."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.cards import TWO, Cards, blurred, in_order, rank_of, without
from engine.combinations import QUAD, SINGLE, TRIPLE, Combination, classify
from engine.endgame.moves import Holding
from engine.events import Pass, Play, Player
from engine.messages.remarks import Phrase, Remark, remark
from engine.messages.remarks import gettext_noop as _
from engine.play.game import Game
from engine.review.choices import as_noted, cards_of, with_suits
from engine.rules.rule_set import Rules


class Why(Phrase):
    GOES_OUT = "goes_out", _("It plays the last cards.")
    ONE_CARD = "one_card", _("{other} has one card left, and is less likely to beat this.")
    HIGHER_FIRST = "higher_first", _("It plays the higher cards first, and saves {cards} for last.")
    KEEPS_QUAD = "keeps_quad", _("It keeps the quad {cards} whole.")
    KEEPS_PAIRS = "keeps_pairs", _("It keeps the run of pairs {cards} whole.")
    SAVES_TWO = "saves_two", _("It saves {cards} for later.")
    KEEPS_RUN = "keeps_run", _("It keeps the straight {cards} whole.")
    KEEPS_TRIPLE = "keeps_triple", _("It keeps the triple {cards} whole.")
    KEEPS_PAIR = "keeps_pair", _("It keeps the pair {cards} whole.")
    SHEDS_LOOSE = "sheds_loose", _("It gets rid of {cards}, which is in no combination.")
    STAYS_IN = "stays_in", _("It gets rid of {cards}, and stays in the trick.")
    FEWER_LOOSE = "fewer_loose", _("It leaves fewer cards that are in no combination.")
    SHEDS_MORE = "sheds_more", _("It gets rid of more cards at once.")
    HIGHER = "higher", _("It is harder to beat.")
    LOWER = "lower", _("It gets rid of lower cards, and keeps {cards}.")
    KEEPS = "keeps", _("It keeps {cards} for another trick.")
    SAME_TRICK = "same_trick", _("It goes on with the trick, in which the others have passed.")
    NEW_TRICK = "new_trick", _("It starts a new trick.")


class _Outcome(NamedTuple):
    """A move and the hand that it leaves, with suits put to the cards that lack them."""

    spent: Cards
    kept: Holding

    @classmethod
    def of(cls, move: Play | Pass, hand: Cards, rules: Rules) -> "_Outcome":
        kept = with_suits(in_order(without(hand, cards_of(move))))
        return cls(with_suits(cards_of(move)), Holding.of(kept, rules))

    @property
    def loose(self) -> int:
        combined = {card for c in self.kept.combinations if c.shape != SINGLE for card in c.cards}
        return sum(card not in combined for card in self.kept.cards)


def reason(game: Game, hand: Cards, played: Play | Pass, better: Play | Pass) -> Remark:
    """The most telling one that is true."""
    return next(_reasons(game, hand, played, better))


def _reasons(game: Game, hand: Cards, played: Play | Pass, better: Play | Pass) -> Iterator[Remark]:
    if isinstance(better, Play) and better.cards == cards_of(played):
        yield remark(Why.SAME_TRICK if better.mark else Why.NEW_TRICK)
    old, new = (_Outcome.of(move, hand, game.rules) for move in (played, better))
    saved = in_order(without(cards_of(played), cards_of(better)))
    if not new.kept.cards:
        yield remark(Why.GOES_OUT)
    if len(old.spent) == 1 and (len(new.spent) > 1 or _is_higher(new.spent, old.spent)):
        yield from (remark(Why.ONE_CARD, other=p) for p in _down_to_one(game, played.player))
    two_plays_left = old.spent and blurred(new.kept.cards) == blurred(old.spent)
    if two_plays_left and rank_of(new.spent[-1]) > rank_of(old.spent[-1]):
        yield remark(Why.HIGHER_FIRST, cards=cards_of(played))

    left = in_order(without(hand, cards_of(better)))
    whole = [(_keeping(c), as_noted(c.cards, left)) for c in _broken(old, new)]
    if _twos(old.spent) > _twos(new.spent):
        whole.append((Why.SAVES_TWO, tuple(card for card in saved if rank_of(card) == TWO)))
    whole.sort(key=lambda each: (list(Why).index(each[0]), -len(each[1])))
    yield from (remark(why, cards=cards) for why, cards in whole)

    if not old.spent:
        was_loose = len(new.spent) == 1 and _is_loose(new.spent, old.kept)
        yield remark(Why.SHEDS_LOOSE if was_loose else Why.STAYS_IN, cards=cards_of(better))
    if new.spent and new.loose < old.loose:
        yield remark(Why.FEWER_LOOSE)
    if len(new.spent) > len(old.spent):
        yield remark(Why.SHEDS_MORE)
    if _is_higher(new.spent, old.spent):
        yield remark(Why.HIGHER)
    lower = new.spent and rank_of(new.spent[-1]) < rank_of(old.spent[-1])
    yield remark(Why.LOWER if lower else Why.KEEPS, cards=saved)


def _broken(old: _Outcome, new: _Outcome) -> Iterator[Combination]:
    """What the better play keeps, and the one made took apart without playing it."""
    still_there = {blurred(c.cards) for c in old.kept.combinations}
    for combination in new.kept.combinations:
        ranks = blurred(combination.cards)
        if len(ranks) > 1 and ranks not in still_there and without(ranks, blurred(old.spent)):
            yield combination


def _keeping(combination: Combination) -> Why:
    shape = combination.shape
    if shape.width == QUAD.width:
        return Why.KEEPS_QUAD
    if shape.length > 1:
        return Why.KEEPS_RUN if shape.width == 1 else Why.KEEPS_PAIRS
    return Why.KEEPS_TRIPLE if shape == TRIPLE else Why.KEEPS_PAIR


def _is_higher(ours: Cards, theirs: Cards) -> bool:
    alike = bool(ours and theirs) and classify(ours).shape == classify(theirs).shape
    return alike and rank_of(ours[-1]) > rank_of(theirs[-1])


def _is_loose(card: Cards, hand: Holding) -> bool:
    several = (c for c in hand.combinations if c.shape != SINGLE)
    return all(without(blurred(card), blurred(c.cards)) for c in several)


def _twos(cards: Cards) -> int:
    return sum(rank_of(card) == TWO for card in cards)


def _down_to_one(game: Game, player: Player) -> Iterator[Player]:
    """The opponents with one card who could answer."""
    trick = game.trick
    for other in game.finish.still_in:
        may_answer = trick.lead_due or other not in trick.passed
        if other != player and may_answer and game.hands.count(other) == 1:
            yield other
