"""A player's name and nickname: how they tell people apart, and how they are sorted."""

import unicodedata
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from engine.messages.refusals import Fault, Refusal
from engine.notation.limits import MAX_NAME
from engine.notation.names import tidy_name
from engine.notation.text import clean
from engine.spelling import folded
from replays.near_names import MAX_NICKNAME, split_nickname

_LETTERS = " 0123456789aăâbcdđeêfghijklmnoôơpqrstuưvwxyz"
_TONES = "\u0300\u0309\u0303\u0301\u0323"
"""Huyền, hỏi, ngã, sắc and nặng, which all come after the level tone."""


class Label(NamedTuple):
    name: str
    nickname: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.nickname})" if self.nickname else self.name

    @property
    def spelling(self) -> str:
        return folded(str(self))


def split_label(text: str, nickname: str = "") -> Label:
    """What is in brackets at the end is the nickname, unless there is one already."""
    return Label(text, nickname) if nickname else Label(*split_nickname(text))


def tidy_label(label: Label) -> Label:
    """Cleans the label, and refuses one that is empty, unprintable or too long for a log."""
    label = Label(tidy_name(label.name), " ".join(clean(label.nickname).split()))
    if len(label.nickname) > MAX_NICKNAME:
        raise Refusal(Fault.NAME_TOO_LONG, limit=MAX_NICKNAME)
    if len(str(label)) > MAX_NAME:
        raise Refusal(Fault.NAME_TOO_LONG, limit=MAX_NAME)
    return label


def namesakes(label: Label) -> Iterator[Label]:
    """Yields the label and then its numbered forms: An, An (2), An (3) and so on."""
    yield label
    for number in count(2):
        nickname = f"{label.nickname[:30].rstrip()} {number}".lstrip()
        yield Label(label.name[: MAX_NAME - len(f" ({nickname})")].rstrip(), nickname)


def vietnamese_key(name: str, nickname: str = "") -> str:
    """Sorts by given name, which is the last word, and then by tone.

    The key is made of digits, so that every database orders it alike.
    """
    *family, given = name.split() or [""]
    return "".join(map(_word_key, [given, *family, *nickname.split()]))


def _word_key(word: str) -> str:
    parts = unicodedata.normalize("NFD", word.casefold())
    tone = next((_TONES.index(mark) + 1 for mark in parts if mark in _TONES), 0)
    letters = unicodedata.normalize("NFC", "".join(part for part in parts if part not in _TONES))
    return "".join(_letter_key(letter) for letter in letters if letter.isalnum()) + f"00{tone}"


def _letter_key(letter: str) -> str:
    for form in (letter, unicodedata.normalize("NFD", letter)[0]):
        if form in _LETTERS:
            return f"{_LETTERS.index(form):02}"
    return f"99{ord(letter):07}"
