"""Writes a network as the module that the engine loads, and reads it back."""

import base64
import textwrap
import zlib
from pathlib import Path

import numpy as np

from engine.advice import weights
from engine.advice.network import UNIT, unpack
from training.learner import Floats

WEIGHTS = Path(weights.__file__)


def as_text(layers: list[Floats]) -> str:
    whole = np.concatenate([np.rint(layer * UNIT).ravel() for layer in layers])
    return base64.b64encode(zlib.compress(whole.astype("<i2").tobytes(), 9)).decode()


def shipped() -> list[Floats]:
    layers = unpack(weights.SIZES, weights.TEXT)
    return [(np.array(rows) / UNIT).astype(np.float32) for rows in layers]


def export(layers: list[Floats], path: Path) -> None:
    sizes = (len(layers[0]) - 1, *(layer.shape[1] for layer in layers))
    text = textwrap.fill(as_text(layers), 100)
    path.write_text(
        f'"""Written by `python -m training`."""\n\nSIZES = {sizes}\nTEXT = """\n{text}\n"""\n',
        "utf-8",
    )
