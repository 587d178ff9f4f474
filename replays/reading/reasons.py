"""Reasons that can be tapped. A correction's is stored in English, for each reader's own."""

from replays.language import gettext, gettext_noop

FOR_A_CORRECTION = (
    gettext_noop("Tapped wrongly"),
    gettext_noop("It was left out"),
    gettext_noop("The table agreed"),
)
HANDED_IN = gettext_noop("As in the file that was handed in")
MENDED = gettext_noop("Mended in the recorder")
UNMENDED = gettext_noop("The mend was undone")
"""Nobody chooses these two. They tell an undo which corrections are taps."""
FOR_A_PENALTY = (
    gettext_noop("Played out of turn"),
    gettext_noop("Showed a card"),
    gettext_noop("Misdeal"),
)
FOR_A_VOID_GAME = (
    gettext_noop("Misdeal"),
    gettext_noop("Recorded twice"),
    gettext_noop("Never played"),
)


def is_offered(reason: str) -> bool:
    return reason in (*FOR_A_CORRECTION, HANDED_IN, MENDED, UNMENDED)


def in_own_language(reason: str) -> str:
    return gettext(reason) if is_offered(reason) else reason
