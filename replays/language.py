"""The reader's language, from whichever home the core runs in.

The site plugs in Django's translations, and the phone app its own catalogue. Until then, English.
"""

from collections.abc import Callable
from gettext import NullTranslations
from typing import Protocol


class Source(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def get_language(self) -> str | None: ...


class English(NullTranslations):
    def get_language(self) -> str:
        return "en"


class Lazy:
    """A phrase that is translated each time that it is shown."""

    def __init__(self, translate: Callable[..., str], *phrase: str) -> None:
        self._translate, self._phrase = translate, phrase

    def __str__(self) -> str:
        return self._translate(*self._phrase)


_source: Source = English()


def use(source: Source) -> Source:
    """Returns the one that it replaces."""
    global _source
    before, _source = _source, source
    return before


def get_language() -> str:
    return _source.get_language() or "en"


def gettext(message: str) -> str:
    return _source.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _source.ngettext(singular, plural, number)


def pgettext(context: str, message: str) -> str:
    return _source.pgettext(context, message)


def gettext_noop(message: str) -> str:
    return message


def gettext_lazy(message: str) -> Lazy:
    return Lazy(gettext, message)


def pgettext_lazy(context: str, message: str) -> Lazy:
    return Lazy(pgettext, context, message)
