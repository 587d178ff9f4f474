"""A rule set is frozen data, and a preset is a named value."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Final

from engine.cards import DECK, RANKS, Cards
from engine.combinations import PAIR, QUAD, SINGLE, TRIPLE, Combination, Shape, classify, pairs, run
from engine.messages.refusals import Fault, Refusal
from engine.rules.bombs import BOMBS, Bombs
from engine.rules.extras import Extras, read_extras
from engine.rules.suits import SUIT_RULES, Suits
from engine.rules.tariffs import TARIFFS, Tariff
from engine.rules.valuables import AMOUNT_FOR, BOMB_NAMES, Prices
from engine.spelling import bare, nearest

MAX_SEATS: Final = 8
MAX_STAKES: Final = 1000
"""The most that one amount can be set to."""

OPTIONS: Final[Mapping[str, tuple[str, ...]]] = {
    "deal": ("13", "full", "17"),
    "opener": ("winner", "lowest"),
    "opening": ("lowest", "lowest_or_pass", "free"),
    "suits": tuple(SUIT_RULES),
    "twos_in_runs": ("yes", "no"),
    "pair_runs": ("yes", "no"),
    "twos_in_pair_runs": ("yes", "no"),
    "bombs": tuple(BOMBS),
    "stacking": ("no", "yes"),
    "swap": ("none", "tribute", "trade"),
    "ending": ("last_player", "first_out"),
    "out_on_twos": ("yes", "no"),
    "payout": tuple(TARIFFS),
    "chops": ("yes", "no"),
    "leftovers": ("yes", "no"),
    "instant_wins": ("none", "four_twos", "southern"),
    "four_threes": ("no", "yes"),
    "one_colour": ("no", "yes"),
    "out_of_turn": ("refuse", "tolerate"),
}
AMOUNTS: Final = (
    "first_place",
    "second_place",
    *AMOUNT_FOR.values(),
    "frozen",
    "frozen_factor",
    "instant_win_pays",
)
"""The options that take a whole number."""
LISTS: Final = {"place_points": " ", "extras": " | "}
"""The options that take several values, and what is written between them."""
_ALL_OPTIONS: Final = (*OPTIONS, *AMOUNTS, *LISTS)

_NEEDS_ENDING: Final = {"first_out": Fault.PER_CARD_ENDING, "last_player": Fault.SOUTHERN_ENDING}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One value for each of `OPTIONS`, `AMOUNTS` and `LISTS`. The defaults are the classic game."""

    preset: str = "classic"
    deal: str = "13"
    opener: str = "winner"
    opening: str = "lowest"
    suits: str = "any"
    twos_in_runs: str = "yes"
    pair_runs: str = "yes"
    twos_in_pair_runs: str = "yes"
    bombs: str = "classic"
    stacking: str = "no"
    swap: str = "none"
    ending: str = "last_player"
    out_on_twos: str = "yes"
    payout: str = "loser_pays"
    chops: str = "yes"
    leftovers: str = "yes"
    instant_wins: str = "none"
    four_threes: str = "no"
    one_colour: str = "no"
    out_of_turn: str = "refuse"

    first_place: int = 2
    second_place: int = 1
    black_two: int = 1
    red_two: int = 2
    three_pairs: int = 3
    quad: int = 4
    four_pairs: int = 6
    frozen: int = 4
    frozen_factor: int = 2
    instant_win_pays: int | None = None
    """None for what is usual under the payout."""

    place_points: tuple[int, ...] = ()
    """From the first place down. Empty for a point for each player placed below."""
    extras: Extras = ()

    def __post_init__(self) -> None:
        for option in _ALL_OPTIONS:
            if getattr(self, option) is not None:
                object.__setattr__(self, option, read_value(option, self.written(option)))
        if self.tariff.ending and self.tariff.ending != self.ending:
            raise Refusal(_NEEDS_ENDING[self.tariff.ending])

    def __str__(self) -> str:
        return self._text

    def __reduce__(self) -> tuple[Callable[[str], "Rules"], tuple[str]]:
        """Copied and pickled as its text, without what it has cached."""
        return _parse, (self._text,)

    @staticmethod
    def parse(text: str) -> "Rules":
        """A preset and changes to it, such as `pang, swap=tribute`."""
        return _parse(text)

    @property
    def changes(self) -> dict[str, str]:
        """The options that differ from the preset."""
        preset = PRESETS[self.preset]
        changed = (name for name in _ALL_OPTIONS if getattr(self, name) != getattr(preset, name))
        return {name: self.written(name) for name in changed}

    def written(self, option: str) -> str:
        """The option's value, as the rules' text has it."""
        value = getattr(self, option)
        if option in LISTS and isinstance(value, tuple | list):
            return LISTS[option].join(map(str, value))
        return str(value)

    @cached_property
    def _text(self) -> str:
        changes = [f"{option}={value}" for option, value in self.changes.items()]
        return ", ".join([self.preset, *changes])

    @cached_property
    def combination(self) -> Callable[[Cards], Combination | Fault]:
        """What the cards make, or why these rules do not let them be played together."""
        return lru_cache(8192)(lambda cards: self.fault_in(classify(cards)) or classify(cards))

    @cached_property
    def bomb_table(self) -> Bombs:
        return BOMBS[self.bombs]

    @cached_property
    def suit_table(self) -> Suits:
        return SUIT_RULES[self.suits]

    @cached_property
    def tariff(self) -> Tariff:
        return TARIFFS[self.payout]

    @cached_property
    def shapes(self) -> frozenset[Shape]:
        kinds = (run, pairs) if self.pair_runs == "yes" else (run,)
        runs = [kind(length) for kind in kinds for length in range(3, len(RANKS) + 1)]
        return frozenset({SINGLE, PAIR, TRIPLE, QUAD, *runs, *self.bomb_table.extra_shapes})

    @cached_property
    def prices(self) -> Prices:
        """The 2s, and those bombs that can be played at all."""
        unplayable = {name for shape, name in BOMB_NAMES.items() if shape not in self.shapes}
        priced = (name for name in AMOUNT_FOR if name not in unplayable)
        return {name: getattr(self, AMOUNT_FOR[name]) for name in priced}

    @property
    def in_points(self) -> bool:
        return self.tariff.in_points

    @property
    def pays_chops(self) -> bool:
        return self.tariff.has_extras and self.chops == "yes"

    @property
    def pays_leftovers(self) -> bool:
        return self.tariff.has_extras and self.leftovers == "yes"

    @property
    def freezes(self) -> bool:
        return self.tariff.has_extras

    @property
    def has_instant_wins(self) -> bool:
        some = self.instant_wins != "none" or "yes" in (self.four_threes, self.one_colour)
        return some and self.swap != "trade"

    def matters(self, option: str) -> bool:
        """False for an option that the others leave with nothing to decide."""
        if option in AMOUNT_FOR.values():
            playable = option in map(AMOUNT_FOR.get, self.prices)
            return playable and (self.pays_chops or self.pays_leftovers)
        match option:
            case "twos_in_pair_runs":
                return any(shape.width > 1 and shape.length > 1 for shape in self.shapes)
            case "chops" | "leftovers":
                return self.tariff.has_extras
            case "instant_wins" | "four_threes" | "one_colour":
                return self.swap != "trade"
            case "instant_win_pays":
                return self.has_instant_wins and not self.in_points
            case "extras":
                return bool(self.extras)
        return option in OPTIONS or option in self.tariff.amounts

    def may_end_in_two(self, shape: Shape) -> bool:
        if shape.length == 1:
            return True
        return (self.twos_in_runs if shape.width == 1 else self.twos_in_pair_runs) == "yes"

    def fault_in(self, combination: Combination) -> Fault | None:
        shape = combination.shape
        if shape not in self.shapes:
            is_pair_run = shape.width == 2 and shape.length >= 3
            return Fault.NO_PAIR_RUNS if is_pair_run else Fault.NO_COMBINATION
        if combination.ends_in_two and not self.may_end_in_two(shape):
            return Fault.TWO_IN_RUN
        return self.suit_table.fault_in(combination)

    def beats(self, play: Combination, top: Combination) -> bool:
        """Like for like. Bombs have their own table."""
        return play.beats(top) and (self.suits == "any" or not self.suit_table.fault_on(play, top))

    def may_go_out_with(self, play: Combination) -> bool:
        return self.out_on_twos == "yes" or not play.ends_in_two

    def check_table(self, seated: int) -> None:
        if self.tariff.has_extras and decks_for(seated) > 1:
            raise Refusal(Fault.SOUTHERN_SEATS, seated=seated)

    def instant_win_stakes(self, seated: int) -> int:
        """What each other player pays."""
        if self.instant_win_pays is not None:
            return self.instant_win_pays
        return self.tariff.instant_win or self.hand_size(seated)

    def points_for(self, place: int, *, below: int) -> int:
        """What a place scores, with that many players placed below it."""
        if not self.place_points:
            return below
        return self.place_points[place - 1] if place <= len(self.place_points) else 0

    def hand_size(self, seated: int) -> int:
        if self.deal == "full" and seated > 2:
            return len(DECK) * decks_for(seated) // seated
        return 17 if self.deal == "17" and seated <= 3 else 13

    def opener_takes_last_card(self, seated: int) -> bool:
        return self.deal == "17" and seated == 3


