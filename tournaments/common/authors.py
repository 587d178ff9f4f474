"""An author who is no official is stored, and hashed, in English. It is worded on the way out."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from replays.models import PHONE
from tournaments.models.sessions import STARTER

COMMAND_LINE = "(command line)"
"""The author of what commands do. No person can take a name with brackets."""

_NUMBERED = {
    PHONE: _("the table’s phone (link %(number)s)"),
    STARTER: _("a member (start link %(number)s)"),
}


def author_name(author: str) -> str:
    for beginning, words in _NUMBERED.items():
        if author.startswith(beginning):
            return words % {"number": author.removeprefix(beginning)}
    return gettext("(command line)") if author == COMMAND_LINE else author
