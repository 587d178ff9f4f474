"""What holds of a round that has just been drawn."""

from collections import Counter
from itertools import chain, combinations, pairwise

from tests.club_machine.club import seating
from tests.club_machine.model import draws, standings, teams, weeks


def who_is_in(cup, due, board):
    """This holds after moves by hand too."""
    *tables, sitting_out = seating(board)
    players = [*chain(*tables), *sitting_out]
    assert len(players) == len(set(players)), "Somebody has two seats"
    assert due.allows(set(players)), f"{sorted(players)} were drawn, and not {due.quotas}"
    assert all(2 <= len(seats) <= cup.size for seats in tables), "The tables' sizes"
    byes = [teams.has_byes(cup, due.stage, players)] * len(sitting_out)
    assert [seat["bye"] for seat in board["sitting_out"]] == byes, "Who has a bye"


def who_sits_where(club, due, board):
    cup, kind = club.cup, due.stage["kind"]
    *tables, sitting_out = seating(board)
    in_match = teams.tables_of_match(cup, [*chain(*tables), *sitting_out])
    bracket = kind == "knockout" and cup.size == 2
    bracket_goes_on = bracket and cup.rounds and cup.rounds[-1].stage is due.stage
    if kind != "knockout":
        playing = due.size - draws.sit_outs(cup, due.size)
        playing = in_match * cup.size if in_match and kind != "final" else playing
        assert due.size - len(sitting_out) == playing, "How many sit out"
        together = any(pair <= set(seats) for pair in cup.apart for seats in tables)
        assert len(tables) == 1 or not together, "A wish"
    if bracket_goes_on:
        assert matches(board) == draws.next_matches(cup, matches(board)), "The bracket"
        club.reached["bracket's second round"] += 1
    elif bracket:
        _seeded(cup, tables, sitting_out)
    # Wishes come before teams.
    if not cup.apart and not bracket_goes_on:
        _teams_apart(club, tables, alternate=in_match and kind in ("rotation", "swiss"))
    if cup.follows:
        _last_week(club, board, in_match)


def matches(board):
    """In a bracket, each entry's match."""
    found = {seat["entry"]: table["match"] for table in board["tables"] for seat in table["seats"]}
    return found | {seat["entry"]: seat["match"] for seat in board["sitting_out"]}


def _seeded(cup, tables, byes):
    assert (len(tables) + len(byes)).bit_count() == 1, "The byes leave no power of two"
    if cup.apart or any(cup.teams.values()):
        return
    seeds = {draws.heir(cup, entry): place for entry, place in standings.places(cup).items()}
    if not seeds.keys() >= {*chain(*tables), *byes}:
        return
    order = sorted(seeds[entry] for entry in (*chain(*tables), *byes))
    assert sorted(seeds[entry] for entry in byes) == order[: len(byes)], "The top seeds' byes"
    best_with_worst = [[order[len(byes) + n], order[-1 - n]] for n in range(len(tables))]
    met = [sorted(seeds[entry] for entry in seats) for seats in tables]
    assert sorted(met) == sorted(best_with_worst), "The seeding"


def _teams_apart(club, tables, alternate):
    by_team = [[club.cup.teams[entry] for entry in seats] for seats in tables]
    for team in Counter(chain(*by_team)).keys() - {""}:
        counts = [seats.count(team) for seats in by_team]
        assert max(counts) - min(counts) <= 1, f"{team} is not spread evenly: {by_team}"
        club.reached["team-mates parted"] += sum(counts) > 1 and len(tables) > 1
    if alternate:
        assert all(a != b for seats in by_team for a, b in pairwise(seats)), "A match's seats"
        club.reached["match of two teams"] += 1


def _last_week(club, board, in_match):
    cup = club.cup
    flaws = club.site.get(f"{cup.path}rounds/{board['number']}/flaws/")
    named = set(map(frozenset, flaws.get("last_week", [])))
    for pair in (pair for seats in seating(board)[:-1] for pair in combinations(seats, 2)):
        if not in_match or len({cup.teams[entry] for entry in pair}) > 1:
            surely, perhaps = weeks.met_last_week(cup, *pair)
            assert surely <= (frozenset(pair) in named) <= perhaps, f"Whether {pair} met last week"
    club.reached["draw after last week"] += 1
