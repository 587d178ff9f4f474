"""Puts each choice for a half-seen play to the trick, and what is left of them to the hands."""

from dataclasses import dataclass, replace
from functools import lru_cache

from engine.cards import (
    DECK,
    UNSEEN,
    Card,
    Cards,
    all_exact,
    could_be,
    in_order,
    rank_alone,
    rank_of,
    seen,
)
from engine.combinations import Combination
from engine.events import Play, Player
from engine.messages.refusals import Fault, Refusal
from engine.play.half_seen.choices import (
    REMEMBERED,
    Answer,
    Choice,
    Choices,
    answers,
    beats_some,
    choices,
    choices_for,
)
from engine.play.half_seen.entries import Entry
from engine.play.half_seen.hands import HalfSeenHands
from engine.play.half_seen.record import Record
from engine.play.trick import Move, Top, Trick
from engine.rules.rule_set import decks_for


@dataclass(slots=True)
class HalfSeenTrick(Trick):
    """A trick whose top play may be any of `choices`."""

    choices: Choices | None = None

    @classmethod
    def of(cls, trick: Trick) -> "HalfSeenTrick":
        if isinstance(trick, cls):
            return trick
        top = trick.top
        tops = choices([Choice(top.combination, top.is_bomb)]) if top else None
        return cls(
            trick.seats, trick.rules, trick.turn, trick.out, trick.passed, top, trick.lead_due, tops
        )

    def is_beaten_by(self, play: Combination) -> bool:
        if self.top and self.choices and all_exact(play.cards):
            return beats_some(self.rules, play, self.choices)
        return bool(self._answers(play.cards))

    def is_bomb(self, play: Combination) -> bool:
        return {kept.each[0].is_bomb for kept, _, _ in self._answers(play.cards)} == {True}

    def _answers(self, cards: Cards) -> tuple[Answer, ...]:
        """The choices for these cards that beat some choice for the top play."""
        rules = str(self.rules)
        plays = choices_for(rules, decks_for(len(self.seats)), cards)
        if self.top is None or self.choices is None or isinstance(plays, Fault):
            return ()
        return answers(rules, self.choices, plays)

    def supposing(self, top: Choice | None) -> Trick:
        """The ordinary trick that this would be."""
        on_top = Top(self.top.player, *top) if top and self.top else None
        return Trick(
            self.seats, self.rules, self.turn, self.out, self.passed, on_top, self.lead_due
        )


@dataclass(slots=True)
class Allowed:
    """What the trick allows a play to be."""

    choices: Choices
    move: Move
    out_of_turn: bool = False
    """Whether it came ahead of its turn whichever choice it was."""


def judge_in_trick(trick: HalfSeenTrick, move: Play, plays: Choices | Fault, rules: str) -> Allowed:
    player, mark, tops = move.player, move.mark, trick.top and trick.choices
    if isinstance(plays, Fault):
        raise Refusal(plays, player=player, cards=move.cards)
    in_turn = trick.turn == player and mark is None
    if in_turn and (plain := _in_turn(rules, None if trick.lead_due else tops, plays)):
        return plain
    if not tops:
        return Allowed(plays, trick.judge(player, plays.each[0].play, mark))
    allowed, refusal = [], None
    for kept, example, top in answers(rules, tops, plays) or [_nearest_miss(tops, plays)]:
        supposed = trick.supposing(top)
        try:
            kind = supposed.judge(player, example, mark)
        except Refusal as refused:
            refusal = refusal or refused
            continue
        early = (
            player != trick.turn
            and kind is not Move.STACK
            and supposed.jumps_the_turn(player, example)
        )
        allowed.append(Allowed(kept, kind, early))
    if not allowed:
        assert refusal
        assert trick.top
        as_written = {"cards": move.cards, "top": trick.top.combination.cards}
        refusal.facts |= {key: as_written[key] for key in as_written.keys() & refusal.facts.keys()}
        raise refusal
    return _any_of(allowed)


