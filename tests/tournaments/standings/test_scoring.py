"""Points, standings, cuts and prizes, on plain values."""

from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.standings.cuts import make_cut, places_after, upset_of
from tournaments.standings.prizes import award, prize_amounts
from tournaments.standings.ranking import Method, Standing, rank
from tournaments.standings.scoring import (
    GameResult,
    RoundScores,
    counted,
    leads_in,
    points_for,
    score_table,
)

SCALE = (3, 2, 1, 0)
ALL = ("wins", "head_to_head", "opponents", "payouts")
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
scales = st.lists(st.integers(-20, 50), min_size=4, max_size=4).map(
    lambda points: tuple(sorted(points, reverse=True))
)


def game(*order):
    payouts = {player: Decimal(1) for player in order} | {order[-1]: Decimal(1 - len(order))}
    return GameResult({player: place for place, player in enumerate(order, 1)}, payouts)


def round_of(*tables, number=1, sat_out=()):
    tallies, leads = {}, {}
    for games in tables:
        tallies |= score_table(games, SCALE, stretch_to=None)
        leads |= leads_in(games)
    return RoundScores(number, len(tables[0]), tallies, frozenset(sat_out), leads)


def ranked(*rounds, tie_breaks=ALL, penalties=None, by_payouts=False):
    players = sorted({p for each in rounds for p in (*each.tallies, *each.sat_out)})
    rows = rank(players, rounds, penalties or {}, Method(by_payouts, SCALE, tie_breaks))
    return {row.player: row for row in rows}


def places(rows):
    return {player: row.place for player, row in rows.items()}


def test_a_table_of_three_pays_between_the_places_of_a_full_one():
    assert [points_for(SCALE, 3, place) for place in (1, 2, 3)] == [
        Decimal("2.75"),
        Decimal("1.5"),
        Decimal("0.25"),
    ]


def test_players_who_share_a_place_share_its_points():
    assert points_for(SCALE, 4, 2, 3) == 1
    assert points_for(SCALE, 4, 3, 2) == Decimal("0.5")


@quick
@given(scales, st.sampled_from([3, 4]))
def test_every_table_pays_the_same_per_player_and_a_better_place_never_pays_less(scale, seated):
    points = [points_for(scale, seated, place) for place in range(1, seated + 1)]
    assert sum(points) * 4 == sum(scale) * seated
    assert points == sorted(points, reverse=True)


def test_a_quick_table_gains_nothing_on_the_clock():
    slow, fast = (score_table([game(1, 2, 3, 4)] * n, SCALE, stretch_to=1) for n in (2, 5))
    assert (slow[1].points, slow[1].wins) == (fast[1].points, fast[1].wins) == (3, 1)
    assert (slow[4].payouts, fast[4].payouts) == (-6, -15)


def test_a_void_game_is_not_one_of_the_rounds_games_but_its_penalty_counts():
    void = GameResult({}, {1: Decimal(-1), 2: Decimal(1)})
    kept = counted([void, game(1, 2), game(2, 1)], 1)
    assert kept == [void, game(1, 2)]
    assert score_table(kept, SCALE, stretch_to=1)[1].payouts == 0


def test_sitting_out_leaves_a_players_average_where_it_was():
    rows = ranked(round_of([game(1, 2, 3, 4)]), round_of([game(2, 3)], number=2, sat_out=[1, 4]))
    assert (rows[1].score, rows[1].wins, rows[1].payouts) == (6, 2, 2)
    assert (rows[4].score, rows[4].wins, rows[4].payouts) == (0, 0, -6)


def test_one_who_has_only_sat_out_has_no_score_and_no_place():
    row = ranked(round_of([game(1, 2, 3, 4)] * 2, sat_out=[5]))[5]
    assert (row.score, row.place) == (0, None)


def test_the_organisers_order_of_tie_breaks_decides():
    # 1, 2 and 4 all score 5. 1 and 4 each won a game, but 1 came last twice.
    games = [game(1, 3, 2, 4), game(3, 2, 4, 1), game(4, 2, 3, 1), game(3, 1, 4, 2)]
    by = {name: ranked(round_of(games), tie_breaks=(name,)) for name in ALL}
    assert by["wins"][1].score == by["wins"][2].score == 5
    assert (by["wins"][1].place, by["wins"][2].place) == (2, 4)
    assert (by["payouts"][1].place, by["payouts"][2].place) == (4, 2)


def test_head_to_head_counts_only_games_between_those_who_are_level():
    games = [game(3, 1, 2, 4), game(3, 4, 1, 2), game(2, 3, 1, 4)]
    rows = ranked(round_of(games), tie_breaks=("head_to_head",))
    assert rows[1].score == rows[2].score == 4
    assert (rows[1].head_to_head, rows[2].head_to_head, rows[3].head_to_head) == (1, -1, None)
    assert places(rows) == {3: 1, 1: 2, 2: 3, 4: 4}


