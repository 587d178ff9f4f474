"""The search that found the stored base rounds. No draw runs it."""

from collections.abc import Iterator
from itertools import combinations

from tournaments.seating.rounds import SEATS, Round, Table
from tournaments.seating.wheels import RINGS, Wheel


def find_base_round(wheel: Wheel) -> Round | None:
    """The first round, in a fixed order, that is its own twist and has no repeat when turned."""
    return next(_Search(wheel).rounds(0), None)


def _twisted(wheel: Wheel, point: int) -> int:
    """A symmetry of order three, which the search asks of a base round to make it small.

    It multiplies a point of the rim and moves it on a ring. It cycles the hub in threes, and
    leaves the one or two points that are left over.
    """
    if point < wheel.rim:
        next_ring = (point // wheel.ring + 1) % RINGS
        return wheel.turned(next_ring * wheel.ring, point, wheel.multiplier)
    first = point - point % RINGS
    return first + (point + 1) % RINGS if first + RINGS <= wheel.points else point


class _Search:
    """Backtracking over a bit set of what is used up: points, and then kinds of pair.

    Two pairs are of a kind if one turns into the other, so a base round may hold one of each kind.
    """

    def __init__(self, wheel: Wheel) -> None:
        self.wheel = wheel
        points = range(wheel.points)
        self.orbits = [(p, _twisted(wheel, p), _twisted(wheel, _twisted(wheel, p))) for p in points]
        self.seat_bits = [sum(1 << p for p in set(orbit)) for orbit in self.orbits]
        self.kinds: dict[Table, int] = {}
        # What a pair and its two twists use up, if they are of three kinds.
        self.pair_bits: dict[tuple[int, int], int] = {}
        for one, other in combinations(points, 2):
            twists = zip(self.orbits[one], self.orbits[other], strict=True)
            bits = self._bits_of(list(twists)) if one < wheel.rim else None
            if bits:
                self.pair_bits[one, other] = self.pair_bits[other, one] = bits

    def _bits_of(self, pairs: list[tuple[int, int]]) -> int | None:
        wheel, bits = self.wheel, set()
        for pair in pairs:
            turns = (sorted(wheel.turned(p, by) for p in pair) for by in range(wheel.ring))
            bits.add(self.kinds.setdefault(tuple(min(turns)), 1 << wheel.points + len(self.kinds)))
        return sum(bits) if len(bits) == len(pairs) else None

    def rounds(self, used: int) -> Iterator[Round]:
        # From the top, since the hub's points are the hardest to seat.
        free = [point for point in reversed(range(self.wheel.points)) if not used >> point & 1]
        if not free:
            yield ()
            return
        first, *others = free
        used |= self.seat_bits[first]
        if _twisted(self.wheel, first) == first:
            for point in others:
                _, second, third = orbit = self.orbits[point]
                bits = self.pair_bits.get((point, second))
                if point > max(second, third) and bits and not used & bits:
                    for rest in self.rounds(used | bits | self.seat_bits[point]):
                        yield ((first, *orbit), *rest)
            return
        for table, now_used in self._tables((first,), others, used):
            for rest in self.rounds(now_used):
                yield (*zip(*(self.orbits[point] for point in table), strict=True), *rest)

    def _tables(self, table: Table, others: list[int], used: int) -> Iterator[tuple[Table, int]]:
        if len(table) == SEATS:
            yield table, used
            return
        for index, point in enumerate(others, 1):
            if used >> point & 1:
                continue
            now_used = used | self.seat_bits[point]
            for other in table:
                bits = self.pair_bits.get((point, other))
                if not bits or now_used & bits:
                    break
                now_used |= bits
            else:
                yield from self._tables((*table, point), others[index:], now_used)
