"""What each `payout=` value needs and charges for. The sums are worked out in `payouts`."""

from collections.abc import Mapping, Set
from typing import Final, NamedTuple


class Tariff(NamedTuple):
    instant_win: int | None
    """What each other player usually pays for one. None is a stake for each card dealt."""
    ending: str | None = None
    """The only `ending=` that it can pay."""
    has_extras: bool = False
    """Whether it knows chops, leftovers and frozen players. Their prices suit one deck only."""
    amounts: Set[str] = frozenset()
    """The amounts that are its own."""
    in_points: bool = False
    """Whether its amounts are only scored. Then nobody owes them, and they need not sum to zero."""


TARIFFS: Final[Mapping[str, Tariff]] = {
    "loser_pays": Tariff(instant_win=1),
    "per_card": Tariff(instant_win=None, ending="first_out"),
    "southern": Tariff(
        instant_win=4,
        ending="last_player",
        has_extras=True,
        amounts={"first_place", "second_place", "frozen"},
    ),
    "dem-la": Tariff(
        instant_win=None, ending="first_out", has_extras=True, amounts={"frozen_factor"}
    ),
    "points": Tariff(instant_win=None, amounts={"place_points"}, in_points=True),
}