def test_stronger_opponents_break_a_tie():
    first = round_of([game(1, 3, 5, 7)], [game(2, 4, 6, 8)])
    second = round_of([game(3, 5, 7, 4)], number=2)
    rows = ranked(first, second, tie_breaks=("opponents",))
    assert (rows[1].opponents, rows[2].opponents) == (Decimal("1.5"), Decimal("0.67"))
    assert rows[1].place < rows[2].place


def test_players_level_on_every_figure_share_the_place():
    rows = ranked(round_of([game(1, 3, 5, 7)], [game(2, 4, 6, 8)]))
    assert places(rows) == {1: 1, 2: 1, 3: 3, 4: 3, 5: 5, 6: 5, 7: 7, 8: 7}


def test_a_penalty_comes_off_either_kind_of_score():
    played = round_of([game(1, 2, 3, 4)])
    assert ranked(played, penalties={1: Decimal("1.5")})[1].score == Decimal("1.5")
    assert ranked(played, penalties={1: Decimal("1.5")}, by_payouts=True)[1].score == Decimal(
        "-0.5"
    )


@st.composite
def tournaments(draw):
    players, rounds = list(range(1, draw(st.integers(4, 11)) + 1)), []
    for number in range(1, draw(st.integers(1, 4)) + 1):
        order = draw(st.permutations(players))
        tables = [order[n : n + 4] for n in range(0, len(order), 4)]
        out = tables.pop() if len(tables[-1]) < 3 else []
        games = [[game(*draw(st.permutations(t))) for _ in range(3)] for t in tables]
        rounds.append(round_of(*games, number=number, sat_out=out))
    return rounds


@quick
@given(tournaments(), st.permutations(ALL), st.integers(0, 4), st.booleans())
def test_places_follow_from_the_figures_shown_and_from_nothing_else(rounds, order, used, payouts):
    tie_breaks = tuple(order[:used])
    rows = list(ranked(*rounds, tie_breaks=tie_breaks, by_payouts=payouts).values())
    assert all(row.place is None for row in rows if not row.rounds)
    rows = [row for row in rows if row.rounds]
    shown = {r.player: [r.score, *(getattr(r, name) or 0 for name in tie_breaks)] for r in rows}
    for row in rows:
        assert all(figure == round(figure, 2) for figure in shown[row.player])
        assert row.score == sum(row.rounds.values())
        assert row.place == 1 + sum(other > shown[row.player] for other in shown.values())


def group(*places):
    return [Standing(player, place) for player, place in places]


def test_a_cut_passes_over_the_withdrawn_and_says_who_was_parted_by_lot():
    groups = [group((1, 1), (2, 2), (3, 3), (4, 3), (5, 5))]
    cut = make_cut(groups, places_after(groups, {}), each=2, present={2, 3, 4, 5}, seed=1)
    assert (cut.through[0], cut.absent, sorted(cut.tied)) == (2, [1], [3, 4])
    assert upset_of(cut, groups, places_after(groups, {})) is None


def test_those_who_go_further_place_higher_and_the_seeding_orders_the_tables():
    before = {player: player for player in range(1, 8)}
    knockout = [group((6, 1), (1, 2), (4, 2)), group((2, 1), (5, 2), (3, 3))]
    assert places_after(knockout, before) == {2: 1, 6: 2, 1: 3, 4: 4, 5: 5, 3: 6, 7: 7}


def test_shares_of_the_fees_add_up_to_all_of_them():
    assert prize_amounts(["50%", "30%", "20%", "7"], Decimal(101), Decimal(1)) == [51, 30, 20, 7]


def test_tied_players_split_the_prizes_of_the_places_that_they_cover():
    prizes = award(
        {1: 1, 2: 2, 3: 2, 4: 2, 5: 5}, [Decimal(50), Decimal(30), Decimal(20)], Decimal(1)
    )
    assert prizes == {1: 50, 2: 17, 3: 17, 4: 16, 5: 0}


@quick
@given(
    st.lists(st.integers(0, 3), min_size=3, max_size=9),
    st.integers(0, 10**9),
    st.sampled_from([Decimal(1), Decimal("0.01")]),
    st.sampled_from([["50%", "30%", "20%"], ["33.4%", "33.3%", "33.3%"], ["100%"]]),
)
def test_rounding_prizes_loses_nothing(levels, units, unit, table):
    tied = {player: 1 + sum(n > level for n in levels) for player, level in enumerate(levels)}
    prizes = award(tied, prize_amounts(table, units * unit, unit), unit)
    assert sum(prizes.values()) == units * unit
    assert all(prize % unit == 0 for prize in prizes.values())
    assert all(abs(prizes[a] - prizes[b]) <= unit for a in tied for b in tied if tied[a] == tied[b])
