"""Each example in cards is played through the engine, under all kinds of other rules."""

from dataclasses import replace
from random import Random

import pytest

from engine import PRESETS, Refusal, Rules
from engine.cards import DECK, TWO, card_of, codes
from engine.rules.rule_set import AMOUNTS, LISTS, OPTIONS
from engine.rules.tariffs import TARIFFS
from replays.reading.rule_words import OPTION_WORDS, PRESET_NAMES, PRESET_SUMMARIES, SECTIONS
from tests.engine.helpers import (
    FOUR,
    allows,
    cards,
    findings,
    outcome,
    payouts,
    played,
    refusal,
    then,
    transfers,
    turn,
)
from tests.engine.random_play import mixed
from tournaments.rulesets.examples import AMOUNT_EXAMPLES, EXAMPLES, example_for

BACKGROUNDS = [*PRESETS.values(), *(mixed(Random(seed)) for seed in range(8))]


def two(rules, *lines):
    return played(*lines, rules=rules, seats="A, B")


def later(rules, *lines, seats="A, B"):
    """A game that A's win and B's loss come before."""
    counted = rules.ending == "first_out"
    winner, *losers = seats.split(", ")
    result = ", ".join([winner, *(f"{loser} (1)" if counted else loser for loser in losers)])
    return played(*lines, rules=rules, seats=seats, after=result)


def shed(game, player, *, keeping, spare):
    """The player leads singles, which the other lets go, until `keeping` cards are left."""
    hands, other = game.table.game.hands, "B" if player == "A" else "A"
    free = [card for card in hands.possible(player) if card not in cards(spare) and card < 48]
    for card in free[: hands.count(player) - keeping]:
        then(game, f"{player}: {codes([card])}")
        if not game.table.game.over:
            then(game, f"{other}: pass")
    return game


def lost_with(rules, held):
    """B loses, with just these cards."""
    game = shed(two(rules), "B", keeping=len(cards(held)) + 1, spare=f"{held} AH")
    two_of = next(card for card in DECK[48:] if card not in cards(held))
    then(game, "B: AH", f"A: {codes([two_of])}", "B: pass")
    return then(shed(game, "A", keeping=0, spare=held), f"B: left {held}")


def paid(game, code):
    return [(payer, int(amount)) for payer, _, amount, why, _ in transfers(game) if why == code]


def beats(rules, play, top, other=None):
    game = two(rules, f"A: {top}")
    return allows(game, f"B: {play}") and not (other and allows(game, f"B: {other}"))


def dealt(rules, each, card):
    """Whether three players can hold this many without the card."""
    pack = [other for other in DECK if (other,) != cards(card)]
    hands = (f"{p}: holds {codes(pack[n::3][:each])}" for n, p in enumerate("ABC"))
    return not any(played(*hands, rules=rules).table.game.hands.unknown.values())


def opens(rules, move, held="3S"):
    rest = [card for card in DECK if card not in cards(held)]
    hand = [*cards(held), *rest[-13 + len(cards(held)) :]]
    return allows(played(f"A: holds {codes(hand)}", rules=rules, seats=FOUR), f"A: {move}")


def tribute(rules, cards):
    hand = f"{codes(DECK[: rules.hand_size(2) - 2])} {cards}"
    game = later(rules, f"B: holds {hand}")
    return allows(game, f"B: gives {cards} to A") and not allows(game, "B: gives 3S 3C to A")


def ends_with(rules, play):
    """Whether a game of three stops when A goes out."""
    game = played("B: 3S", "C: 4S", "A: 2S", "B: pass", "C: pass", rules=rules)
    for card in [c for c in DECK[8:44] if (c,) != cards(play)][: rules.hand_size(3) - 2]:
        then(game, f"A: {codes([card])}", "B: pass", "C: pass")
    return then(game, f"A: {play}").table.game.over


def goes_out(rules, play):
    game = then(shed(two(rules), "A", keeping=1, spare=play), f"A: {play}")
    answering = then(shed(two(rules), "A", keeping=2, spare="AS"), "A: AS", "B: 2C")
    return outcome(game).places["A"] == 1, allows(answering, "A: 2H")


