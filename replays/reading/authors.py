"""An event's author is stored and hashed in English, so it is worded on the way out."""

from django.utils.translation import gettext as _

from replays.models import PHONE


def author_name(author: str) -> str:
    if author.startswith(PHONE):
        return _("the table’s phone (link %(number)s)") % {"number": author.removeprefix(PHONE)}
    return author
