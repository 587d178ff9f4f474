"""The list reader's messages, in the language of the request."""

from django.utils.translation import gettext_lazy as _

from engine.notation.limits import MAX_NAME
from tournaments.models.labels import MAX_NICKNAME
from tournaments.players.lists import limits
from tournaments.players.lists.limits import Obstacle, Unreadable
from tournaments.players.lists.reader import Skip

_OBSTACLES = {
    Obstacle.FILE_TOO_LARGE: _("The list is larger than %(file)d MB."),
    Obstacle.UNPACKS_TOO_LARGE: _(
        "The workbook unpacks to more than %(unpacked)d MB. Copy the names and paste them instead."
    ),
    Obstacle.TOO_MANY_ROWS: _("The list has more than %(rows)d rows. Import it in parts."),
    Obstacle.BAD_ENCODING: _("The file has damaged letters. Save it as “CSV UTF-8”."),
    Obstacle.CELL_TOO_LONG: _("Line %(line)d is far too long for a list of names."),
    Obstacle.OTHER_FORMAT: _(
        "This is not a CSV or XLSX file, or it has a password. Save it as one, or paste the names."
    ),
    Obstacle.DAMAGED_WORKBOOK: _("The workbook is damaged. Save it again, or paste the names."),
    Obstacle.EMPTY: _("The list is empty."),
}
_SKIPS = {
    Skip.TITLE: _("This is a title."),
    Skip.HEADER: _("This is the header."),
    Skip.TOTAL: _("This is a total."),
    Skip.RULE: _("This only divides the list."),
    Skip.NO_NAME: _("There is no name in this row."),
    Skip.TOO_LONG: _("A name may have %(name)d characters, of which %(nickname)d for a nickname."),
    Skip.UNPRINTABLE: _("The name holds a line break, or a character that cannot be printed."),
}
_LIMITS = {
    "file": limits.MAX_FILE_MB,
    "unpacked": limits.MAX_UNPACKED_MB,
    "rows": limits.MAX_PLAYERS,
    "name": MAX_NAME,
    "nickname": MAX_NICKNAME,
}


def why_skipped(skip: Skip) -> str:
    return str(_SKIPS[skip]) % _LIMITS


def why_unreadable(refusal: Unreadable) -> str:
    return str(_OBSTACLES[refusal.obstacle]) % (_LIMITS | {"line": refusal.line})
