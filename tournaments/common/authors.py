"""An author who is no official is stored, and hashed, in English. It is worded on the way out."""

from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from replays.records import PHONE
from tournaments.models.sessions import STARTER

COMMAND_LINE = gettext_noop("(command line)")
"""The author of what commands do. No person can take a name with brackets."""
SIMULATION = gettext_noop("simulation")
"""The author of the example club."""
SIGN_UP = gettext_noop("(sign-up)")
"""The author of what people do by a sign-up page, and of its waiting list's moves."""

_NUMBERED = {
    PHONE: _("the table’s phone (link %(number)s)"),
    STARTER: _("a member (start link %(number)s)"),
}


def author_name(author: str) -> str:
    for beginning, words in _NUMBERED.items():
        if author.startswith(beginning):
            return words % {"number": author.removeprefix(beginning)}
    return gettext(author) if author in (COMMAND_LINE, SIMULATION, SIGN_UP) else author
