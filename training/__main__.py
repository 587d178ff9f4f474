"""Trains the network behind `Scoresheet.advice`, and writes its weights. Needs a C compiler."""

import argparse
import pickle
import time
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.rules.rule_set import MAX_SEATS, PRESETS, Rules
from training.export import WEIGHTS, export
from training.learner import Learner
from training.simulator import STYLES, Simulator

CLASSIC = PRESETS["classic"]
TABLES, EXAMPLES_A_TABLE, BATCH = 40, 1000, 1000
"""A round plays at that many tables, and learns from each example once."""
RATE, LAST_RATE = 1e-3, 3e-5
EXPLORE = 0.1
TRACE = 0.45
"""The λ of TD(λ)."""


def draw_table(random: Random) -> tuple[Rules, int]:
    """Half are classic tables of four, and the rest are any preset at any size."""
    if random.random() < 0.5:
        return CLASSIC, 4
    rules = random.choice(list(PRESETS.values()))
    if random.random() < 0.15:
        rules = Rules.parse(f"{rules}, deal=full")
    seated = random.choice([2, 2, 3, 3, 4, 4, 4, 4, 4, random.randint(5, MAX_SEATS)])
    return rules, min(seated, 4) if rules.freezes else seated


def play_round(simulator: Simulator, random: Random) -> NDArray[Any]:
    tables = [
        simulator.play(
            *draw_table(random),
            "network" if random.random() < 0.2 else None,
            EXAMPLES_A_TABLE,
            explore=EXPLORE,
            trace=TRACE,
        )[0]
        for _ in range(TABLES)
    ]
    return np.concatenate(tables, dtype=simulator.example)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoint", type=Path, help="kept up to date, and resumed from")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    done, learner = 0, None
    if options.checkpoint and options.checkpoint.exists():
        done, learner = pickle.loads(options.checkpoint.read_bytes())
    simulator, random = Simulator(options.seed + done), Random(options.seed + done)
    order = np.random.default_rng(options.seed + done)
    learner = learner or Learner(simulator.sizes, play_round(simulator, random), options.seed)
    for number in range(done + 1, options.rounds + 1):
        simulator.use(learner.layers())
        examples = play_round(simulator, random)
        rate = LAST_RATE + (RATE - LAST_RATE) * (1 - number / options.rounds)
        batches = np.array_split(order.permutation(len(examples)), len(examples) // BATCH)
        error = fmean(learner.learn(examples.take(batch), rate) for batch in batches)
        if number % 100 == 0 or number in (10, options.rounds):
            scores = (f"{s} {simulator.play(CLASSIC, 4, s, 25_000)[1]:.2f}" for s in STYLES[1:])
            print(f"{number}: {time.process_time():.0f} s, error {error:.4f},", *scores, flush=True)
            export(learner.layers(), options.out)
            if options.checkpoint:
                options.checkpoint.write_bytes(pickle.dumps((number, learner)))


if __name__ == "__main__":
    main()
