"""Reasons that can be tapped. They are stored in English, so that each reader gets their own."""

from django.utils.translation import gettext, gettext_noop

FOR_A_CORRECTION = (
    gettext_noop("Tapped wrongly"),
    gettext_noop("It was left out"),
    gettext_noop("The table agreed"),
)


def is_offered(reason: str) -> bool:
    return reason in FOR_A_CORRECTION


def in_own_language(reason: str) -> str:
    return gettext(reason) if is_offered(reason) else reason
