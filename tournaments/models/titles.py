"""Titles that the site makes up are stored in one person's language, and read in another's."""

import re
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

_NAMES = (
    gettext_noop("Club night"),
    gettext_noop("The club"),
    gettext_noop("Final"),
    gettext_noop("Round %(number)d"),
    gettext_noop("Table %(number)d"),
)
_OF_JOBS = (
    *_NAMES,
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
    gettext_noop("Reviews"),
    gettext_noop("Static pages of %(event)s"),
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


def session_title(stored: str) -> str:
    """Such as “Cup · Round 2 · Table 1”. A name that somebody chose is left as it is."""
    return _reworded(stored, _NAMES)


def job_words(stored: str) -> str:
    """A job's title, or why it failed. A file's name is left as it is."""
    return _reworded(stored, _OF_JOBS)


def _reworded(stored: str, phrases: tuple[str, ...]) -> str:
    def part(text: str) -> str:
        for phrase, pattern in _patterns(phrases):
            if found := pattern.fullmatch(text):
                return _filled(gettext(phrase), found.groupdict())
        return text

    return " · ".join(map(part, stored.split(" · ")))


def _filled(words: str, facts: dict[str, str]) -> str:
    return _GAP.sub(lambda gap: session_title(facts[gap[1] or gap[2]]), words)


@cache
def _patterns(phrases: tuple[str, ...]) -> list[tuple[str, re.Pattern[str]]]:
    patterns = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            patterns += [(phrase, _pattern(gettext(phrase))) for phrase in phrases]
    return patterns


def _pattern(words: str) -> re.Pattern[str]:
    pattern, end = "", 0
    for gap in _GAP.finditer(words):
        name = gap[1] or gap[2]
        fact = "[0-9]+" if name == "number" else ".+"
        pattern += f"{re.escape(words[end : gap.start()])}(?P<{name}>{fact})"
        end = gap.end()
    return re.compile(pattern + re.escape(words[end:]))