def decks_for(seated: int) -> int:
    return 1 if seated <= 4 else 2


def _choose(text: str, choices: Collection[str], fault: Fault, **facts: str) -> str:
    """The choice that `text` spells, in any case and with `-`, `_` or a space between words."""
    if text in choices:
        return text
    words = re.split(r"[-_ ]", bare(text))
    for choice in choices:
        if words == re.split(r"[-_]", choice):
            return choice
    listed = ", ".join(choices)
    raise Refusal(fault, text=text, choices=listed, suggestion=nearest(text, choices), **facts)


def read_value(option: str, text: str) -> str | int | tuple[int, ...] | Extras:
    if option == "extras":
        return read_extras(text, most_stakes=MAX_STAKES)
    if option == "place_points":
        return _read_points(text)
    if option in OPTIONS:
        return _choose(text, OPTIONS[option], Fault.UNKNOWN_VALUE, option=option)
    if not re.fullmatch("[0-9]{1,9}", text) or int(text) > MAX_STAKES:
        raise Refusal(Fault.BAD_AMOUNT, option=option, text=text, limit=MAX_STAKES)
    return int(text)


def _read_points(text: str) -> tuple[int, ...]:
    words = re.sub("[−–]", "-", text).replace("/", " ").split()
    whole = all(re.fullmatch("[+-]?[0-9]{1,9}", word) for word in words)
    points = tuple(map(int, words)) if whole else ()
    if words and not (2 <= len(points) <= MAX_SEATS and max(map(abs, points)) <= MAX_STAKES):
        raise Refusal(Fault.BAD_PLACE_POINTS, text=text[:60], limit=MAX_STAKES)
    return points


