"""Looking back on a game with every card that came to light."""

from collections.abc import Iterator
from itertools import chain

from engine.cards import UNSEEN, Card, Cards, could_be
from engine.events import Player
from engine.messages.findings import Finding, Unseen
from engine.messages.remarks import Remark, remark
from engine.play.game import Game
from engine.play.half_seen.prices import may_have_chopped
from engine.rules import valuables


def findings(game: Game) -> tuple[Remark, ...]:
    found = [*game.deal.findings, *game.findings, *_wrong_opening(game), *_short_tributes(game)]
    found += _disproved_chop(game)
    return tuple(sorted(found, key=lambda finding: finding.line or 0))


def unchecked(game: Game) -> tuple[Remark, ...]:
    """What a finished game's record is too thin to check."""
    if not game.finish.by or game.voided is not None:
        return ()
    return (*_unseen_deal(game), *_half_seen(game), *_unseen_play(game), *_unseen_scores(game))


def _wrong_opening(game: Game) -> Iterator[Remark]:
    opening = game.deal.opening
    if opening and (disproof := opening.disproof(game.hands)):
        holder, card = disproof
        shown = _line_of(game, holder, card)
        finding = Finding.LOWER_CARD_PLAYED if shown else Finding.LOWER_CARD_HELD
        facts = {"player": opening.player, "other": holder, "lowest": (card,), "shown": shown}
        yield remark(finding, opening.line, **facts)


def _short_tributes(game: Game) -> Iterator[Remark]:
    tributes = game.deal.tributes
    for gift in tributes.given:
        if gift.swap.kind == "highest" and (kept := tributes.held_back(gift, game.hands)):
            giver = gift.swap.giver
            # After an unseen return, no one card is proof: only their number is.
            alone = UNSEEN not in tributes.returned_to(giver)
            shown = _line_of(game, giver, kept[-1]) if alone else None
            finding = Finding.HIGHER_CARD_PLAYED if shown else Finding.HIGHER_CARD_HELD
            evidence = kept[-1:] if shown else kept
            facts = {"player": giver, "cards": gift.cards, "kept": evidence, "shown": shown}
            yield remark(finding, gift.line, **facts)


def _disproved_chop(game: Game) -> Iterator[Remark]:
    """A chop noted in mid-game, which the plays after it counted again or left no cards for."""
    charges, finish = game.charges, game.finish
    if not charges.noted_chops or finish.scores or not (plays := game.plays):
        return
    shown = valuables.twos_in(chain(*game.hands.known.values())) if finish.by == "play" else ()
    for bomber, bombed, (held, line), _ in reversed(charges.noted_chops):
        frozen = {bomber, bombed} & set(finish.frozen)
        if line < plays[-1].line and (frozen or not charges.fit_the_pack(left=shown)):
            yield remark(Finding.CHOP_DISPROVED, line, player=bomber, other=bombed, valuables=held)
            return


def _line_of(game: Game, player: Player, card: Card) -> int | None:
    return next(
        (p.line for p in game.certain_plays if p.player == player and card in p.cards), None
    )


def _unseen_deal(game: Game) -> Iterator[Remark]:
    deal, hands = game.deal, game.hands
    if deal.dealer is None and deal.setup.dealer is not None:
        yield remark(Unseen.DEALER)
    if deal.claim:
        if not deal.claim.cards:
            yield remark(Unseen.CLAIM, game.finish.line, player=deal.claim.player)
        return
    for giver, receiver, cards, _ in deal.tributes.owed:
        yield remark(Unseen.SWAP, player=giver, other=receiver, count=cards)
    for (giver, _, _, kind), given, line in deal.tributes.given:
        if kind == "highest" and _may_hide(
            given, deal.tributes.returned_to(giver), hands.at_start(giver)
        ):
            yield remark(Unseen.TRIBUTE, line, player=giver)
    if deal.opening and deal.opening.in_doubt(hands):
        yield remark(Unseen.OPENING, deal.opening.line, player=deal.opening.player)


def _may_hide(tribute: Cards, returned: Cards, hand: Cards) -> bool:
    """Whether a higher card can have been kept without the record showing it."""
    if UNSEEN in (*tribute, *returned, *hand):
        return True
    return any(tribute[0] in could_be(card)[:-1] for card in hand if card > UNSEEN)


def _half_seen(game: Game) -> Iterator[Remark]:
    if not (hands := game.half_seen):
        return
    for player, (count, line) in game.missing.items():
        yield remark(Unseen.MISSING, line, player=player, count=count)
    for entry in hands.certain.entries:
        if entry.cards[-1] == UNSEEN:
            yield remark(Unseen.PLAY, entry.line, player=entry.player, count=len(entry.cards))
    if game.rules.pays_chops:
        for entry in may_have_chopped(hands.record):
            yield remark(Unseen.CHOP, entry.line, player=entry.player)
    if not hands.record.all_tried:
        yield remark(Unseen.UNTRIED)
    elif any(card > UNSEEN for cards in hands.played.values() for card in cards):
        yield remark(Unseen.SUITS)


def _unseen_play(game: Game) -> Iterator[Remark]:
    if game.finish.by in ("result", "scores"):
        if game.plays:
            yield remark(Unseen.LATER_PLAYS, game.finish.line, since=game.plays[-1].line)
        else:
            yield remark(Unseen.PLAYS, game.finish.line)
    elif game.finish.by == "play":
        by_the_rules = game.rules.pays_leftovers and not game.finish.scores
        for player, count in game.hands.unknown.items():
            priced = by_the_rules and player not in game.finish.went_out
            if count:
                owing = Unseen.SOME_LEFTOVERS if player in game.shown else Unseen.LEFTOVERS
                yield remark(owing if priced else Unseen.HAND, player=player, count=count)


def _unseen_scores(game: Game) -> Iterator[Remark]:
    if game.finish.scores:
        yield remark(Unseen.SCORES, game.finish.line)
        if game.charges.chops and game.rules.pays_chops:
            yield remark(Unseen.CHOPS_IN_SCORES, game.finish.line)
