"""What the pad of ranks needs to know of the rules, so that it can go on with no network."""

from collections.abc import Iterable
from functools import lru_cache

from engine.cards import TWO
from engine.combinations import PAIR, QUAD, SINGLE, TRIPLE, Shape, run
from engine.rules.rule_set import Rules
from engine.scoring.report import Json

_MOST_LED = (SINGLE, PAIR, TRIPLE, run(3), run(4))


@lru_cache(maxsize=256)
def pad_rules(rules: Rules, players: int) -> Json:
    """The shapes that fit in a hand, the most often led first, and what each can be bombed by."""
    most = rules.hand_size(players) + rules.opener_takes_last_card(players)
    others = [
        shape
        for shape in sorted(rules.shapes - {*_MOST_LED, QUAD})
        if shape.size <= most and (shape.length <= TWO or rules.may_end_in_two(shape))
    ]
    table = rules.bomb_table
    return {
        "shapes": [described(shape, rules) for shape in (*_MOST_LED, QUAD, *others)],
        "bombs": {
            _id(top): {
                "on_any": _ids(table.on_any.get(top, ())),
                "on_twos": _ids(table.against(top)),
            }
            for top in sorted({*table.on_any, *table.on_twos})
        },
        "winner_opens": rules.opener == "winner",
    }


def described(shape: Shape, rules: Rules) -> Json:
    """`follows` is whether an answer must follow suit, and so cannot be of the same rank."""
    return {
        "width": shape.width,
        "length": shape.length,
        "twos": rules.may_end_in_two(shape),
        "follows": shape in rules.suit_table.followed,
    }


def _id(shape: Shape) -> str:
    return f"{shape.width}x{shape.length}"


def _ids(shapes: Iterable[Shape]) -> list[str]:
    return [_id(shape) for shape in sorted(shapes)]
