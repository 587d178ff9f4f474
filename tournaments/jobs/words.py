"""A job's title and failure are stored in the language of whoever asked, and read in another."""

import re
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

_PHRASES = (
    gettext_noop("Backup"),
    gettext_noop("Daily backup"),
    gettext_noop("Backup after %(event)s"),
    gettext_noop("Check of every session"),
    gettext_noop("Drawing round %(number)d"),
    gettext_noop("Export of every session"),
    gettext_noop("Fair-play report"),
    gettext_noop("Import a file"),
    gettext_noop("Ratings"),
    gettext_noop("Review of game {number} of {session}"),
    # What can befall a job that nobody asked for, which is always run in English.
    gettext_noop("Something went wrong on our side. The server’s log has the details."),
    gettext_noop("The worker stopped each time that it tried this."),
    gettext_noop(
        "The server’s disk is full or cannot be written to. Make room on it, and try again."
    ),
    gettext_noop("Something else is keeping the database locked. Try again in a moment."),
    gettext_noop("The database is not answering. Try again in a moment."),
)
_GAP = re.compile(r"%\((\w+)\)[sd]|\{(\w+)\}")


def reworded(stored: str) -> str:
    """In the reader's language. Anything else, such as a file's name, is left as it is."""
    for phrase, pattern in _patterns():
        if found := pattern.fullmatch(stored):
            return _filled(gettext(phrase), found.groupdict())
    return stored


def _filled(words: str, facts: dict[str, str]) -> str:
    return _GAP.sub(lambda gap: facts[gap[1] or gap[2]], words)


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    patterns = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            patterns += [(phrase, _pattern(gettext(phrase))) for phrase in _PHRASES]
    return patterns


def _pattern(words: str) -> re.Pattern[str]:
    pattern, end = "", 0
    for gap in _GAP.finditer(words):
        pattern += f"{re.escape(words[end : gap.start()])}(?P<{gap[1] or gap[2]}>.+?)"
        end = gap.end()
    return re.compile(pattern + re.escape(words[end:]))
