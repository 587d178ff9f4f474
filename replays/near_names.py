"""Which names may be one person's: the rule behind “Did you mean…”, on the site and the phone."""

import re
from collections.abc import Iterable

from engine.spelling import bare

MAX_NICKNAME = 40
_BRACKETED = re.compile(rf"(.*\S) \(([^()]{{1,{MAX_NICKNAME}}})\)")


def split_nickname(text: str) -> tuple[str, str]:
    """What is in brackets at the end is the nickname."""
    parts = _BRACKETED.fullmatch(text)
    return (parts[1], parts[2]) if parts else (text, "")


def likenesses(name: str) -> Iterable[str]:
    """Names that differ only in accents, punctuation, word order and nickname share one.

    A nickname may be typed without its brackets.
    """
    return dict.fromkeys([_words(split_nickname(name)[0]), _words(name)])


def told_apart(first: str, second: str) -> bool:
    """Two nicknames say that there are two people."""
    nicknames = {bare(split_nickname(name)[1]) for name in (first, second)}
    return len(nicknames - {""}) > 1


def are_near(first: str, second: str) -> bool:
    return bool({*likenesses(first)} & {*likenesses(second)}) and not told_apart(first, second)


def _words(text: str) -> str:
    return " ".join(sorted(re.findall(r"\w+", bare(text)))) or bare(text)
