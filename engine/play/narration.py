"""What happened, and what is owed next, in sentences."""

from collections.abc import Iterable
from typing import Any

from engine import events
from engine.events import Event
from engine.messages.remarks import Phrase, Remark, remark
from engine.messages.remarks import gettext_noop as _
from engine.play.setup import Setup, Swap


class Said(Phrase):
    DEALS = "deals", _("{player} deals.")
    DEALER_DRAWN = "deals", _("Draw for the dealer.")
    LEADS = "leads", _("{player} leads.")
    LOWEST_LEADS = "leads", _("Whoever holds the lowest card leads.")
    OWES_TRIBUTE = "swap", _("{player} gives {other} their highest {count}.")
    OWES_RETURN = "swap", _("{player} gives {other} any {count} back.")
    OWES_HIGHEST_CARD = "swap", _("{player} gives {other} their highest card.")
    OWES_ANY_CARD = "swap", _("{player} gives {other} any card back.")
    NEW_GAME = "game", _("A new game.")
    TAG = "tag", _("{name}: {value}.")
    STAKE = "tag", _("The stake is {value}.")
    PASSES_IMPLIED = "tag", _("Passes need not be recorded.")
    PASSES_WRITTEN = "tag", _("Every pass is recorded.")
    FRESH_START = "tag", _("A first game: nothing is owed from the game before.")
    SEATS = "seats", _("In order of play: {players}.")
    HOLDS = "holds", _("{player} is dealt {cards}.")
    GIVES = "gives", _("{player} gives {cards} to {other}.")
    TRADES = "trades", _("{player} trades {cards} for {taken} with {other}.")
    CLAIMS = "claims", _("{player} wins at once with {cards}.")
    WINS_INSTANTLY = "claims", _("{player} wins at once.")
    PLAYS = "plays", _("{player} plays {cards}.")
    STACKS = "stacks", _("{player} stacks {cards}.")
    BOMBS = "bombs", _("{player} bombs with {cards}.")
    PASSES = "passes", _("{player} passes.")
    STANDS = "ruling", _("It stands by a ruling: “{reason}”.")
    OUT = "out", _("{player} goes out, with plays that were not recorded.")
    LEFT = "left", _("{player} was left with {cards}.")
    RESULT = "result", _("Result: {players}.")
    COUNTED_RESULT = "result", _("{player} won. Cards left: {counts}.")
    SCORES = "scores", _("Scores: {scores}.")
    PAYS = "pays", _("{player} pays {other} {stakes}: “{reason}”.")
    CHOPS = "chops", _("{player} chopped {other}: {valuables}.")
    STUCK = "stuck", _("{player} was left with {valuables}.")
    FROZEN = "frozen", _("Frozen: {players}.")
    PENALTY = "penalty", _("{player} pays each player a penalty of {stakes}: “{reason}”.")
    VOID = "void", _("The game is void: “{reason}”.")
    AS_PLAYED = "as_played", _("The lead and swaps stand as played: “{reason}”.")
    PLAYED_AFTER = (
        "as_played",
        _("The deal, swaps and lead go by the game before as the table knew it."),
    )


_SAID = {
    events.Tag: Said.TAG,
    events.NewGame: Said.NEW_GAME,
    events.Seats: Said.SEATS,
    events.Deals: Said.DEALS,
    events.Holds: Said.HOLDS,
    events.Gives: Said.GIVES,
    events.Trades: Said.TRADES,
    events.Claims: Said.CLAIMS,
    events.Play: Said.PLAYS,
    events.Pass: Said.PASSES,
    events.Out: Said.OUT,
    events.Left: Said.LEFT,
    events.Result: Said.RESULT,
    events.Pays: Said.PAYS,
    events.Chops: Said.CHOPS,
    events.Stuck: Said.STUCK,
    events.Frozen: Said.FROZEN,
    events.Penalty: Said.PENALTY,
    events.Void: Said.VOID,
    events.AsPlayed: Said.AS_PLAYED,
}


def narrate(event: Event, *, bomb: bool = False) -> Remark:
    facts: dict[str, Any] = {field: getattr(event, field) for field in event.__match_args__}
    match event:
        case events.PlayedAfter():
            return remark(Said.PLAYED_AFTER)
        case events.Scores(players, amounts):
            return remark(Said.SCORES, scores=tuple(zip(players, amounts, strict=True)))
        case events.Result(players, counts) if len(counts) > 1 and None not in counts[1:]:
            left = tuple(zip(players[1:], counts[1:], strict=True))
            return remark(Said.COUNTED_RESULT, player=players[0], counts=left)
        case events.Tag("Stake"):
            phrase = Said.STAKE
        case events.Tag("Passes", value):
            phrase = Said.PASSES_IMPLIED if value == "implied" else Said.PASSES_WRITTEN
        case events.Tag("Start", "fresh"):
            phrase = Said.FRESH_START
        case events.Play(mark="stacks"):
            phrase = Said.STACKS
        case events.Play(mark=mark) if bomb or mark:
            phrase = Said.BOMBS
        case events.Claims(cards=()):
            phrase = Said.WINS_INSTANTLY
        case _:
            phrase = _SAID[type(event)]
    ruling = facts.get("ruling")
    return Remark(phrase, facts, cause=remark(Said.STANDS, reason=ruling) if ruling else None)


def duties(setup: Setup, owed: Iterable[Swap] | None = None) -> list[Remark]:
    """Who deals, who gives what to whom, and who leads. `owed` is the swaps not yet made."""
    dealer, leader = setup.dealer, setup.leader
    return [
        remark(Said.DEALS, player=dealer) if dealer else remark(Said.DEALER_DRAWN),
        *map(duty_to_give, setup.swaps if owed is None else owed),
        remark(Said.LEADS, player=leader) if leader else remark(Said.LOWEST_LEADS),
    ]


def duty_to_give(swap: Swap) -> Remark:
    giver, receiver, cards, kind = swap
    return remark(_owes(kind, cards), player=giver, other=receiver, count=cards)


def _owes(kind: str, cards: int) -> Said:
    if kind == "highest":
        return Said.OWES_HIGHEST_CARD if cards == 1 else Said.OWES_TRIBUTE
    return Said.OWES_ANY_CARD if cards == 1 else Said.OWES_RETURN
