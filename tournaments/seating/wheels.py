"""Designs made by turning one base round."""

from math import prod
from typing import NamedTuple

from tournaments.seating.rounds import Round

RINGS = 3


class Wheel(NamedTuple):
    """Three rings of points that turn together, around a hub of points that stay put.

    A ring is the group of the integers modulo each of `moduli`, whose order must be odd. Each of
    its elements turns the base round into one round of the design.
    """

    moduli: tuple[int, ...]
    hub: int
    multiplier: int = 1  # A cube root of 1, which only the search for a base round uses.

    @property
    def ring(self) -> int:
        return prod(self.moduli)

    @property
    def rim(self) -> int:
        return RINGS * self.ring

    @property
    def points(self) -> int:
        return self.rim + self.hub

    def turn(self, base: Round) -> list[Round]:
        return [
            tuple(tuple(self.turned(point, by) for point in table) for table in base)
            for by in range(self.ring)
        ]

    def turned(self, point: int, by: int, times: int = 1) -> int:
        """`point` plus `times` `by`, within its ring."""
        if point >= self.rim:
            return point
        result, unit = point - point % self.ring, 1
        for modulus in self.moduli:
            result += (point // unit + times * (by // unit)) % modulus * unit
            unit *= modulus
        return result


# Stored so that no draw waits for the search. A test runs it again, and must get the same rounds.
# fmt: off
BASE_ROUNDS: dict[Wheel, Round] = {
    Wheel((7,), hub=3): (  # 24 players, 7 rounds
        (23, 20, 12, 3), (21, 6, 19, 10), (22, 13, 5, 17), (18, 16, 15, 0), (4, 2, 1, 7),
        (11, 9, 8, 14),
    ),
    Wheel((3, 3), hub=1): (  # 28 players, 9 rounds
        (27, 26, 8, 17), (25, 24, 23, 11), (7, 6, 5, 20), (16, 15, 14, 2), (22, 19, 9, 3),
        (4, 1, 18, 12), (13, 10, 0, 21),
    ),
    Wheel((11,), hub=3): (  # 36 players, 11 rounds
        (35, 32, 20, 7), (33, 10, 31, 18), (34, 21, 9, 29), (30, 4, 3, 1), (8, 15, 14, 12),
        (19, 26, 25, 23), (28, 24, 5, 0), (6, 2, 16, 11), (17, 13, 27, 22),
    ),
    Wheel((13,), hub=1, multiplier=3): (  # 40 players, 13 rounds
        (39, 38, 10, 17), (37, 36, 32, 18), (7, 4, 5, 28), (21, 25, 15, 6), (35, 13, 9, 2),
        (1, 26, 14, 19), (16, 0, 29, 31), (34, 27, 24, 23), (11, 3, 33, 30), (20, 22, 8, 12),
    ),
    Wheel((13,), hub=5, multiplier=3): (  # 44 players, 13 rounds
        (43, 38, 10, 17), (42, 37, 7, 21), (41, 36, 24, 12), (39, 4, 33, 23), (40, 25, 8, 30),
        (35, 20, 15, 13), (1, 34, 32, 26), (16, 11, 5, 0), (31, 28, 27, 14), (2, 6, 3, 29),
        (19, 18, 22, 9),
    ),
    Wheel((15,), hub=3): (  # 48 players, 15 rounds
        (47, 44, 28, 11), (45, 14, 43, 26), (46, 29, 13, 41), (42, 22, 8, 1), (12, 37, 23, 16),
        (27, 7, 38, 31), (40, 5, 3, 2), (10, 20, 18, 17), (25, 35, 33, 32), (39, 34, 30, 21),
        (9, 4, 0, 36), (24, 19, 15, 6),
    ),
    Wheel((17,), hub=1): (  # 52 players, 17 rounds
        (51, 50, 16, 33), (49, 48, 46, 24), (15, 14, 12, 41), (32, 31, 29, 7), (47, 11, 6, 2),
        (13, 28, 23, 19), (30, 45, 40, 36), (44, 34, 18, 4), (10, 0, 35, 21), (27, 17, 1, 38),
        (43, 37, 25, 5), (9, 3, 42, 22), (26, 20, 8, 39),
    ),
}
# fmt: on