@lru_cache(maxsize=256)
def _parse(text: str) -> Rules:
    parts = [part.strip() for part in re.split("[,;]", text) if part.strip()] or [""]
    named = "classic" if "=" in parts[0] else parts.pop(0)
    preset = PRESETS[_choose(named, PRESETS, Fault.UNKNOWN_PRESET)]
    changes: dict[str, Any] = {}
    for part in parts:
        name, _, written = part.partition("=")
        option = _choose(name.strip(), _ALL_OPTIONS, Fault.UNKNOWN_OPTION)
        value = read_value(option, written.strip())
        if changes.setdefault(option, value) != value:
            raise Refusal(Fault.OPTION_TWICE, option=option)
    return replace(preset, **changes)


_NO_TWOS: Final = Rules(twos_in_runs="no", twos_in_pair_runs="no")
_PANG: Final = replace(_NO_TWOS, preset="pang", opening="lowest_or_pass", stacking="yes")
_SOUTHERN: Final = replace(
    _NO_TWOS, preset="southern", bombs="southern", payout="southern", instant_wins="southern"
)

PRESETS: Final[Mapping[str, Rules]] = {
    rules.preset: rules
    for rules in (
        Rules(),
        _PANG,
        replace(_PANG, preset="san-jose", swap="tribute"),
        Rules(
            preset="lu",
            deal="17",
            opening="free",
            bombs="lu",
            ending="first_out",
            payout="per_card",
        ),
        Rules(
            preset="viet-cong",
            opener="lowest",
            twos_in_runs="no",
            bombs="viet-cong",
            instant_wins="four_twos",
        ),
        replace(_NO_TWOS, preset="thirteen", bombs="thirteen"),
        _SOUTHERN,
        replace(_SOUTHERN, preset="dem-la", ending="first_out", payout="dem-la"),
        replace(_NO_TWOS, preset="northern", suits="follow", pair_runs="no", bombs="northern"),
    )
}
