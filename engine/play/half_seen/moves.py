"""A play, or the cards left, judged in full. Nothing here changes the game."""

from dataclasses import dataclass, replace

from engine.cards import Cards, by_rank, in_order, is_exact, rank_alone, without
from engine.combinations import Combination
from engine.events import Play, Player
from engine.messages.findings import Finding
from engine.messages.refusals import Fault, Refusal
from engine.messages.remarks import Remark, remark
from engine.play.chops import Charge, Chop
from engine.play.deal import Deal
from engine.play.half_seen import prices
from engine.play.half_seen.choices import Choice, choices, choices_for, whatever_they_make
from engine.play.half_seen.entries import Entry
from engine.play.half_seen.hands import HalfSeenHands
from engine.play.half_seen.judge import (
    Allowed,
    HalfSeenTrick,
    as_opening,
    can_open,
    judge_in_hand,
    judge_in_trick,
    not_held,
)
from engine.play.half_seen.record import Record
from engine.play.rulings import excuse_move
from engine.play.setup import Setup
from engine.play.trick import Move, is_forced
from engine.rules.valuables import Valuables


@dataclass(slots=True)
class Verdict:
    record: Record
    """With the play as its last entry."""
    findings: list[Remark]
    excused: bool


def judge_play(
    move: Play, line: int, trick: HalfSeenTrick, hands: HalfSeenHands, deal: Deal
) -> Verdict:
    player, start = move.player, hands.record.start
    if player in trick.out:
        raise Refusal(Fault.ALREADY_OUT, player=player)
    as_played, limit, broken = None, None, []
    if not deal.opened:
        as_played, broken = deal.as_played, deal.tributes.unpaid()
        if move.ruling is None and as_played is None:
            limit = deal.card_to_open_with()
    allowed = None
    try:
        allowed = _by_the_rules(move, trick, hands, deal, limit)
    except Refusal as refusal:
        broken.append(refusal)
    excuses = (
        excuse_move(move, broken, as_played, line) if broken or move.ruling is not None else []
    )
    if len(move.cards) > hands.count(player):
        raise Refusal(Fault.HAND_FULL, player=player, cards=move.cards)
    if allowed and move.ruling is None:
        cards = move.cards if limit is None else as_opening(move, limit).cards
        entry = Entry(player, cards, line, allowed.move, allowed.choices, True, limit)
    else:
        plays = whatever_they_make(start.rules, start.decks, move.cards)
        kind = (
            allowed.move
            if allowed
            else trick.as_it_stood(Combination(plays.shape, move.cards), move)
        )
        each = (Choice(choice.play, kind is Move.BOMB) for choice in plays.each)
        entry = Entry(player, move.cards, line, kind, choices(each))
    findings = excuses
    if allowed and allowed.out_of_turn:
        early = remark(Finding.OUT_OF_TURN, line, player=player, cards=move.cards, other=trick.turn)
        findings = [*excuses, early]
    return Verdict(judge_in_hand(hands, entry), findings, bool(excuses))


def may_answer(move: Play, trick: HalfSeenTrick, hands: HalfSeenHands, deal: Deal) -> bool:
    """Whether some choice of cards would beat the top, now or when the turn comes round."""
    # It never comes round to a player who has passed, who can only bomb.
    then = trick if move.player in trick.passed else replace(trick, turn=move.player)
    try:
        judge_play(Play(move.player, move.cards), 0, then, hands, deal)
    except Refusal:
        return False
    return True


def chop_in(record: Record, hands: HalfSeenHands, setup: Setup) -> Chop | None:
    """All that is bombed in the trick, for a record whose last play is a bomb."""
    target, bomb = record.entries[-2:]
    if target.player == bomb.player:
        return None
    certain, escaped = hands.certain_if(record), not hands.count(target.player)
    paid = setup.rules.pays_chops and not setup.face_down
    held: Valuables = ()
    for number in prices.bombed(record):
        found = prices.of_play(certain, number, setup.rules.prices)
        if found is None and paid and not escaped:
            raise Refusal(Fault.PRICE_UNSEEN, **record.entries[number].named)
        held += found or ()
    return Chop(bomb.player, target.player, Charge(held, bomb.line), escaped)


def judge_left(hands: HalfSeenHands, player: Player, cards: Cards, line: int) -> Record:
    """`cards` are all that the player has shown."""
    shown = Entry(player, cards, line)
    record = hands.record
    others = [entry for entry in record.entries if entry.move or entry.player != player]
    again = len(others) < len(record.entries)
    if after := record.with_entries((*others, shown)) if again else record.with_entry(shown):
        return after
    raise not_held(hands, shown)


def shown_together(earlier: Cards, cards: Cards) -> Cards:
    """A card that is shown twice counts once, also if it lacked its suit one of the times."""
    if not earlier:
        return cards
    together = []
    for rank, (before, now) in enumerate(zip(by_rank(earlier), by_rank(cards), strict=True)):
        exact = [*filter(is_exact, before), *without(filter(is_exact, now), before)]
        together += exact + [rank_alone(rank)] * (max(len(before), len(now)) - len(exact))
    return in_order(together)


def _by_the_rules(
    move: Play, trick: HalfSeenTrick, hands: HalfSeenHands, deal: Deal, limit: int | None
) -> Allowed:
    player, cards, start, rules = move.player, move.cards, hands.record.start, trick.rules
    allowed = judge_in_trick(trick, move, choices_for(start.rules, start.decks, cards), start.rules)
    if not deal.opened:
        deal.check_opening(player, cards)
    if limit is not None:
        opening = as_opening(move, limit).cards
        plays = choices_for(start.rules, start.decks, opening)
        if isinstance(plays, Fault) or not (
            kept := plays.where(lambda c: can_open(c, opening, limit))
        ):
            raise Refusal(Fault.OPENS_WITHOUT_LOWEST, player=player, cards=cards, lowest=(limit,))
        allowed = replace(allowed, choices=kept)
    if rules.out_on_twos == "no" and len(cards) == hands.count(player):
        kind = allowed.move
        kept = allowed.choices.where(
            lambda c: rules.may_go_out_with(c.play) or is_forced(c.play, kind)
        )
        if not kept:
            raise Refusal(Fault.OUT_ON_TWOS, player=player, cards=cards)
        allowed = replace(allowed, choices=kept)
    return allowed
