"""Finding a player's names in free text."""

import re
from collections.abc import Iterable
from typing import Any

from engine.spelling import bare, folded

_WORD = re.compile(r"[^\W_]+")


class Mentions:
    def __init__(self, names: Iterable[str], *, others: Iterable[str]) -> None:
        """`others` are the labels of the other players, which may hold or be one of `names`."""
        names = set(names)
        self._plain = {_plain(name) for name in names} - {_plain("")}
        alike = {label for label in others if self.may_be_in(label)}
        self._others = set(map(folded, alike)) | (set(map(bare, alike)) - set(map(bare, names)))
        longest_first = sorted(names | alike, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<![^\W_])({'|'.join(map(_ways, longest_first))})(?![^\W_])")

    def may_be_in(self, text: str) -> bool:
        """Whatever the case, accents or punctuation. For what can be thrown away whole."""
        plain = _plain(text)
        return any(name in plain for name in self._plain)

    def replaced(self, value: Any, by: str) -> Any:
        """A text, or the texts inside some JSON, with `by` for each name."""
        match value:
            case str():
                return self._pattern.sub(
                    lambda n: n[0] if folded(n[0]) in self._others else by, value
                )
            case list():
                return [self.replaced(each, by) for each in value]
            case dict():
                return {key: self.replaced(each, by) for key, each in value.items()}
        return value


def _plain(text: str) -> str:
    # Line by line, since `bare` remembers what it is given, and this may be a whole file.
    words = (word for line in text.splitlines() for word in _WORD.findall(bare(line)))
    return f" {' '.join(words)} "


def _ways(name: str) -> str:
    """A name of one word needs its capital and its accents, since chi and mai are words too."""
    if " " not in name:
        return "|".join(map(re.escape, (name, name.capitalize(), name.upper())))
    spellings = (r"[\s_.-]+".join(map(re.escape, each.split())) for each in (name, bare(name)))
    return f"(?i:{'|'.join(spellings)})"
