"""Picks one need for each part, so that together they fit in what is free."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from engine.play.half_seen.parts import Part, lacking

PATIENCE: Final = 60_000
"""How many needs may be tried for one question. It is a count, so every machine answers alike."""

Open: TypeAlias = list[tuple[int, Sequence[int], Part]]
"""The parts that still have a choice: each one's number, the needs that are left, and itself."""


class GaveUp(Exception):
    """Neither an answer was found, nor proof that there is none."""


class Search:
    def __init__(self, patience: int = PATIENCE) -> None:
        self._patience = patience
        self.picked: dict[int, int] = {}
        """By the number of the part."""
        self._failures: dict[int, int] = {}

    def pick(self, parts: Open, free: int, changed: int = -1) -> bool:
        """Earlier needs are tried first. Outside the bytes of `changed`, each is known to fit."""
        if (narrowed := self.narrow(parts, free, changed)) is None:
            return False
        parts, free = narrowed
        if not (short := lacking(sum([needs[0] for _, needs, _ in parts]), free)):
            self.picked.update([(number, needs[0]) for number, needs, _ in parts])
            return True
        # Of the parts that clash, settle one that has few choices, or was often left with none.
        failures = self._failures
        _, at = min(
            (len(needs) / failures.get(number, 1), at)
            for at, (number, needs, part) in enumerate(parts)
            if part.top_bits & short
        )
        number, needs, _ = parts.pop(at)
        for need in needs:
            self.picked[number] = need
            if self.pick(parts, free - need, need):
                return True
        return False

    def narrow(self, parts: Open, free: int, changed: int = -1) -> tuple[Open, int] | None:
        """Drops the needs that do not fit, and picks any that is the last of its part."""
        while True:
            if self._patience < 0:
                raise GaveUp
            self._patience -= len(parts)
            before, parts, taken = parts, [], 0
            for each in before:
                number, needs, part = each
                if len(needs) > 1 and not changed & part.bytes:
                    parts.append(each)
                    continue
                bits = part.top_bits
                self._patience -= len(needs)
                needs = [need for need in needs if (free - need) & bits == bits]
                if len(needs) > 1:
                    parts.append((number, needs, part))
                elif needs:
                    self.picked[number] = need = needs[0]
                    free, taken = free - need, taken | need
                else:
                    self._failures[number] = self._failures.get(number, 1) + 1
                    return None
            if not (taken and parts):
                return parts, free
            changed = taken


def all_open(parts: Sequence[Part]) -> Open:
    return [(number, part.needs, part) for number, part in enumerate(parts)]
