"""One game, under either of two rule sets: only the second lets players share a place."""

from dataclasses import dataclass, field
from fractions import Fraction

# With the lowest card opening every game, anybody can begin one with 3S.
LOSER_PAYS, PER_CARD = "classic, opener=lowest", "lu, opener=lowest"


@dataclass
class Game:
    seats: list
    rules: str
    stake: Fraction
    left: dict | None = None
    """Each player's cards left. Where they are not counted, any numbers in finishing order."""
    void: bool = False
    entries: list = field(default_factory=list)
    """What undo takes back, last first: "play", "result" or "void", and if an official wrote it."""
    vouched: bool = False
    """Whether an official has corrected or accepted it."""

    @property
    def over(self):
        return self.void or self.left is not None

    @property
    def counts(self):
        return self.left is not None and not self.void

    def place(self, player):
        return 1 + sum(cards < self.left[player] for cards in self.left.values())

    def payout(self, player):
        if self.rules == PER_CARD:
            stakes = -self.left[player] or sum(self.left.values())
        else:
            stakes = 1 - len(self.seats) if self.place(player) == len(self.seats) else 1
        return stakes * self.stake

    def undo(self):
        kind, _by_official = self.entries.pop()
        if kind == "void":
            self.void = False
        elif kind == "result":
            self.left = None


def some_result(dice, seats, rules):
    winner, *others = dice.sample(seats, len(seats))
    if rules == PER_CARD:
        return {winner: 0} | {player: dice.randint(1, 3) for player in others}
    return {player: behind for behind, player in enumerate([winner, *others])}


def quoted(name):
    """As the notation needs a name with a nickname."""
    return f'"{name}"' if "(" in name else name


def result_line(left, rules, name):
    def written(player):
        counted = rules == PER_CARD and left[player]
        return quoted(name(player)) + (f" ({left[player]})" if counted else "")

    return "Result " + ", ".join(map(written, sorted(left, key=left.get)))
