"""What a record was too thin to check. Findings are tested beside their rules."""

from tests.engine.helpers import outcome, passes, played, say, spread, suit


def unchecked(game):
    return [remark.code for remark in outcome(game).unchecked]


def test_a_game_recorded_in_full_leaves_nothing_unchecked():
    game = played(f"B: holds {suit('H')}", f"A: {suit('S')}", seats="A, B")
    assert unchecked(game) == []


def test_an_unfinished_or_void_game_is_not_audited_for_gaps():
    assert unchecked(played("A: 5S")) == unchecked(played("A: 5S", 'Void "why"')) == []


def test_a_bare_result_leaves_the_dealer_the_swaps_and_the_plays_unchecked():
    game = played("Result A, B, C", rules="san-jose", after="A, B, C")
    assert unchecked(game) == ["dealer", "swap", "swap", "plays"]


def test_a_record_that_stops_says_where():
    [gap] = outcome(played("A: 3S", "B: 4S", "Result A, B, C")).unchecked
    assert say(gap) == "The plays after line 2 were not recorded."


def test_unseen_cards_leave_the_opening_and_the_last_hand_in_doubt():
    assert unchecked(played(f"A: {suit('H')}", seats="A, B")) == ["opening", "hand"]


def test_an_unseen_tribute_cannot_be_checked():
    swaps = ["C: deals", "C: gives ?? ?? to A", "A: gives ?? ?? to C"]
    game = played(*swaps, "Result A, B, C", rules="san-jose", after="A, B, C")
    assert unchecked(game) == ["tribute", "plays"]


def test_southern_leftovers_and_claims_that_nobody_saw_are_named():
    lines = [f"A: {spread('3', 'A', 'S')}", *passes("B"), "A: 2S"]
    assert unchecked(played(*lines, seats="A, B", rules="southern")) == ["leftovers"]
    assert unchecked(played("A: wins instantly", rules="southern")) == ["claim"]


def gaps(game):
    return [(gap.line, say(gap)) for gap in outcome(game).unchecked]


def test_each_gap_says_whose_it_is_and_on_which_line():
    assert gaps(played("A: wins instantly", rules="southern")) == [
        (1, "The cards of A’s instant win were not recorded.")
    ]
    assert gaps(played(f"A: {suit('H')}", seats="A, B")) == [
        (1, "A lower card than A’s opening could be among those not seen."),
        (None, "B had 13 cards that nobody saw."),
    ]
    lines = "C: deals", "C: gives 2D 2H to A", "Result A, B, C"
    assert gaps(played(*lines, rules="san-jose", after="A, B, C")) == [
        (None, "A’s gift of 2 cards to C was not recorded."),
        (2, "C’s tribute could not be checked in full: some cards were not seen."),
        (3, "Only the result was recorded, so no play could be checked."),
    ]


def test_one_unseen_card_below_the_opening_leaves_it_in_doubt():
    assert unchecked(played("A: 3C", "Result A, B, C")) == ["opening", "plays"]


def test_findings_come_in_the_order_of_their_lines():
    game = played("A: 5S", 'C: 9S stands "why"', "A: pass", "B: pass", "C: 3S")
    assert [finding.line for finding in outcome(game).findings] == [1, 2]