def wins(rules, cards):
    return allows(two(rules), f"A: claims {cards}")


def chopped(rules, play, top):
    counts = " (3)" if rules.ending == "first_out" else ""
    return paid(two(rules, f"A: {top}", f"B: {play}", f"Result B, A{counts}"), "chop")


def frozen(rules, cards):
    game = shed(two(rules), "A", keeping=0, spare=cards)
    return paid(then(game, f"B: left {cards}"), "frozen")


def priced(option):
    def proof(rules, cards):
        game = lost_with(replace(rules, leftovers="yes"), cards)
        return sum(amount for _, amount in paid(game, "leftovers")) == getattr(rules, option)

    return proof


def owed(amount):
    return [("B", amount)] if amount else []


def closed(rules, top):
    return two(rules, f"A: {top}", "B: pass")


def early(rules, top):
    return played("A: 3S", f"B: {top}", rules=rules)


def tolerated(rules, play, top):
    game = then(early(rules, top), f"A: {play}")
    return (findings(game), turn(game)) == ([("out_of_turn", "A", 3)], "B")


def stacked(rules, top, play):
    game = then(closed(rules, top), f"A: stacks {play}")
    return refusal(game, "B: KS").code == "locked_out"


def leads(rules, play):
    return allows(two(rules), f"A: {play}")


def does_not_lead(rules, play):
    return refusal(two(rules), f"A: {play}").code == "not_a_combination"


def does_not_win(rules, cards):
    return refusal(two(rules), f"A: claims {cards}").code == "bad_claim"


PROOFS = {
    ("deal", "13"): lambda r, card: dealt(r, 13, card),
    ("deal", "full"): lambda r, card: dealt(r, 17, card),
    ("deal", "17"): lambda r, card: len(outcome(played(f"A: {card}", rules=r)).hands["A"]) == 18,
    ("opener", "winner"): lambda r, play: allows(
        later(replace(r, swap="none"), seats=FOUR), f"A: {play}"
    ),
    ("opener", "lowest"): lambda r, card: allows(
        later(replace(r, swap="none"), seats=FOUR), f"C: {card}"
    ),
    ("opening", "lowest"): lambda r, play, other: (
        opens(r, play, f"{play} {other}") and not opens(r, other, f"{play} {other}")
    ),
    ("opening", "lowest_or_pass"): lambda r, play: opens(r, play) and opens(r, "pass"),
    ("opening", "free"): lambda r, card, play: opens(r, play, f"{card} {play}"),
    ("swap", "none"): lambda r, cards: not allows(later(r), f"B: gives {cards} to A"),
    ("swap", "tribute"): tribute,
    ("swap", "trade"): lambda r, cards, taken: (
        allows(two(r), f"A: trades {cards} for {taken} with B")
        and not allows(two(r), "A: wins instantly")
    ),
    ("suits", "any"): beats,
    ("suits", "follow"): lambda r, play, top, other: (
        beats(r, play, top, other)
        and all(beats(r, codes([card_of(TWO, suit)]), top) for suit in range(4))
    ),
    ("suits", "follow_triples"): beats,
    **{(option, "yes"): leads for option in ("twos_in_runs", "pair_runs", "twos_in_pair_runs")},
    **{(o, "no"): does_not_lead for o in ("twos_in_runs", "pair_runs", "twos_in_pair_runs")},
    **{("bombs", table): beats for table in OPTIONS["bombs"]},
    ("stacking", "no"): lambda r, top, play: (
        not allows(closed(r, top), f"A: stacks {play}")
        and allows(then(closed(r, top), f"A: {play}"), "B: KS")
    ),
    ("stacking", "yes"): stacked,
    ("out_of_turn", "refuse"): lambda r, play, top: not allows(early(r, top), f"A: {play}"),
    ("out_of_turn", "tolerate"): tolerated,
    ("ending", "last_player"): lambda r, play: not ends_with(r, play),
    ("ending", "first_out"): ends_with,
    ("out_on_twos", "yes"): lambda r, play: goes_out(r, play) == (True, True),
    ("out_on_twos", "no"): lambda r, play: goes_out(r, play) == (False, False),
    ("instant_wins", "none"): does_not_win,
    ("instant_wins", "four_twos"): wins,
    ("instant_wins", "southern"): wins,
    ("four_threes", "no"): does_not_win,
    ("four_threes", "yes"): wins,
    ("one_colour", "no"): does_not_win,
    ("one_colour", "yes"): wins,
    ("payout", "loser_pays"): lambda r, cards: payouts(lost_with(r, cards))["B"] == -1,
    ("payout", "per_card"): lambda r, cards: payouts(lost_with(r, cards))["B"] == -3,
    ("payout", "southern"): lambda r, cards: payouts(lost_with(r, cards))["B"] == -r.first_place,
    ("payout", "dem-la"): lambda r, cards: payouts(lost_with(r, cards))["B"] == -3,
    ("payout", "points"): lambda r, cards: payouts(lost_with(r, cards)) == {"A": 1, "B": 0},
    ("chops", "yes"): lambda r, play, top: (
        chopped(r, play, top) == [("A", r.red_two)] * bool(r.red_two)
    ),
    ("chops", "no"): lambda r, play, top: chopped(r, play, top) == [],
    ("leftovers", "yes"): lambda r, cards: (
        paid(lost_with(r, cards), "leftovers") == owed(r.red_two)
    ),
    ("leftovers", "no"): lambda r, cards: (
        payouts(lost_with(r, cards)) == payouts(lost_with(r, "4H"))
    ),
    ("first_place", 7): lambda r, cards: paid(lost_with(r, cards), "place") == owed(7),
    ("second_place", 7): lambda r, cards: (
        ("C", 7) in paid(later(r, f"Result {FOUR}", seats=FOUR), "place")
    ),
    **{(o, 7): priced(o) for o in ("black_two", "red_two", "three_pairs", "quad", "four_pairs")},
    ("frozen", 7): lambda r, cards: frozen(r, cards) == owed(7),
    ("frozen_factor", 7): lambda r, cards: frozen(r, cards) == owed(7 * r.hand_size(2)),
    ("instant_win_pays", 7): lambda r, cards: payouts(two(r, f"A: claims {cards}"))["B"] == -7,
}


