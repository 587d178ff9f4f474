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
