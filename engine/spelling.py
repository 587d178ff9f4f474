"""Comparing words as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

_TONE_ON_THE_GLIDE = re.compile("(o(?=.[ae])|u(?=.y))([\u0300\u0301\u0303\u0309\u0323])(.)")


@lru_cache(maxsize=1024)
def folded(text: str) -> str:
    """The text with case, spacing and Unicode form evened out, for comparing."""
    return unicodedata.normalize("NFC", " ".join(text.casefold().split())).replace("’", "'")


@lru_cache(maxsize=1024)
def tone_folded(text: str) -> str:
    """Like `folded`, and Hòa is Hoà: keyboards put the tone of oa, oe and uy on either letter."""
    letters = unicodedata.normalize("NFD", folded(text))
    return unicodedata.normalize("NFC", _TONE_ON_THE_GLIDE.sub(r"\1\3\2", letters))


def bare(text: str) -> str:
    """Like `folded`, with the accents removed too."""
    letters = unicodedata.normalize("NFD", folded(text).replace("đ", "d"))
    return unicodedata.normalize(
        "NFC", "".join(c for c in letters if not "\u0300" <= c <= "\u036f")
    )


def nearest(text: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    spellings = {bare(choice): choice for choice in choices}
    matches = get_close_matches(bare(text), spellings, n=1, cutoff=likeness)
    return spellings[matches[0]] if matches else None
