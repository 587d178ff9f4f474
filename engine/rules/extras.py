"""A club's own extras, such as going out on 3♠. The engine cannot see them, but knows the price."""

import re
import unicodedata
from typing import Final, NamedTuple, TypeAlias

from engine.messages.refusals import Fault, Refusal
from engine.spelling import folded

MAX_EXTRAS: Final = 8
MAX_EXTRA_NAME: Final = 40

FROM_EACH: Final = "from each"
TO_EACH: Final = "to each"
TO_WINNER: Final = "to winner"
WAYS: Final = (FROM_EACH, TO_EACH, TO_WINNER)

_WRITTEN: Final = re.compile(rf"(.*):\s?([0-9]{{1,9}}) ({'|'.join(WAYS)})", re.IGNORECASE)


class NamedExtra(NamedTuple):
    name: str
    stakes: int
    way: str
    """One of `WAYS`, as seen by the player whom it happens to."""

    def __str__(self) -> str:
        return f"{self.name}: {self.stakes} {self.way}"


Extras: TypeAlias = tuple[NamedExtra, ...]


def extra_name(text: str) -> str:
    """Tidied, and without the marks that part one rule from the next."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 1 <= len(name) <= MAX_EXTRA_NAME or re.search("[,;|]", name) or not name.isprintable():
        raise Refusal(Fault.BAD_EXTRA_NAME, limit=MAX_EXTRA_NAME)
    return name


def read_extras(text: str, *, most_stakes: int) -> Extras:
    extras: dict[str, NamedExtra] = {}
    for part in filter(str.strip, text.split("|")):
        found = _WRITTEN.fullmatch(" ".join(part.split()))
        if not found or not 1 <= int(found[2]) <= most_stakes:
            raise Refusal(Fault.BAD_EXTRA, text=part.strip()[:60], limit=most_stakes)
        name = extra_name(found[1])
        if folded(name) in extras:
            raise Refusal(Fault.EXTRA_TWICE, text=name)
        extras[folded(name)] = NamedExtra(name, int(found[2]), found[3].lower())
    if len(extras) > MAX_EXTRAS:
        raise Refusal(Fault.TOO_MANY_EXTRAS, limit=MAX_EXTRAS)
    return tuple(extras.values())
