"""Who pays whom, how much, and by which rule."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Final, NamedTuple, TypeAlias

from engine.events import Player, Players
from engine.messages.remarks import Phrase, Remark
from engine.messages.remarks import gettext_noop as _
from engine.messages.wording import plain
from engine.play.game import Game
from engine.rules.valuables import price


class Reason(Phrase):
    LOSER = "loser_pays", _("The last player pays each of the others.")
    PER_CARD = "per_card", _("{count} left, at one stake each.")
    INSTANT_WIN = "instant_win", _("An instant win costs each other player {stakes}.")
    PLACE = "place", _("{lower} pays {higher} {stakes}.")
    CHOP = "chop", _("Chopped (chặt): {valuables}, worth {stakes}.")
    LEFTOVERS = "leftovers", _("Left in hand (thối): {valuables}, worth {stakes}.")
    FROZEN = "frozen", _("Frozen (cóng): no card played, which costs {stakes}.")
    FROZEN_CARDS = "frozen", _("Frozen (cóng): no card played, so {count} cost {stakes}.")
    SCORES = "scores", _("By the scores as written.")
    SIDE_PAYMENT = "side_payment", _("A side payment of {stakes}: {reason}")
    PENALTY = "penalty", _("A penalty of {stakes} to each player: {reason}")


class Transfer(NamedTuple):
    payer: Player
    payee: Player
    amount: Decimal
    reason: Remark


_Due: TypeAlias = tuple[Player, Player, int | Decimal, Remark]
"""A transfer, still in stakes."""


def transfers(game: Game) -> tuple[Transfer, ...]:
    """Everything that a finished game pays."""
    won = (*_payout(game), *_side_payments(game)) if game.voided is None else ()
    return _priced(game, (*won, *_penalties(game)))


def transfers_so_far(game: Game) -> tuple[Transfer, ...]:
    """What a game in progress has run up: its chops, side payments and penalties."""
    return _priced(game, (*_chops(game), *_side_payments(game), *_penalties(game)))


def points(game: Game) -> dict[Player, Decimal]:
    """What each player scores in a finished game that is played for points."""
    if not game.rules.in_points or game.voided is not None:
        return {}
    scored = game.finish.scores or _points_by_place(game)
    return {player: scored.get(player, 0) * game.setup.stake for player in game.seats}


def net(players: Players, paid: Iterable[Transfer]) -> dict[Player, Decimal]:
    amounts = dict.fromkeys(players, Decimal(0))
    for payer, payee, amount, _why in paid:
        amounts[payer] -= amount
        amounts[payee] += amount
    return amounts


def _priced(game: Game, dues: Iterable[_Due]) -> tuple[Transfer, ...]:
    return tuple(
        Transfer(payer, payee, stakes * game.setup.stake, why)
        for payer, payee, stakes, why in dues
        if stakes
    )


def _due(
    payer: Player, payee: Player, stakes: int, why: Reason, line: int, **facts: object
) -> _Due:
    return payer, payee, stakes, Remark(why, {"stakes": stakes, **facts}, line)


def _payout(game: Game) -> Iterable[_Due]:
    if game.rules.in_points:
        return ()
    if game.finish.scores:
        return _as_scored(game)
    return _instant_win(game) if game.finish.by == "claim" else _PAYOUTS[game.rules.payout](game)


def _points_by_place(game: Game) -> Mapping[Player, int]:
    places = game.finish.places
    return {
        player: game.rules.points_for(place, below=sum(other > place for other in places.values()))
        for player, place in places.items()
        if place == 1 or game.finish.by != "claim"
    }


def _as_scored(game: Game) -> Iterator[_Due]:
    """The scores do not say who paid whom, so the lowest pays the highest first."""
    order, owed = game.finish.ranking.order, dict(game.finish.scores)
    for payer in reversed(order):
        for payee in order:
            if (stakes := min(-owed[payer], owed[payee])) > 0:
                owed[payer] += stakes
                owed[payee] -= stakes
                yield payer, payee, stakes, Remark(Reason.SCORES, {}, game.finish.line)


def _side_payments(game: Game) -> Iterator[_Due]:
    for paid, line in game.side_payments:
        facts = {"stakes": plain(paid.stakes), "reason": paid.reason}
        yield paid.player, paid.other, paid.stakes, Remark(Reason.SIDE_PAYMENT, facts, line)


def _loser_pays(game: Game) -> Iterator[_Due]:
    *others, loser = game.finish.ranking.order
    for player in others:
        yield _due(loser, player, 1, Reason.LOSER, game.finish.line)


def _per_card(game: Game) -> Iterator[_Due]:
    finish = game.finish
    for player, count in finish.cards_left.items():
        stakes, why = count, Reason.PER_CARD
        if player in finish.frozen:
            stakes, why = count * game.rules.frozen_factor, Reason.FROZEN_CARDS
        yield _due(player, finish.went_out[0], stakes, why, finish.line, count=count)


def _dem_la(game: Game) -> Iterator[_Due]:
    yield from _per_card(game)
    yield from _chops(game)
    for player in game.finish.cards_left:
        yield from _leftovers(game, player, game.finish.went_out[0])


def _southern(game: Game) -> Iterator[_Due]:
    yield from _southern_places(game)
    yield from _chops(game)
    finish = game.finish
    winner, last_out = finish.went_out[0], finish.went_out[-1]
    for player in finish.losers:
        if player in finish.frozen:
            yield _due(player, winner, game.rules.frozen, Reason.FROZEN, finish.line)
        yield from _leftovers(game, player, winner if player in finish.frozen else last_out)


def _chops(game: Game) -> Iterator[_Due]:
    for bomber, bombed, (held, line), escaped in game.charges.chops:
        if game.rules.pays_chops and not escaped:
            stakes = price(held, game.rules.prices)
            yield _due(bombed, bomber, stakes, Reason.CHOP, line, valuables=held)


def _leftovers(game: Game, player: Player, payee: Player) -> Iterator[_Due]:
    if game.rules.pays_leftovers:
        held, line = game.charges.leftovers(player)
        stakes = price(held, game.rules.prices)
        yield _due(player, payee, stakes, Reason.LEFTOVERS, line, valuables=held)


def _southern_places(game: Game) -> Iterator[_Due]:
    finish = game.finish
    order = [player for player in finish.ranking.order if player not in finish.frozen]
    pays = [] if finish.frozen else [(len(order), 1, game.rules.first_place)]
    if len(order) == (3 if finish.frozen else 4):
        pays.append((3, 2, game.rules.second_place))
    for lower, higher, stakes in pays:
        payer, payee = order[lower - 1], order[higher - 1]
        yield _due(payer, payee, stakes, Reason.PLACE, finish.line, lower=lower, higher=higher)


def _instant_win(game: Game) -> Iterator[_Due]:
    winner = game.finish.went_out[0]
    stakes = game.rules.instant_win_stakes(len(game.seats))
    for player in game.finish.still_in:
        yield _due(player, winner, stakes, Reason.INSTANT_WIN, game.finish.line)


def _penalties(game: Game) -> Iterator[_Due]:
    for penalty, line in game.penalties:
        for other in game.seats:
            if other != penalty.player:
                why = penalty.reason
                yield _due(penalty.player, other, penalty.stakes, Reason.PENALTY, line, reason=why)


_PAYOUTS: Final[Mapping[str, Callable[[Game], Iterator[_Due]]]] = {
    "loser_pays": _loser_pays,
    "per_card": _per_card,
    "southern": _southern,
    "dem-la": _dem_la,
}
