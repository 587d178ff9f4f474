"""What a half-seen play could have been, and which of those choices beat which.

The rules are passed as their text, which is quick to look up in a cache.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Final, NamedTuple, TypeAlias

from engine.cards import (
    RANKS,
    UNSEEN,
    Card,
    Cards,
    by_rank,
    card_of,
    could_be,
    in_order,
    is_exact,
    rank_alone,
    rank_of,
    seen,
    suit_of,
    without,
)
from engine.combinations import IRREGULAR, Combination, Shape, classify
from engine.messages.refusals import Fault
from engine.rules.rule_set import Rules

REMEMBERED: Final = 1 << 14
_MOST_OF_A_RANK: Final = 8

Link: TypeAlias = frozenset[tuple[Cards, Cards]]
"""The pairs of ends, of one play and of the next, in which the second beats the first."""


class Choice(NamedTuple):
    play: Combination
    """Only its top rank decides what it beats, so one choice stands for all the suits below."""
    is_bomb: bool = False

    @property
    def end(self) -> Cards:
        """Its cards of the top rank."""
        top = rank_of(self.play.high)
        return tuple([card for card in self.play.cards if rank_of(card) == top])


class Choices:
    """Low to high. `choices()` gives equal ones as one object, so they are quick to compare."""

    __slots__ = ("each", "ranks", "shape")

    def __init__(self, each: tuple[Choice, ...]) -> None:
        self.each = each
        shapes = {choice.play.shape for choice in each}
        tops = {rank_of(choice.play.high) for choice in each}
        self.shape: Shape = shapes.pop() if len(shapes) == 1 else IRREGULAR
        self.ranks: Cards | None = None
        """The play by ranks alone, if every choice agrees on them."""
        if self.shape != IRREGULAR and len(tops) == 1:
            self.ranks = tuple(rank_alone(rank_of(card)) for card in each[0].play.cards)

    def __deepcopy__(self, _memo: object) -> "Choices":
        return self

    def where(self, fits: Callable[[Choice], object]) -> "Choices | None":
        kept = tuple(filter(fits, self.each))
        if len(kept) == len(self.each):
            return self
        return choices(kept) if kept else None


class Answer(NamedTuple):
    """The choices of one shape that beat the top, as bombs or not, and an example."""

    choices: Choices
    example: Combination
    top: Choice


_one_of_each = lru_cache(REMEMBERED)(Choices)
as_written = lru_cache(REMEMBERED)(Combination)
"""A play for the top of the trick, with its cards as they were recorded."""


def choices(each: Iterable[Choice]) -> Choices:
    return _one_of_each(tuple(sorted(each, key=lambda c: (c.play.high, c.play.cards, c.is_bomb))))


@lru_cache(REMEMBERED)
def choices_for(rules: str, decks: int, cards: Cards) -> Choices | Fault:
    """Every combination that the cards could make, or why they can make none."""
    rule_set = Rules.parse(rules)
    plays = [play for ranks in _ranks(rule_set, cards) for play in _plays(ranks, decks)]
    if legal := [Choice(play) for play in plays if not rule_set.fault_in(play)]:
        return choices(legal)
    return (rule_set.fault_in(plays[0]) if plays else None) or Fault.NO_COMBINATION


def whatever_they_make(rules: str, decks: int, cards: Cards) -> Choices:
    """For a play that a ruling lets stand, which need be no combination."""
    if isinstance(legal := choices_for(rules, decks, cards), Choices):
        return legal
    lowest = in_order(rank_alone(0) if card == UNSEEN else card for card in cards)
    return choices(Choice(Combination(IRREGULAR, play.cards)) for play in _plays(lowest, decks))


def with_ranks(cards: Cards, ranks: Cards) -> Cards:
    """The cards, with those of `ranks` that they lack in place of the unseen ones."""
    known = seen(cards)
    return in_order([*known, *without(ranks, (rank_alone(rank_of(card)) for card in known))])


def suits_for(cards: Cards, decks: int) -> list[Cards]:
    """Every way to give suits to cards of one rank."""
    exact = [card for card in cards if is_exact(card)]
    deck, missing = could_be(rank_alone(rank_of(cards[0]))), len(cards) - len(exact)
    ways = [
        tuple(sorted([*exact, *more]))
        for more in combinations_with_replacement(deck, min(missing, _MOST_OF_A_RANK))
        if all(more.count(card) + exact.count(card) <= decks for card in more)
    ]
    # Too many of a rank are for the hands to refuse, which can say why.
    return [way for way in ways if len(way) == len(cards)] or [(*exact, *deck[-1:] * missing)]


@lru_cache(REMEMBERED)
def answers(rules: str, tops: Choices, plays: Choices) -> tuple[Answer, ...]:
    rule_set = Rules.parse(rules)
    lowest_first = _easiest(rules, tops)
    found: dict[tuple[Shape, bool], tuple[list[Choice], Choice]] = {}
    for alike in _alike(rule_set, plays):
        play = alike[0].play
        if top := next((top for top in lowest_first if _beats(rule_set, play, top)), None):
            bomb = rule_set.bomb_table.is_bomb(play, top.play, top.is_bomb)
            kept, _ = found.setdefault((play.shape, bomb), ([], top))
            kept += [Choice(choice.play, bomb) for choice in alike]
    return tuple(Answer(choices(kept), kept[0].play, top) for kept, top in found.values())


def beats_some(rules: Rules, play: Combination, tops: Choices) -> bool:
    return any(_beats(rules, play, top) for top in _easiest(str(rules), tops))


@lru_cache(REMEMBERED)
def beaten(rules: str, tops: Choices, plays: Choices) -> Choices:
    """What the top play can still have been, now that one of `plays` has beaten it."""
    rule_set = Rules.parse(rules)
    highest_first = [choice.play for choice in _first_of_each_kind(rule_set, plays.each[::-1])]
    kept = [
        top
        for alike in _alike(rule_set, tops)
        if any(_beats(rule_set, play, alike[0]) for play in highest_first)
        for top in alike
    ]
    return choices(kept) if kept else tops


@lru_cache(REMEMBERED)
def link(rules: str, tops: Choices, plays: Choices) -> Link | None:
    """For two plays whose ranks are known. None if any suits will do."""
    rule_set = Rules.parse(rules)
    pairs = [(top, play) for top in tops.each for play in plays.each]
    fitting = [(top, play) for top, play in pairs if _beats(rule_set, play.play, top)]
    if len(fitting) == len(pairs):
        return None
    return frozenset((top.end, play.end) for top, play in fitting)


def _beats(rules: Rules, play: Combination, top: Choice) -> bool:
    return rules.beats(play, top.play) or rules.bomb_table.is_bomb(play, top.play, top.is_bomb)


def _alike(rules: Rules, among: Choices) -> list[list[Choice]]:
    """In groups that the rules cannot tell apart, so that one of each is enough to try."""
    groups: dict[object, list[Choice]] = {}
    for choice in among.each:
        groups.setdefault((choice.play.high, _kind(rules, choice)), []).append(choice)
    return list(groups.values())


@lru_cache(REMEMBERED)
def _easiest(rules: str, tops: Choices) -> list[Choice]:
    return _first_of_each_kind(Rules.parse(rules), tops.each)


def _first_of_each_kind(rules: Rules, among: Iterable[Choice]) -> list[Choice]:
    """Of one kind, the lowest is the easiest to beat and the highest beats the most."""
    first: dict[object, Choice] = {}
    for choice in among:
        first.setdefault(_kind(rules, choice), choice)
    return list(first.values())


def _kind(rules: Rules, choice: Choice) -> object:
    play = choice.play
    trait = rules.suit_table.followed.get(play.shape)
    return play.shape, trait and tuple(map(trait.of, play.cards)), play.ends_in_two, choice.is_bomb


def _ranks(rules: Rules, cards: Cards) -> Iterator[Cards]:
    """Each way to give ranks to the unseen cards."""
    if UNSEEN not in cards:
        yield cards
        return
    for width, length in sorted(shape for shape in rules.shapes if shape.size == len(cards)):
        for low in range(len(RANKS) - length + 1):
            ranks = tuple(rank_alone(rank) for rank in range(low, low + length)) * width
            if len(filled := with_ranks(cards, ranks)) == len(cards):
                yield filled


def _plays(cards: Cards, decks: int) -> Iterator[Combination]:
    """One for each choice of suits in the top rank. The ranks below follow suit where they can."""
    top = tuple(by_rank(cards)[rank_of(cards[-1])])
    for end in suits_for(top, decks):
        below = (_in_suit(card, suit_of(end[-1])) for card in cards[: -len(top)])
        yield classify(tuple(sorted([*below, *end])))


def _in_suit(card: Card, suit: int) -> Card:
    return card if is_exact(card) else card_of(rank_of(card), suit)
