"""Who goes through a cut, and everybody's place once some have gone further than others."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from tournaments.standings.ranking import Standing

Groups = Sequence[Sequence[Standing]]
"""One ranking of the whole field or, in a knockout round, one for each table."""


class Cut(NamedTuple):
    through: list[int]
    """Best first."""
    absent: list[int]
    """Passed over, since they had withdrawn."""
    tied: list[int]
    """Level across the line, and so parted by lot."""
    by_hand: Sequence[int] = ()
    """Put through or left out by the organiser, against the figures."""
    across_tables: bool = False
    """Whether a small final took only the best of those whom the tables sent."""


class Upset(NamedTuple):
    """How a cut would differ if it were made on today's figures."""

    left_out: list[int]
    let_in: list[int]


def through_from_a_table(size: int) -> int:
    """In a knockout: two of four, and else the winner."""
    return size // 2


def places_after(
    groups: Groups, before: Mapping[int, int], byes: Collection[int] = ()
) -> dict[int, int]:
    """Those who have played in `groups` come first, and the others keep their earlier order.

    Across tables, the seeding decides. A bye stands with the winners.
    """
    unseeded = len(before) + 1
    keys = {player: (1, place, 0) for player, place in before.items()}
    groups = [*groups, *([Standing(player, place=1)] for player in sorted(byes))]
    for group in groups:
        for row in group:
            if row.place:
                seeding = before.get(row.player, unseeded) if len(groups) > 1 else 0
                keys[row.player] = (0, row.place, seeding)
    places: dict[int, int] = {}
    first: dict[tuple[int, int, int], int] = {}
    for position, player in enumerate(sorted(keys, key=keys.__getitem__), 1):
        places[player] = first.setdefault(keys[player], position)
    return places


def in_order(players: Collection[int], places: Mapping[int, int], seed: int) -> list[int]:
    """Best first, with equals in an order drawn by lot."""
    drawn = Random(seed).sample(sorted(players), len(players))
    return sorted(drawn, key=lambda player: places.get(player, len(places) + 1))


def make_cut(
    groups: Groups,
    places: Mapping[int, int],
    *,
    each: int,
    present: Collection[int],
    seed: int,
    walkover: bool = False,
) -> Cut:
    """The best `each` of every group. With `walkover`, a group that small needs no game."""
    cut = Cut([], [], [])
    for group in groups:
        cut.absent.extend(row.player for row in group if row.player not in present)
        order = in_order([row.player for row in group if row.player in present], places, seed)
        if not walkover or len(order) > each:
            order = [player for player in order if player in places]
        cut.through.extend(order[:each])
        cut.tied.extend(_level_at(each, order, places))
    return cut._replace(through=in_order(set(cut.through), places, seed))


def narrowed(cut: Cut, places: Mapping[int, int], most: int) -> Cut:
    if len(cut.through) <= most:
        return cut
    through, tied = cut.through[:most], _level_at(most, cut.through, places)
    return cut._replace(through=through, tied=tied, across_tables=True)


def exchanged(cut: Cut, out: int, entry: int, groups: Groups, places: Mapping[int, int]) -> Cut:
    """The cut once the organiser has put `entry` through in the place of `out`."""
    cut = cut._replace(
        through=[entry if player == out else player for player in cut.through],
        tied=[] if out in cut.tied or entry in cut.tied else cut.tied,
        absent=[player for player in cut.absent if player != entry],
        by_hand=(),
    )
    left_out, let_in = upset_of(cut, groups, places) or ([], [])
    return cut._replace(by_hand=[*left_out, *let_in])


def upset_of(cut: Cut, groups: Groups, places: Mapping[int, int]) -> Upset | None:
    def place(player: int) -> int:
        return places.get(player, len(places) + 1)

    upset, went, apart = Upset([], []), set(cut.through), {*cut.absent, *cut.by_hand}
    for group in [list(chain(*groups))] if cut.across_tables else groups:
        order = sorted((row.player for row in group if row.player not in apart), key=place)
        best_out = (player for player in order if player not in went)
        worst_in = (player for player in reversed(order) if player in went)
        for outside, inside in zip(best_out, worst_in, strict=False):
            if place(outside) < place(inside):
                upset.left_out.append(outside)
                upset.let_in.append(inside)
    return upset if upset.left_out else None


def _level_at(line: int, order: Sequence[int], places: Mapping[int, int]) -> list[int]:
    if len(order) <= line or places.get(order[line - 1]) != places.get(order[line]):
        return []
    return [player for player in order if places.get(player) == places.get(order[line])]
