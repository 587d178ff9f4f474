"""Scores, tie-breaks and places."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations
from math import floor
from statistics import mean

from tests.club_machine.model.cups import PRESENT

SUMMED = ("score", "wins", "payouts")


def rounded(figure):
    hundredths = floor(abs(figure) * 100 + Fraction(1, 2))
    return Fraction(hundredths if figure > 0 else -hundredths, 100)


def points(game, player, place_points):
    """Averaged over the places that are shared, and over every way to fill the empty seats."""
    first, sharing = game.place(player) - 1, list(game.left.values()).count(game.left[player])
    fillings = combinations(map(Fraction, place_points), len(game.seats))
    return rounded(mean(mean(filled[first : first + sharing]) for filled in fillings))


def at_table(table, player, settings):
    games = [game for game in table.counted if player in game.seats]
    stage, scale = table.round.stage, 1
    deserters = table.deserters if stage["games"] else set()
    stopped = table.closed or table.round.ended or table.deserters
    if (stage["minutes"] or stopped) and player not in deserters:
        scale = Fraction(stage["games"] or 1, len(table.counted))
    payouts = sum(game.payout(player) for game in games)
    by_places = rounded(scale * sum(points(g, player, settings["place_points"]) for g in games))
    return {
        "score": payouts if settings["scoring"] == "payouts" else by_places,
        "wins": rounded(scale * sum(game.place(player) == 1 for game in games)),
        "payouts": payouts,
        "games": rounded(scale * len(games)),
    }


def figures(cup, rounds, *, sit_outs=True):
    """Of everybody who has a score in these rounds."""
    played, met = defaultdict(list), defaultdict(list)
    for table in (table for each in rounds for table in each.tables):
        for player in {player for game in table.counted for player in game.seats}:
            played[player].append(at_table(table, player, cup.settings))
            shared = [game for game in table.counted if player in game.seats]
            met[player] += {other for game in shared for other in game.seats} - {player}
    scores = defaultdict(list, {player: list(own) for player, own in played.items()})
    credited = cup.have_played.union(*(unopposed(cup, each) for each in rounds))
    for each in rounds if played and sit_outs and rounds[0].stage["kind"] != "knockout" else ():
        for player in each.sitting_out & credited:
            scores[player].append(_credit(played.get(player), each, cup.settings))
    rows = {}
    for player, own in scores.items():
        row = rows[player] = {name: sum(each[name] for each in own) for name in SUMMED}
        strengths = [mean(each["score"] for each in scores[other]) for other in met[player]]
        row["opponents"] = rounded(mean(strengths or [0]))
        row["penalty"] = penalty(cup, rounds, player)
        row["score"] -= row["penalty"]
    return rows


def unopposed(cup, round):
    """Those with a bye or a walkover. It lapses if they leave or finish with no game."""
    winners = set(round.byes)
    for table in round.tables if round.stage["kind"] == "knockout" and cup.size == 2 else ():
        if not table.counted and len(staying := table.seats(table.to_record)) == 1:
            winners.update(staying)
    return winners & cup.have_played.union(() if cup.finished else cup.having(PRESENT))


def _credit(own, round, settings):
    """For sitting out: one's average game, or a full table's, for each of the round's games."""
    by_places, scale = settings["scoring"] == "places", settings["place_points"]
    own = own or [{"score": sum(scale) * by_places, "wins": 1, "payouts": 0, "games": len(scale)}]
    games = round.stage["games"] or 1
    share = Fraction(games, sum(each["games"] for each in own))
    credit = {name: rounded(share * sum(each[name] for each in own)) for name in SUMMED}
    if round.has_byes:
        win = rounded(mean(Fraction(first) for first, _second in combinations(scale, 2)))
        credit |= {"wins": games, "score": games * win if by_places else credit["payouts"]}
    return credit


def penalty(cup, rounds, player):
    own = [each.number for each in cup.rounds if player in each.seated]
    phase = [each.number for each in rounds] or [1]
    return sum(
        given.points
        for given in cup.penalties
        if given.entry == player and not given.lifted
        if (cup.latest_round(player, given.round) or min(own, default=1)) in phase
    )


def ranked(cup, rounds, among=None):
    """Those who have played in these rounds, best first, in groups that are level."""
    rows, games = figures(cup, rounds), [game for each in rounds for game in each.games]

    def figure(name, player, level):
        if name != "head_to_head":
            return rows[player][name]
        return sum(
            (game.left[player] < game.left[other]) - (game.left[player] > game.left[other])
            for game in games
            for other in level
            if {player, other} <= set(game.seats)
        )

    groups = [[player for player in rows if among is None or player in among]]
    for name in ("score", *cup.settings["tie_breaks"]):
        groups = [
            part
            for level in groups
            for part in _parted({player: figure(name, player, level) for player in level})
        ]
    return groups


def in_knockout(cup, round, earlier):
    """By the place at one's own table, and then by seed, which is the order before the round."""
    seeds, own = _numbered(earlier), dict.fromkeys(unopposed(cup, round), 1)
    for table in round.tables:
        own |= _numbered(ranked(cup, [round], among=table.players))
    return _parted({each: (-own[each], -seeds.get(each, len(cup.entrants))) for each in own})


def overall(cup):
    """Everybody who has a place, best first, in groups that share one."""
    groups = []
    for rounds in cup.phases:
        knockout = rounds and rounds[0].stage["kind"] == "knockout"
        playing = in_knockout(cup, rounds[0], groups) if knockout else ranked(cup, rounds)
        groups = [*playing, *only(groups, set(cup.entrants).difference(*playing))]
    return groups


def places(cup):
    return _numbered(overall(cup))


def places_by(figure_of):
    """The highest first. Those who are level share the better place."""
    return _numbered(_parted(figure_of))


def only(groups, players):
    return [kept for group in groups if (kept := [each for each in group if each in players])]


def _parted(figure_of):
    best_first = sorted(set(figure_of.values()), reverse=True)
    return [[player for player, own in figure_of.items() if own == each] for each in best_first]


def _numbered(groups):
    found = {}
    for group in groups:
        found |= dict.fromkeys(group, len(found) + 1)
    return found
