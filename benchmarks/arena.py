"""Advice against rule-based opponents, each deal from every seat: points, calibration and time."""

import argparse
import time
from collections import defaultdict
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, median, stdev

from benchmarks.arena_styles import STYLES, Choice, Style
from engine.advice.estimates import advise
from engine.advice.plans import Planner
from engine.advice.sight import Sight
from engine.cards import DECK, Cards
from engine.events import Action, Holds, Pass, Play, Player
from engine.play.game import Game
from engine.play.plays import legal_plays
from engine.play.setup import Setup
from engine.rules.rule_set import Rules, decks_for

Hands = dict[Player, Cards]


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    forecasts: list[tuple[float, int]] = field(default_factory=list)
    """The points expected of each advised move, and those that its game brought."""


def deal(rules: Rules, seated: int, random: Random) -> Hands:
    pack, size = list(DECK * decks_for(seated)), rules.hand_size(seated)
    random.shuffle(pack)
    hands = [pack[seat * size : (seat + 1) * size] for seat in range(seated)]
    if rules.opener_takes_last_card(seated):
        min(hands, key=min).append(pack[-1])
    return {name: tuple(sorted(hand)) for name, hand in zip("ABCDEFGH", hands, strict=False)}


def play(
    rules: Rules, hands: Hands, hero: Player, styles: dict[Player, Style], tally: Tally
) -> int:
    """The hero's points. Whoever has no style plays the top line of advice."""
    game, planner = Game(Setup(rules, seats=tuple(hands))), Planner(rules)
    actions: list[Action] = [Holds(player, cards) for player, cards in hands.items()]
    for action in actions:
        game.apply(action, 0)
    expected = []
    while not game.over and hero not in game.trick.out:
        player = game.trick.turn or min(hands, key=hands.__getitem__)
        if player in styles:
            move = by_rule(styles[player], Choice(game, player, planner))
        else:
            start = time.process_time()
            best = advise(Sight.of(game, actions, player), legal_plays(game, player))[0]
            tally.seconds.append(time.process_time() - start)
            move = best.move
            expected.append(best.points)
        game.apply(move, 0)
        actions.append(move)
    won = Sight.of(game, actions, hero).points
    tally.forecasts += [(points, won) for points in expected]
    return won


def by_rule(style: Style, choice: Choice) -> Play | Pass:
    last = (play for play in choice.plays if play.cards == choice.hand)
    return next(last, None) or (style(choice) if choice.plays else choice.passing)


def match(options: argparse.Namespace, rules: Rules, opponents: str, tally: Tally) -> str:
    """The mean points and their 95% interval, for which a deal counts once."""
    random, means = Random(f"{options.seed} {opponents}"), []
    pool = list(STYLES.values()) if opponents == "mixed" else [STYLES[opponents]]
    for _ in range(options.deals):
        hands, points = deal(rules, options.seats, random), []
        for hero in hands:
            styles = {player: random.choice(pool) for player in hands if player != hero}
            styles |= {hero: STYLES[options.hero]} if options.hero else {}
            points.append(play(rules, hands, hero, styles, tally))
        means.append(fmean(points))
    return f"{fmean(means):.2f} ± {1.96 * stdev(means) / len(means) ** 0.5:.2f}"


def show_calibration(forecasts: list[tuple[float, int]]) -> None:
    bands = defaultdict(list)
    for forecast in forecasts:
        bands[round(2 * forecast[0])].append(forecast)
    print("\n| Expected | Won | Moves |\n|---|---|---|")
    for _, band in sorted(bands.items()):
        expected, won = map(fmean, zip(*band, strict=True))
        print(f"| {expected:.2f} | {won:.2f} | {len(band):,} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", type=Rules.parse, default=[Rules()])
    parser.add_argument("--against", nargs="+", choices=[*STYLES, "mixed"], default=list(STYLES))
    parser.add_argument("--hero", choices=STYLES, help="a rule to play in place of advice")
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options, tally = parser.parse_args(), Tally()
    print(f"| Rules | Opponents | Points of {options.seats - 1} |\n|---|---|---|")
    for rules in options.rules:
        for opponents in options.against:
            print(
                f"| {rules} | {opponents} | {match(options, rules, opponents, tally)} |", flush=True
            )
    if tally.seconds:
        show_calibration(tally.forecasts)
        print(
            f"\n{len(tally.seconds):,} pieces of advice: median"
            f" {1000 * median(tally.seconds):.1f} ms, slowest {1000 * max(tally.seconds):.0f} ms"
        )


if __name__ == "__main__":
    main()
