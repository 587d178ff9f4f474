"""Resolvable designs: rounds of full tables in which nobody meets twice. Points count from 0."""

from collections.abc import Iterable, Iterator
from itertools import combinations, islice, product
from math import gcd

from tournaments.seating.rounds import MAX_ROUNDS, PAIR, SEATS, Round
from tournaments.seating.wheels import BASE_ROUNDS

_Digits = tuple[int, ...]


def design(points: int, most_rounds: int = MAX_ROUNDS, size: int = SEATS) -> list[Round]:
    """The longest design here for a multiple of `size`, cut short at `most_rounds`."""
    if size == PAIR:
        return list(islice(_round_robin(points), most_rounds))
    for wheel, base in BASE_ROUNDS.items():
        if size == SEATS and wheel.points == points:
            return wheel.turn(base)[:most_rounds]
    return list(islice(_in_rows(points // size, size), most_rounds))


def across_rows(width: int, size: int) -> Iterator[Round]:
    """`size` rows of `width` points, and tables that take one from each."""
    slides: Iterable[Round]
    if size == PAIR or (size < SEATS and width % 2):
        slides = _by_multiples(width, size)
    elif gcd(width, 4) == 2 or gcd(width, 9) == 3:
        slides = _first_fit(width)
    else:
        slides = _latin_squares(width)
    for round in slides:
        yield tuple(tuple(row * width + table[row] for row in range(size)) for table in round)


def _round_robin(points: int) -> Iterator[Round]:
    """The circle method: the last point stays put, and the others turn."""
    rim = points - 1
    for turn in range(rim):
        facing = (((turn + n) % rim, (turn - n) % rim) for n in range(1, points // 2))
        yield ((turn, rim), *facing)


def _in_rows(width: int, size: int) -> Iterator[Round]:
    """First tables across the rows, then tables within them.

    For 16, 64 and 256 points in fours, and 9, 27 and 81 in threes, this is an affine geometry.
    """
    yield from across_rows(width, size)
    if width % size == 0:
        for round in design(width, size=size):
            yield tuple(
                tuple(row * width + point for point in table)
                for row in range(size)
                for table in round
            )


def _by_multiples(width: int, size: int) -> Iterator[Round]:
    """Table t of round r is t, t + r, t + 2r. Three rows need an odd `width`."""
    for r in range(width):
        yield tuple(tuple((t + row * r) % width for row in range(size)) for t in range(width))


def _latin_squares(width: int) -> Iterator[Round]:
    """`width` rounds from three orthogonal Latin squares. A table names a column in each row.

    Columns are the elements of a ring, and table t of round r is t, t + r, t + xr, t + xr + r. Two
    rows then differ by r times 1, x, x + 1 or x - 1. Those are units, so no two rounds agree.
    """
    twos, threes = _multiplicity(2, width), _multiplicity(3, width)
    moduli = (2,) * twos + (3,) * threes + (width // 2**twos // 3**threes,)
    columns = {digits: index for index, digits in enumerate(product(*map(range, moduli)))}

    def slid(by: _Digits) -> list[int]:
        places = ([(d + step) % m for d in range(m)] for step, m in zip(by, moduli, strict=True))
        return [columns[digits] for digits in product(*places)]

    for r in columns:
        # Modulo 2, x^k = x + 1. Modulo 3, x^k = -1 for an even k and x - 1 for an odd one. None
        # of these has a root. In the part that is prime to 6, x is 2.
        xr = (
            *_times_x(r[:twos], constant=1, linear=1),
            *_times_x(r[twos:-1], constant=-1, linear=threes % 2),
            2 * r[-1],
        )
        plus_r, plus_xr = slid(r), slid(xr)
        yield tuple((t, plus_r[t], plus_xr[t], plus_r[plus_xr[t]]) for t in range(width))


def _multiplicity(prime: int, number: int) -> int:
    return 0 if number % prime else 1 + _multiplicity(prime, number // prime)


def _times_x(polynomial: _Digits, *, constant: int, linear: int) -> _Digits:
    """Coefficients are lowest first, and the power that overflows is `linear` x + `constant`."""
    if not polynomial:
        return ()
    lowest, *middle, highest = polynomial
    return (constant * highest, lowest + linear * highest, *middle)


def _first_fit(width: int) -> Iterator[Round]:
    """Rounds that slide the rows against each other, no two rows twice by the same amount."""
    used: set[tuple[int, int, int]] = set()

    def gaps(slides: _Digits) -> set[tuple[int, int, int]]:
        rows = combinations(range(len(slides)), 2)
        return {(upper, lower, (slides[lower] - slides[upper]) % width) for upper, lower in rows}

    def completions(slides: _Digits) -> Iterator[_Digits]:
        if not used.isdisjoint(gaps(slides)):
            return
        if len(slides) == SEATS:
            yield slides
            return
        for slide in range(width):
            yield from completions((*slides, slide))

    for second in range(width):
        if slides := next(completions((0, second)), None):
            used |= gaps(slides)
            yield tuple(tuple((t + slide) % width for slide in slides) for t in range(width))
