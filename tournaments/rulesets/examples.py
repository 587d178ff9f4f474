"""An example in cards for each value of each option. Each holds whatever the other options say."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from engine.cards import Cards
from engine.combinations import SINGLE, Shape, pairs
from engine.notation.cards import read_cards
from engine.rules.rule_set import Rules

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Example(NamedTuple):
    words: "StrOrPromise"
    cards: Mapping[str, Cards]
    """What fills each gap in the words."""
    needs: Shape
    """The example is of no use to a table that cannot play this."""


def example_for(option: str, rules: Rules) -> Example | None:
    if option == "instant_win_pays" and rules.instant_wins == "none":
        return None
    example = AMOUNT_EXAMPLES.get(option) or EXAMPLES[option][getattr(rules, option)]
    return example if example.needs in rules.shapes else None


def _example(words: "StrOrPromise", needs: Shape = SINGLE, **cards: str) -> Example:
    return Example(words, {gap: read_cards(text) for gap, text in cards.items()}, needs)


_QUAD = "8S 8C 8D 8H"
_THREE_PAIRS = "5S 5C 6D 6H 7S 7C"
_FOUR_PAIRS = f"{_THREE_PAIRS} 8D 8H"
_HIGH_PAIRS = "KS KC AD AH 2S 2C"
_ODD_CARDS = "4H 9C KD"
_TWOS = "2S 2C 2D 2H"
_THREES = "3S 3C 3D 3H"
_DRAGON = "3S 4H 5C 6D 7S 8H 9C TD JS QH KC AD"
_ALL_RED = "3D 4H 5D 5H 7D 8H 9D 9H JD QH KD AH 2D"
_BEATS = _("{play} beats {top}.")
_PRICE = _("The price of {cards}.")

EXAMPLES: Mapping[str, Mapping[str, Example]] = {
    "deal": {
        "13": _example(_("Three players get 13 each, so even {card} may stay undealt."), card="3S"),
        "full": _example(
            _("Three players get 17 each, and one card, perhaps {card}, stays undealt."), card="2H"
        ),
        "17": _example(
            _("Of three players, the one who opens with {card} takes the last card and holds 18."),
            card="3S",
        ),
    },
    "opener": {
        "winner": _example(_("The winner may start the next game with {play}."), play="KH"),
        "lowest": _example(_("Whoever is dealt {card} starts, in every game."), card="3S"),
    },
    "opening": {
        "lowest": _example(
            _("You may open with {play}, but not with {other}."), play="3S 4S 5S", other="9S"
        ),
        "lowest_or_pass": _example(
            _("Open with {play}, or pass and sit out the first trick."), play="3S"
        ),
        "free": _example(_("You may keep {card} and open with {play}."), card="3S", play="9S"),
    },
    "swap": {
        "none": _example(_("If you are dealt {cards}, you keep them."), cards="AS 2S"),
        "tribute": _example(
            _("The loser gives the winner their best two, such as {cards}, and gets any two back."),
            cards="AS 2S",
        ),
        "trade": _example(
            _("Before play, you may trade {cards} for {taken}. Nobody wins at once."),
            cards="4S",
            taken="KH",
        ),
    },
    "suits": {
        "any": _example(_BEATS, play="7H", top="7S"),
        "follow": _example(
            _(
                "On {top}, play {play} or any 2, but not {other}."
                " Runs are one suit, pairs one colour."
            ),
            top="7C",
            play="9C",
            other="9H",
        ),
        "follow_triples": _example(
            _("On {top}, play {play}, but not {other}. Runs are one suit, pairs one colour."),
            top="7S 7C 7D",
            play="9S 9C 9D",
            other="9S 9C 9H",
        ),
    },
    "twos_in_runs": {
        "yes": _example(_("{play} is a run."), play="KS AS 2S"),
        "no": _example(_("{play} is not a run."), play="KS AS 2S"),
    },
    "pair_runs": {
        "yes": _example(_("{play} can be played together."), play=_THREE_PAIRS),
        "no": _example(_("{play} cannot be played together."), play=_THREE_PAIRS),
    },
    "twos_in_pair_runs": {
        "yes": _example(_("{play} is a pair run."), pairs(3), play=_HIGH_PAIRS),
        "no": _example(_("{play} is not a pair run."), pairs(3), play=_HIGH_PAIRS),
    },
    "bombs": {
        "classic": _example(_BEATS, play=_QUAD, top="2H"),
        "lu": _example(_BEATS, play=_QUAD, top="KS KC"),
        "viet-cong": _example(_BEATS, play=f"{_QUAD} 9S 9C 9D 9H", top="2S 2C"),
        "thirteen": _example(_BEATS, pairs(4), play=_FOUR_PAIRS, top="2H"),
        "southern": _example(_BEATS, play=_QUAD, top="2S 2C"),
        "northern": _example(
            _("{play} beats {top}, but not {other}."), play=_QUAD, top="2H", other="2S 2C"
        ),
    },
    "stacking": {
        "no": _example(
            _("When all pass on your {top}, your {play} starts a new trick."), top="5S", play="9S"
        ),
        "yes": _example(
            _("When all pass on your {top}, you may add {play}, which only a bomb can answer."),
            top="5S",
            play="9S",
        ),
    },
    "out_of_turn": {
        "refuse": _example(
            _("{play} on {top} before your turn is taken back."), play="9S", top="5S"
        ),
        "tolerate": _example(
            _("{play} on {top} before your turn stands, and play goes on from you."),
            play="9S",
            top="5S",
        ),
    },
    "ending": {
        "last_player": _example(
            _("When the winner’s last card, {play}, is down, the others play on for places."),
            play="KS",
        ),
        "first_out": _example(
            _("When the winner’s last card, {play}, is down, the others count their cards."),
            play="KS",
        ),
    },
    "out_on_twos": {
        "yes": _example(_("{play} may be your last card."), play="2S"),
        "no": _example(
            _("A last {play} cannot answer. If you have to lead it, you are out without winning."),
            play="2S",
        ),
    },
    "instant_wins": {
        "none": _example(_("Even {cards} must be played out."), cards=_TWOS),
        "four_twos": _example(_("Show {cards} and win."), cards=_TWOS),
        "southern": _example(
            _(
                "Show {cards} and win."
                " So do four 2s, six pairs, and five pairs in a row below the 2s."
            ),
            cards=_DRAGON,
        ),
    },
    "four_threes": {
        "no": _example(_("{cards} must be played out."), cards=_THREES),
        "yes": _example(_("In the table’s first game, show {cards} and win."), cards=_THREES),
    },
    "one_colour": {
        "no": _example(_("{cards} must be played out."), cards=_ALL_RED),
        "yes": _example(_("Show {cards} and win."), cards=_ALL_RED),
    },
    "payout": {
        "loser_pays": _example(
            _("Last with {cards}, you pay each of the others one stake."), cards=_ODD_CARDS
        ),
        "per_card": _example(
            _("Left with {cards}, you pay the winner three stakes."), cards=_ODD_CARDS
        ),
        "southern": _example(
            _("Last with {cards}, you pay the winner for your place, not for each card."),
            cards=_ODD_CARDS,
        ),
        "dem-la": _example(
            _("Left with {cards}, you pay the winner three stakes, before any extras."),
            cards=_ODD_CARDS,
        ),
        "points": _example(
            _("Last with {cards}, you owe nothing. Each player scores for their place."),
            cards=_ODD_CARDS,
        ),
    },
    "chops": {
        "yes": _example(
            _("{play} on your {top}: the last player bombed pays for all that was bombed."),
            play=_QUAD,
            top="2H",
        ),
        "no": _example(_("{play} on your {top} costs you nothing."), play=_QUAD, top="2H"),
    },
    "leftovers": {
        "yes": _example(_("Lose with {cards} in your hand, and you pay its price."), cards="2H"),
        "no": _example(_("A {cards} left in your hand is like any other card."), cards="2H"),
    },
}
AMOUNT_EXAMPLES: Mapping[str, Example] = {
    "first_place": _example(
        _("The same for {cards} as for more cards. Not paid when someone is frozen."), cards="4H"
    ),
    "second_place": _example(
        _("At a table of four, whatever the third went out with, even {cards}."), cards="AH"
    ),
    "black_two": _example(_PRICE, cards="2S"),
    "red_two": _example(_PRICE, cards="2H"),
    "three_pairs": _example(_PRICE, cards=_THREE_PAIRS),
    "quad": _example(_PRICE, cards=_QUAD),
    "four_pairs": _example(_PRICE, cards=_FOUR_PAIRS),
    "frozen": _example(
        _("If the winner goes out before you play even a {cards}."),
        cards="4H",
    ),
    "frozen_factor": _example(
        _("If the winner goes out before you play even a {cards}."), cards="4H"
    ),
    "instant_win_pays": _example(_("To whoever wins at once, as with {cards}."), cards=_TWOS),
}
