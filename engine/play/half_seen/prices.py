"""Money is never guessed: a chop or a leftover is charged only at a price that is certain."""

from collections.abc import Iterable
from itertools import pairwise

from engine.cards import TWO, UNSEEN, rank_alone
from engine.combinations import classify
from engine.events import Player
from engine.messages.refusals import Fault, Refusal
from engine.play.finish import Finish
from engine.play.half_seen.certain import Certain
from engine.play.half_seen.entries import Entry
from engine.play.half_seen.record import Record
from engine.play.setup import Setup
from engine.play.trick import Move
from engine.rules import valuables
from engine.rules.valuables import Prices, Valuables


def bombed(record: Record) -> list[int]:
    """The numbers of the plays of the last trick that another player bombed for certain."""
    return [
        number
        for (number, top), (_, play) in pairwise((n, record.entries[n]) for n in record.trick)
        if play.player != top.player and (play.move is Move.BOMB or _bombs(play) == {True})
    ]


def may_have_chopped(record: Record) -> list[Entry]:
    """The answers that may have been bombs, and that no later bomb showed to be."""
    plays = [entry for entry in record.entries if entry.move]
    return [
        play
        for play, after in pairwise([*plays, None])
        if play and True in _bombs(play) and not (after and after.move is Move.BOMB)
    ]


def of_play(certain: Certain, number: int, prices: Prices) -> Valuables | None:
    """What a bombed play is charged as. None if its choices differ in price."""
    entry = certain.entries[number]
    if entry.choices is None:
        return valuables.in_play(classify(entry.cards), prices)
    found = entry.choices.each
    if rank_alone(TWO) in entry.cards and UNSEEN not in entry.cards:
        twos = certain.ways(number, TWO)
        found = tuple(choice for choice in found if choice.end in twos) or found
    return _at_one_price((valuables.in_play(choice.play, prices) for choice in found), prices)


def of_twos(certain: Certain, player: Player, prices: Prices) -> Valuables | None:
    """The 2s that the player certainly holds. None if their choices differ in price."""
    return of_twos_in(certain, certain.number_of_hand(player), prices)


def of_twos_in(certain: Certain, number: int, prices: Prices) -> Valuables | None:
    ways = sorted(certain.ways(number, TWO))
    return _at_one_price(map(valuables.twos_in, ways), prices) if ways else ()


def may_lack_a_price(record: Record, setup: Setup) -> bool:
    """Whether leftovers are charged, and some 2 was noted without its suit."""
    charged = setup.rules.pays_leftovers and not setup.face_down
    return charged and any(rank_alone(TWO) in entry.cards for entry in record.entries)


def check_leftovers(certain: Certain, finish: Finish, prices: Prices) -> None:
    """A 2 that may be among the unseen cards is not certain, so it is left out."""
    players = finish.losers if finish.by == "play" else ()
    unpriced = {player for player in players if of_twos(certain, player, prices) is None}
    for number, entry in reversed(list(enumerate(certain.entries))):
        if rank_alone(TWO) not in entry.cards:
            continue
        if entry.move is None:
            in_doubt = entry.player in unpriced
        else:
            stranded = finish.stranded.get(entry.player) is entry.cards
            in_doubt = bool(unpriced or stranded) and of_twos_in(certain, number, prices) is None
        if in_doubt:
            raise Refusal(Fault.PRICE_UNSEEN, **entry.named)


def _bombs(play: Entry) -> set[bool]:
    """Whether each choice for a play that was taken for an answer is a bomb."""
    answered = play.move is Move.ANSWER and play.choices
    return {choice.is_bomb for choice in answered.each} if answered else set()


def _at_one_price(found: Iterable[Valuables], prices: Prices) -> Valuables | None:
    by_price = {valuables.price(each, prices): each for each in found}
    return next(iter(by_price.values())) if len(by_price) == 1 else None