@lru_cache(REMEMBERED)
def _in_turn(rules: str, tops: Choices | None, plays: Choices) -> Allowed | None:
    """The player whose turn it is may lead anything, or answer with whatever beats the top."""
    if tops is None:
        return Allowed(plays, Move.LEAD)
    allowed = [
        Allowed(kept, Move.BOMB if kept.each[0].is_bomb else Move.ANSWER)
        for kept, _, _ in answers(rules, tops, plays)
    ]
    return _any_of(allowed) if allowed else None


def _any_of(allowed: list[Allowed]) -> Allowed:
    if len(allowed) == 1:
        return allowed[0]
    kinds = {each.move for each in allowed}
    return Allowed(
        choices(choice for each in allowed for choice in each.choices.each),
        kinds.pop() if len(kinds) == 1 else Move.ANSWER,
        all(each.out_of_turn for each in allowed),
    )


def as_opening(move: Play, lowest: Card) -> Play:
    """The lowest card of the pack can only be itself, whatever else the play held."""
    for stand_in in (DECK[0], rank_alone(0), UNSEEN):
        if lowest == DECK[0] and stand_in in move.cards:
            at = move.cards.index(stand_in)
            return replace(move, cards=in_order([lowest, *move.cards[:at], *move.cards[at + 1 :]]))
    return move


def can_open(choice: Choice, cards: Cards, lowest: Card) -> bool:
    first = choice.play.cards[0]
    if choice.play.shape.length > 1 and first not in cards:
        first = could_be(rank_alone(rank_of(first)))[0]
    return first <= lowest


def judge_in_hand(hands: HalfSeenHands, entry: Entry) -> Record:
    """The record with this play in it, if the player can have had the cards."""
    record = hands.record
    if entry.cards[-1] == UNSEEN and entry.by_the_rules:
        if not (kept := record.stock.allowed(entry, counted=False)):
            raise not_held(hands, entry, entry.choices.ranks if entry.choices else None)
        entry = entry.narrowed(kept)
    if after := record.with_entry(entry):
        return after
    raise not_held(hands, entry)


def not_held(hands: HalfSeenHands, entry: Entry, ranks: Cards | None = None) -> Refusal:
    """Names the earlier play that most likely has the cards."""
    player, cards, record = entry.player, entry.cards, hands.record
    decks, plays = record.start.decks, [each for each in record.entries if each.move]
    for card in seen(cards):
        if card in DECK and cards.count(card) > decks:
            return Refusal(Fault.CARD_REPEATED, player=player, cards=(card,))
        had = [play for play in plays for each in play.cards if each == card]
        if card in DECK and had and len(had) + cards.count(card) > decks:
            return _because_of(had[-1], Fault.CARD_PLAYED, player, (card,))
    wanted = {rank_of(card) for card in ranks or seen(cards)}
    suspects = [
        (bool(set(sure) & set(cards) & set(DECK)), max(play.cards) >= UNSEEN, number)
        for number, (play, sure) in enumerate(zip(plays, hands.certain.plays, strict=True))
        if wanted & set(map(rank_of, sure))
    ]
    hand = record.start.hands[player]
    lacks_rank = not hand.unknown and wanted - set(map(rank_of, hand.known))
    if not suspects or lacks_rank or not record.stock.has_room(player, cards):
        return Refusal(Fault.HAND_FULL, player=player, cards=cards)
    return _because_of(plays[max(suspects)[-1]], Fault.NO_SUITS_FIT, player, cards)


def _because_of(play: Entry, fault: Fault, player: Player, cards: Cards) -> Refusal:
    return Refusal(fault, player=player, cards=cards, **play.named)


def _nearest_miss(tops: Choices, plays: Choices) -> tuple[Choices, Combination, Choice]:
    """Where no choice beats the top, the one whose refusal says most."""
    alike = [(top, c.play) for top in tops.each[:8] for c in plays.each if c.play.matches(top.play)]
    top, play = alike[-1] if alike else (tops.each[0], plays.each[-1].play)
    return plays, play, top