def having(option, value):
    """Every background with this value, wherever a sheet would show its example."""
    for background in BACKGROUNDS:
        ending = TARIFFS[value].ending if option == "payout" else None
        try:
            rules = replace(background, **{option: value}, **({"ending": ending} if ending else {}))
        except Refusal:
            continue
        if rules.matters(option) and (example := example_for(option, rules)):
            yield rules, {gap: codes(held) for gap, held in example.cards.items()}


@pytest.mark.parametrize(("option", "value"), PROOFS)
def test_an_example_is_true_whatever_the_other_rules(option, value):
    verdicts = {
        str(rules): PROOFS[option, value](rules, **gaps) for rules, gaps in having(option, value)
    }
    assert verdicts
    assert [rules for rules, true in verdicts.items() if not true] == []


def test_every_value_has_words_an_example_and_a_proof():
    values = {(option, value) for option in OPTIONS for value in OPTIONS[option]}
    assert {(option, value) for option in EXAMPLES for value in EXAMPLES[option]} == values
    assert {(o, value) for o in OPTION_WORDS for value in OPTION_WORDS[o][1]} == values
    assert set(PROOFS) == values | {(amount, 7) for amount in AMOUNT_EXAMPLES}
    assert set(AMOUNT_EXAMPLES) == set(AMOUNTS)
    assert set(PRESET_NAMES) == set(PRESET_SUMMARIES) == set(PRESETS)


def test_every_option_is_in_one_section():
    laid_out = [option for _, options in SECTIONS for option in options]
    assert sorted(laid_out) == sorted([*OPTIONS, *AMOUNTS]) == sorted(OPTION_WORDS)
    assert set(laid_out) == set(Rules.__dataclass_fields__) - {"preset", *LISTS}
