"""The ratings, on simulated clubs whose members' skill is known.

    python -m benchmarks.ratings [--fit]

Each member plays in one of the arena's styles. Every table of styles plays real games once, and
the clubs draw their results from those, so a style's true points a game are known exactly. A club
meets for 26 nights of ten games. Some members come far more often than others, and a few change
their style. `--fit` scores parameters by how well they predict the next game, on other seeds.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product
from math import exp, hypot, log
from random import Random
from statistics import correlation, fmean, pstdev
from typing import NamedTuple

from openskill.models import PlackettLuce

from benchmarks.arena import by_rule, deal
from benchmarks.arena_styles import STYLES, Choice
from benchmarks.figures import Figure, show
from engine.advice.plans import Planner
from engine.events import Holds
from engine.play.game import Game
from engine.play.setup import Setup
from engine.rules.rule_set import Rules
from tournaments.ratings.skill import ENOUGH_GAMES, START, Skill, model, rate

_GAMES_OF_EACH_TABLE = 60
_MEMBERS, _NIGHTS, _GAMES_A_NIGHT = 24, 26, 10
_CHANGES_STYLE = 0.005
"""A member's chance of it, each night."""

Places = dict[int, int]
Results = dict[tuple[str, ...], list[list[int]]]
"""For four styles in alphabetical order, their places in each game."""


class Club(NamedTuple):
    games: list[Places]
    styles: list[str]
    """Each member's, at the end."""


def played() -> Results:
    random, rules = Random(1), Rules()
    return {
        styles: [_game(rules, styles, random) for _ in range(_GAMES_OF_EACH_TABLE)]
        for styles in combinations_with_replacement(sorted(STYLES), 4)
    }


def _game(rules: Rules, styles: tuple[str, ...], random: Random) -> list[int]:
    hands, planner = deal(rules, 4, random), Planner(rules)
    seated = dict(zip(random.sample(list(hands), 4), styles, strict=True))
    game = Game(Setup(rules, seats=tuple(hands)))
    for player, cards in hands.items():
        game.apply(Holds(player, cards), 0)
    while not game.over:
        player = game.trick.turn or min(hands, key=hands.__getitem__)
        game.apply(by_rule(STYLES[seated[player]], Choice(game, player, planner)), 0)
    order = [*game.trick.out, *seated]
    return [min(order.index(player) + 1, 4) for player in seated]


def true_points(results: Results, style: str) -> float:
    """Opponents beaten a game, against three members taken at random."""
    tables = (tuple(sorted((style, *others))) for others in product(STYLES, repeat=3))
    return fmean(
        fmean(4 - game[seat] for game in results[table] for seat in _seats(table, style))
        for table in tables
    )


def _seats(table: tuple[str, ...], style: str) -> list[int]:
    return [seat for seat, each in enumerate(table) if each == style]


def club(results: Results, seed: int, among: list[str]) -> Club:
    random, games = Random(seed), []
    styles = random.choices(among, k=_MEMBERS)
    keenness = [random.uniform(0.2, 1) ** 2 for _ in styles]
    for _ in range(_NIGHTS):
        styles = [random.choice(among) if random.random() < _CHANGES_STYLE else s for s in styles]
        here = [member for member, keen in enumerate(keenness) if random.random() < keen]
        random.shuffle(here)
        for four in zip(*[iter(here)] * 4, strict=False):
            for _ in range(_GAMES_A_NIGHT):
                table = sorted(random.sample(four, 4), key=styles.__getitem__)
                places = random.choice(results[tuple(styles[member] for member in table)])
                games.append(dict(zip(table, places, strict=True)))
    return Club(games, styles)


def surprise(clubs: list[Club], by: PlackettLuce) -> float:
    """The log loss of who finishes ahead in each pair, from the games before. A coin has 0.693."""
    losses = []
    for each in clubs:
        skills: dict[int, Skill] = {}
        for game in each.games:
            before = [skills.get(member, Skill()) for member in sorted(game, key=game.__getitem__)]
            spread = hypot(*(hypot(skill.sigma, by.beta) for skill in before))
            losses += [log(1 + exp((b.mu - a.mu) / spread)) for a, b in combinations(before, 2)]
            rate(skills, [game], by)
    return fmean(losses)


def fit(results: Results) -> None:
    clubs = [club(results, seed, list(STYLES)) for seed in range(1000, 1030)]
    print(f"openskill's own: {surprise(clubs, PlackettLuce()):.5f}")
    for luck, drift in product((12, 15, 17, 19, 23), (0, 0.1, 0.3)):
        print(f"luck {luck}, drift {drift}: {surprise(clubs, model(luck=luck, drift=drift)):.5f}")


def figures(results: Results) -> Iterator[Figure]:
    points = {style: true_points(results, style) for style in STYLES}
    print(f"The styles' points a game have a spread of {pstdev(points.values()):.2f}: {points}")
    held, right = defaultdict(list), defaultdict(list)
    for seed in range(200):
        each = club(results, seed, list(STYLES))
        skills = _rated(each)
        average = fmean(points[each.styles[member]] for member in skills)
        truth = {m: START + 1000 * (points[each.styles[m]] - average) for m in skills}
        mean_place = {m: fmean(game[m] for game in each.games if m in game) for m in skills}
        for member, skill in skills.items():
            held[skill.games >= 100].append(abs(skill.rating - truth[member]) <= skill.margin)
        ranked = [m for m in skills if skills[m].games >= ENOUGH_GAMES]
        for better, worse in product(ranked, repeat=2):
            if truth[better] > truth[worse]:
                right["rating"].append(skills[better].mu > skills[worse].mu)
                right["place"].append(mean_place[better] < mean_place[worse])
    for many, name in ((False, "under 100 games"), (True, "100 games or more")):
        share = fmean(held[many])
        yield (
            f"90% intervals hold the truth, {name}",
            "85–95%",
            f"{share:.1%}",
            0.85 <= share <= 0.95,
        )
    ours, theirs = fmean(right["rating"]), fmean(right["place"])
    work = "Pairs of members in the right order"
    yield work, f"Average place's {theirs:.1%}", f"{ours:.1%}", ours >= theirs

    equals = [s for n in range(100) for s in _rated(club(results, n, ["fewest"])).values()]
    link = correlation([s.games for s in equals], [s.rating for s in equals])
    work = f"Among {len(equals):,} equal players, the correlation of rating and games"
    yield work, "Within 0.05 of 0", f"{link:.3f}", abs(link) <= 0.05


def _rated(each: Club) -> dict[int, Skill]:
    skills: dict[int, Skill] = {}
    rate(skills, each.games)
    return skills


if __name__ == "__main__":
    if "--fit" in sys.argv:
        fit(played())
    else:
        show(figures(played()))
