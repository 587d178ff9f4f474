"""What a table can note beside a result, with its price: chops, and the club's own extras."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import combinations_with_replacement
from typing import NamedTuple

from engine.combinations import Shape
from engine.events import Chops, Event, Pays, Player, Players
from engine.messages.refusals import Fault, Refusal
from engine.play.game import Game
from engine.rules.extras import FROM_EACH, TO_WINNER, Extras, NamedExtra
from engine.rules.rule_set import Rules
from engine.rules.valuables import BLACK_TWO, BOMB_NAMES, RED_TWO, Valuables, could_be, price


class PricedChop(NamedTuple):
    valuables: Valuables
    stakes: int


class GameChop(NamedTuple):
    bomber: Player
    bombed: Player
    valuables: Valuables
    stakes: int
    """Nothing if the bombed player went out with that play, or the game was closed by `Scores`."""
    counted: bool
    """Whether it was seen in the plays, and not noted by a line of its own."""


class PaidExtra(NamedTuple):
    extra: NamedExtra
    player: Player
    payments: int


def side_payments(
    extra: NamedExtra, player: Player, *, seats: Players, winner: Player | None
) -> list[Pays]:
    """The lines that settle an extra which happened to `player`."""
    stakes = Decimal(extra.stakes)
    if extra.way == TO_WINNER:
        if winner is None:
            raise Refusal(Fault.NO_WINNER_YET, text=extra.name)
        if winner == player:
            raise Refusal(Fault.WINNER_PAYS_WINNER, player=player, text=extra.name)
        return [Pays(player, winner, stakes, extra.name)]
    others = [other for other in seats if other != player]
    if extra.way == FROM_EACH:
        return [Pays(other, player, stakes, extra.name) for other in others]
    return [Pays(player, other, stakes, extra.name) for other in others]


def paid_extra(
    events: Sequence[Event | None], extras: Extras, *, seats: Players, winner: Player | None
) -> PaidExtra | None:
    """The extra that these begin with, if all its payments are there as it wrote them."""
    if not events or not isinstance(first := events[0], Pays):
        return None
    for extra in extras:
        for player in (first.player, first.other):
            with suppress(Refusal):
                paid = side_payments(extra, player, seats=seats, winner=winner)
                if list(events[: len(paid)]) == paid:
                    return PaidExtra(extra, player, len(paid))
    return None


def possible_chops(rules: Rules, *, bombed: int = 1) -> list[PricedChop]:
    """What a trick can cost when that many of its plays were bombed. The 2s come first."""
    if not rules.pays_chops:
        return []
    tricks = list(_first_targets(rules))
    for _ in range(bombed - 1):
        tricks = [
            ((*held, name), {shape, *rules.bomb_table.on_any.get(shape, ())})
            for held, bombs in tricks
            for shape, name in BOMB_NAMES.items()
            if shape in bombs & rules.shapes
        ]
    found = dict.fromkeys(held for held, bombs in tricks if bombs & rules.shapes)
    return [PricedChop(held, price(held, rules.prices)) for held in found if could_be(held)]


def chops_of(game: Game) -> list[GameChop]:
    """Those counted from the plays, then those noted. Empty where chops are not paid."""
    rules, charges = game.rules, game.charges
    return [
        GameChop(
            bomber,
            bombed,
            held,
            0 if escaped or game.finish.scores else price(held, rules.prices),
            counted,
        )
        for chops, counted in ((charges.counted_chops, True), (charges.noted_chops, False))
        for bomber, bombed, (held, _line), escaped in chops
        if rules.pays_chops and held
    ]


def repeated_chop(game: Game, chop: Chops) -> GameChop | None:
    """The chop that the game has already, if this line may only be telling of it again."""
    for known in chops_of(game):
        same_players = (known.bomber, known.bombed) == (chop.player, chop.other)
        # The plays count a whole trick at once, where a table may note each bomb as it falls.
        if set(chop.valuables) & set(known.valuables) and (same_players or known.counted):
            return known
    return None


def _first_targets(rules: Rules) -> Iterator[tuple[Valuables, set[Shape]]]:
    """Each priced play that can be bombed, with the shapes that bomb it."""
    table = rules.bomb_table
    for width in (1, 2, 3):
        for twos in combinations_with_replacement((BLACK_TWO, RED_TWO), width):
            yield twos, table.against(Shape(width, 1))
    for shape, name in BOMB_NAMES.items():
        if shape in rules.shapes:
            yield (name,), table.against(shape) | ({shape} & set(table.even_when_led))
