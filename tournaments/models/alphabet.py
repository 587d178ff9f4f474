"""The order of names in a Vietnamese list: by given name, which is the last word."""

import unicodedata

_LETTERS = " 0123456789aăâbcdđeêfghijklmnoôơpqrstuưvwxyz"
_TONES = "\u0300\u0309\u0303\u0301\u0323"
"""Huyền, hỏi, ngã, sắc and nặng, which all come after the level tone."""


def vietnamese_key(name: str, nickname: str = "") -> str:
    """A sort key made of digits, so that every database orders it alike. Tones break ties."""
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
