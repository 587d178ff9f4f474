"""The figures behind standings, cuts and prizes, at their edges."""

from decimal import Decimal

from tests.tournaments.standings.test_scoring import SCALE, game, group, ranked, round_of
from tournaments.standings.cuts import Cut, Upset, in_order, make_cut, places_after, upset_of
from tournaments.standings.prizes import award, prize_amounts
from tournaments.standings.ranking import Method, rank
from tournaments.standings.scoring import GameResult, counted, leads_in, score_table, shown

TIED = GameResult({3: 2, 2: 2, 1: 1, 4: 4}, dict.fromkeys([1, 2, 3, 4], Decimal(0)))


def test_half_a_hundredth_rounds_away_from_zero():
    assert [shown(Decimal(n)) for n in ("0.125", "-0.125", "0.124")] == [
        Decimal("0.13"),
        Decimal("-0.13"),
        Decimal("0.12"),
    ]


def test_a_round_of_several_games_stops_counting_after_its_last():
    assert len(counted([game(1, 2)] * 5, 3)) == 3


def test_a_shared_place_at_a_table_shares_the_points():
    tallies = score_table([TIED], SCALE, stretch_to=None)
    assert [tallies[player].points for player in (1, 2, 3, 4)] == [
        3,
        Decimal("1.5"),
        Decimal("1.5"),
        0,
    ]


def test_a_single_game_is_stretched_and_a_void_one_is_not():
    assert score_table([game(1, 2, 3, 4)], SCALE, stretch_to=3)[1].points == 9
    assert (
        score_table([GameResult({}, {1: Decimal(-1), 2: Decimal(1)})], SCALE, stretch_to=3)[
            1
        ].payouts
        == -1
    )


def test_a_lead_is_won_by_a_better_place_and_not_by_an_equal_one():
    leads = leads_in([TIED])
    assert leads[3] == {1: -1, 2: 0, 4: 1}
    assert leads[1] == {2: 1, 3: 1, 4: 1}


def test_a_standing_shows_its_penalty_and_the_rounds_sat_out():
    rounds = round_of([game(1, 2, 3, 4)]), round_of([game(2, 3, 4)], number=2, sat_out=[1])
    row = ranked(*rounds, penalties={1: Decimal(2)})[1]
    assert (row.score, row.penalty, row.sat_out, row.rounds) == (4, 2, [2], {1: 3, 2: 3})


def test_a_sit_out_with_no_average_of_its_own_earns_the_fields():
    rounds, method = (
        [round_of([game(1, 2, 3, 4)] * 2, sat_out=[5])],
        Method(False, (3, 2, 1, 0), ()),
    )
    [row] = rank([5], rounds, {}, method, played_elsewhere=[5])
    assert (row.score, row.wins, row.payouts) == (3, Decimal("0.5"), 0)


def test_a_sit_out_of_exactly_half_a_hundredth_rounds_up():
    first = round_of([game(1, 2, 3), game(2, 1, 3), game(2, 1, 3), game(2, 1, 3)])
    second = round_of([game(2, 3, 4, 1)] * 2, number=2)
    third = round_of([game(2, 3, 4)] * 3, number=3, sat_out=[1])
    # 7.25 in six games, for three.
    assert ranked(first, second, third)[1].rounds[3] == Decimal("3.63")


def test_a_round_of_void_games_does_not_weaken_an_opponent():
    void = GameResult({}, dict.fromkeys([1, 2, 3, 4], Decimal(0)))
    rows = ranked(round_of([game(1, 2, 3, 4)]), round_of([void], number=2))
    assert (rows[1].opponents, rows[4].opponents) == (1, 2)


def test_a_sit_out_is_worth_the_average_game_for_each_game_missed():
    first = round_of([game(1, 2, 3, 4), game(2, 1, 3, 4)])
    second = round_of([game(2, 3, 4)] * 3, number=2, sat_out=[1])
    assert ranked(first, second)[1].rounds == {1: 5, 2: Decimal("7.5")}


def test_an_opponents_penalty_does_not_weaken_them():
    played = round_of([game(1, 2, 3, 4)])
    assert (
        ranked(played, penalties={2: Decimal(9)})[1].opponents == ranked(played)[1].opponents == 1
    )


def test_head_to_head_adds_up_over_the_rounds():
    first = round_of([game(1, 2, 3, 4)])
    second = round_of([game(2, 5, 6, 7)], [game(3, 1, 4, 8)], number=2)
    rows = ranked(first, second, tie_breaks=("head_to_head",))
    assert [(rows[p].score, rows[p].head_to_head) for p in (1, 2)] == [(5, 1), (5, -1)]


def test_whoever_went_further_is_above_all_who_went_out_even_after_coming_last():
    assert places_after([group((3, 1), (4, 2))], {1: 1, 2: 2, 3: 3, 4: 4}) == {
        3: 1,
        4: 2,
        1: 3,
        2: 4,
    }


def test_the_seeding_does_not_part_equals_in_a_single_ranking():
    assert places_after([group((1, 1), (2, 1))], {1: 1, 2: 2}) == {1: 1, 2: 1}


def test_an_unseeded_player_comes_after_the_last_seed():
    tables = [group((9, 1), (1, 2)), group((2, 1))]
    assert places_after(tables, {1: 1, 2: 2}) == {2: 1, 9: 2, 1: 3}


def test_the_order_is_by_place_with_the_unplaced_last():
    for seed in range(8):
        assert in_order([1, 2, 3], {3: 1, 2: 2}, seed) == [3, 2, 1]


def test_a_lot_depends_on_its_seed_alone():
    level = dict.fromkeys(range(20), 1)

    def drawn(seed):
        return make_cut([group(*level.items())], level, each=9, present=level, seed=seed).through

    assert drawn(1) == drawn(1) != drawn(2)


def test_those_through_are_listed_best_first_across_the_tables():
    tables = [group((1, 1), (2, 2), (5, 3)), group((4, 1), (3, 2))]
    places = {4: 1, 1: 2, 3: 3, 2: 4, 5: 5}
    cut = make_cut(tables, places, each=2, present=places, seed=1)
    assert cut == Cut(through=[4, 1, 3, 2], absent=[], tied=[])


def test_an_upset_names_who_should_be_in_and_for_whom_but_not_the_withdrawn():
    places = {5: 1, 4: 2, 3: 3, 2: 4, 1: 5}
    cut = Cut(through=[1, 3], absent=[5], tied=[])
    assert upset_of(cut, [group(*places.items())], places) == Upset(left_out=[4], let_in=[1])


def test_there_is_no_upset_when_more_went_through_than_out():
    places = {1: 1, 2: 2, 3: 3}
    assert upset_of(Cut([1, 2], [], []), [group(*places.items())], places) is None


def test_prizes_are_whole_units_and_never_exceed_their_share():
    assert prize_amounts(["50%", "25%"], Decimal(11), Decimal(1)) == [6, 2]
    assert award({1: 1, 2: 1}, [Decimal("4.5")], Decimal(1)) == {1: 2, 2: 2}


def test_an_upset_pairs_the_best_left_out_with_the_worst_let_in():
    places = {1: 4, 2: 3, 3: 2, 4: 1}
    cut = Cut(through=[1, 2], absent=[], tied=[])
    assert upset_of(cut, [group(*places.items())], places) == Upset([4, 3], [1, 2])
