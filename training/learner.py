"""The network in NumPy, fitted by Adam."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Learner:
    def __init__(self, sizes: list[int], examples: NDArray[Any], seed: int) -> None:
        """The examples show how large each feature runs, so that all are learnt at one pace."""
        random = np.random.default_rng(seed)
        features = examples["features"].astype(np.float32)
        self._mean = features.mean(axis=0)
        self._scale = 1 / np.maximum(1, 2 * features.std(axis=0))
        self._layers = [
            random.normal(0, (2 / inputs) ** 0.5, (inputs + 1, outputs)).astype(np.float32)
            for inputs, outputs in pairwise(sizes)
        ]
        self._layers[-1] *= 0.1
        self._average = [layer.copy() for layer in self._layers]
        self._momentum = [np.zeros_like(layer) for layer in self._layers]
        self._squares = [np.zeros_like(layer) for layer in self._layers]
        self._steps = 0

    def layers(self) -> list[Floats]:
        """A running average, which plays better. Each has its rows, and then its biases."""
        first, *rest = self._average
        rows = first[:-1] * self._scale[:, None]
        return [np.vstack([rows, first[-1] - self._mean @ rows]), *rest]

    def learn(self, batch: NDArray[Any], rate: float) -> float:
        """One step on the cross-entropy. Returns the mean squared error before it."""
        inputs = [batch["features"].astype(np.float32)]
        inputs[0] -= self._mean
        inputs[0] *= self._scale
        for layer in self._layers[:-1]:
            inputs.append(np.maximum(inputs[-1] @ layer[:-1] + layer[-1], 0))
        outputs = inputs[-1] @ self._layers[-1][:-1] + self._layers[-1][-1]
        asked = np.arange(len(batch)), batch["head"]
        errors = 0.5 + 0.5 * np.tanh(outputs[asked] / 2) - batch["share"].clip(0, 1)
        slope = np.zeros_like(outputs)
        # A sure result would otherwise push its output up or down without end.
        slope[asked] = errors + 1e-4 * outputs[asked]
        self._steps += 1
        for number in reversed(range(len(self._layers))):
            gradient = np.vstack([inputs[number].T @ slope, slope.sum(axis=0)])
            if number:
                slope = (slope @ self._layers[number][:-1].T) * (inputs[number] > 0)
            self._step(number, gradient, rate)
        return float(np.mean(errors**2))

    def _step(self, number: int, gradient: Floats, rate: float) -> None:
        layer, momentum = self._layers[number], self._momentum[number]
        squares, average = self._squares[number], self._average[number]
        # The small additions keep an unused weight's figures from decaying into slow subnormals.
        momentum += 0.1 * (gradient - momentum) + 1e-20
        squares += max(0.002, 1 / self._steps) * (gradient * gradient - squares) + 1e-20
        layer -= rate * (momentum / (np.sqrt(squares) + 1e-4) + 0.1 * layer)
        average += max(0.003, 1 / self._steps**0.7) * (layer - average)
