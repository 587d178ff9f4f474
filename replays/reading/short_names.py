"""Names for narrow buttons. A Vietnamese name is told apart by its end, which an ellipsis cuts."""

import re
from collections.abc import Iterator, Sequence

from engine.spelling import folded

_ASIDE = re.compile(
    r"""[(\[{]([^()\[\]{}]*)[)\]}]?|(?<!\w)["“„«‘'](.+?)["”»’'](?!\w)|(?:\s[-–—/|]|,)\s(.+)"""
)
"""A nickname or a note: in brackets, in quotes, or after a dash or a comma."""
_SUFFIX = re.compile(r"[\W\d_]+|\w\.?|\w?\d+\w?\d*|(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
"""What is no name by itself, and stays with the word before: `Minh 2`, `Lan B`, `Tom Jr.`"""


def short_names(names: Sequence[str], room: int) -> list[str]:
    """The fullest form of each name that fits, of those that could not mean another player.

    Where none fits it is the shortest of them, so a name is never cut within a word.
    """
    forms = [list(dict.fromkeys(_forms(name))) for name in names]
    meanings = [set(map(folded, each)) for each in forms]
    short = []
    for name, own in zip(names, forms, strict=True):
        clear = [name, *(f for f in own if sum(folded(f) in each for each in meanings) == 1)]
        short.append(next((form for form in clear if len(form) <= room), min(clear, key=len)))
    return short


def _forms(name: str) -> Iterator[str]:
    """What somebody of this name may be called, the best first."""
    yield name
    asides = [text for found in _ASIDE.finditer(name) if (text := found[found.lastindex or 0])]
    words = _words(_ASIDE.sub(" ", name))
    if not words:
        return
    *family, given = words
    nickname = " ".join(asides).strip()
    if nickname:
        yield f"{given} ({nickname})"
    for start in range(len(words)):
        yield " ".join(words[start:])
    # Without its brackets it reads as another name, so it serves only to tell two players apart.
    if nickname:
        yield f"{given} {nickname}"
    if nickname and not _SUFFIX.fullmatch(nickname):
        yield nickname
    initials = [f"{word[0]}." for word in family if word[0].isalpha()]
    for initial in reversed(initials):
        yield f"{initial} {given}"
    if len(initials) > 1:
        yield f"{''.join(initials)} {given}"


def _words(name: str) -> list[str]:
    words: list[str] = []
    for word in name.split():
        # Ý is a given name, where B only tells two players apart.
        if words and _SUFFIX.fullmatch(word) and not (word.isalpha() and not word.isascii()):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words
