"""How far a move's estimated loss is from what it loses when both moves are played out.

The hidden cards are dealt again at random, which forgets what the play has told of them. So the
error is on the high side. The loss as dealt has no such bias, but is known only on average.
"""

import argparse
from itertools import pairwise

import numpy as np

from engine.rules.rule_set import PRESETS
from training.export import shipped
from training.simulator import Simulator

LOSSES = (0, 0.05, 0.1, 0.2, 0.4, 0.8, 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=1500)
    parser.add_argument("--deals", type=int, default=100)
    options = parser.parse_args()
    simulator = Simulator(seed=0)
    simulator.use(shipped())
    once = simulator.play_out_gaps(PRESETS["classic"], 4, 20 * options.moves, 0)
    often = simulator.play_out_gaps(PRESETS["classic"], 4, options.moves, options.deals)
    print("| Estimated loss | Mean | Lost as dealt | Dealt again | Error |\n|---|---|---|---|---|")
    for low, high in pairwise(LOSSES):
        dealt, again = (g[(low <= g["estimated"]) & (g["estimated"] < high)] for g in (once, often))
        margin = 1.96 * dealt["as_dealt"].std() / len(dealt) ** 0.5
        squares = (again["estimated"] - again["mean"]) ** 2 - again["variance"]
        print(
            f"| {low} to {high} | {dealt['estimated'].mean():.2f}"
            f" | {dealt['as_dealt'].mean():.2f} ± {margin:.2f}"
            f" | {len(again)} | {np.sqrt(max(0, squares.mean())):.3f} |"
        )


if __name__ == "__main__":
    main()
