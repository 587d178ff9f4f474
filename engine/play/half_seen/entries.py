"""The plays of a half-seen game, and what was known before the first of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from engine.cards import UNSEEN, Card, Cards, rank_of
from engine.events import Player
from engine.play.half_seen.choices import Choices, link, with_ranks
from engine.play.half_seen.parts import (
    Hand,
    Part,
    free_at_first,
    from_hand,
    joined,
    parts_of,
    unjoined,
)
from engine.play.hands import Hands
from engine.play.trick import Move
from engine.rules.rule_set import Rules, decks_for


@dataclass(slots=True)
class Entry:
    """A play, or cards that were shown at the end. Records share it, so it is never changed."""

    player: Player
    cards: Cards
    """With their ranks, once the choices agree on them."""
    line: int = 0
    move: Move | None = None
    choices: Choices | None = None
    by_the_rules: bool = False
    """False where a ruling let it stand, so that nothing follows from the rules."""
    limit: Card | None = None
    """For an opening, the highest that its lowest card can be."""

    @property
    def named(self) -> dict[str, object]:
        """The facts by which a refusal points to it."""
        return {"other": self.player, "top": self.cards, "since": self.line}

    def narrowed(self, choices: Choices) -> "Entry":
        cards = self.cards
        if cards[-1] == UNSEEN and choices.ranks and self.by_the_rules:
            cards = with_ranks(cards, choices.ranks)
        return Entry(
            self.player, cards, self.line, self.move, choices, self.by_the_rules, self.limit
        )


Use: TypeAlias = tuple[Part, tuple[int, ...]]
"""A part, and the number of the entry that each of its plays belongs to."""


class Start:
    """What was known when the first half-seen line came. The plays before it are in here."""

    def __init__(self, hands: Hands, rules: Rules, plays: int, opener: Player | None) -> None:
        """`opener` is about to take the last card, if one waits."""
        self.rules, self.decks = str(rules), decks_for(len(hands.seats))
        self.plays = plays
        self.played = {player: tuple(cards) for player, cards in hands.played.items()}
        self.whole_pack_dealt = hands.whole_pack_dealt
        unplaced = hands.unplaced
        self.unplaced = list(map(sum, zip(*[iter(unplaced)] * 4, strict=True)))
        """By rank."""
        self.hands: dict[Player, Hand] = {}
        self.known_ranks: dict[Player, int] = {}
        for seat, player in enumerate(hands.seats):
            known = tuple(sorted(hands.known[player]))
            unknown = hands.unknown[player] + (hands.last_card_waits and player == opener)
            self.hands[player] = Hand(seat, known, unknown, tuple(c for c in known if unplaced[c]))
            self.known_ranks[player] = sum({1 << rank_of(card) for card in known})
        self.partly_known = 0
        """As bits, the ranks that are known to be in a hand which has unknown cards too."""
        self.in_play = self.unplaced[:]
        for player, hand in self.hands.items():
            self.partly_known |= self.known_ranks[player] if hand.unknown else 0
            for card in hand.known:
                self.in_play[rank_of(card)] += 1
        self.free = free_at_first(unplaced, self.hands.values())

    def add(self, uses: list[Use], entries: Sequence[Entry], number: int) -> bool:
        """Adds that entry's parts. Returns whether they took in the last one that was there."""
        entry, owner = entries[number], (number,)
        choices = entry.choices if entry.by_the_rules and entry.cards[-1] != UNSEEN else None
        parts: Sequence[Part] = parts_of(self.rules, self.decks, entry.cards, choices, entry.limit)
        if known_ranks := self.known_ranks[entry.player]:
            parts = from_hand(parts, self.hands[entry.player], known_ranks)
        if not parts:
            return False
        last: Use = parts[-1], owner
        took_the_last = False
        if choices and entry.move is not Move.LEAD and number > self.plays:
            top = entries[number - 1]
            tops = top.choices if top.cards[-1] != UNSEEN else None
            if tops and (ends := link(self.rules, tops, choices)) is not None:
                if both := joined(uses[-1][0], parts[-1], ends):
                    last, took_the_last = (both, uses.pop()[1] + owner), True
                else:
                    last = unjoined(parts[-1]), owner
        for part in parts[:-1]:
            uses.append((part, owner))
        uses.append(last)
        return took_the_last

    def uses(self, entries: Sequence[Entry]) -> list[Use]:
        uses: list[Use] = []
        for number in range(self.plays, len(entries)):
            self.add(uses, entries, number)
        return uses
