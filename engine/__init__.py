"""Tiến Lên in plain Python: no Django, no I/O and no clock.

The names here are public, and docs/library.md describes them. The submodules are not.
"""

from engine.messages.refusals import Refusal
from engine.rules.rule_set import PRESETS, Rules
from engine.scoresheet import Scoresheet

__all__ = ["PRESETS", "Refusal", "Rules", "Scoresheet"]
