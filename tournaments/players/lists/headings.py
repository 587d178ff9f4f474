"""What a column's heading says, in English or Vietnamese."""

import re
from typing import Final

from django.utils.translation import gettext_lazy as _

from engine.spelling import bare
from tournaments.common.tables.cells import Row

OWN_HEADER: Final = ("Name", "Nickname")
"""The header of the club's own export. It is not translated, so an import always knows it."""
ROLES: Final = {
    "name": _("Whole name"),
    "family": _("Family name"),
    "middle": _("Middle name"),
    "given": _("Given name"),
    "nickname": _("Nickname"),
    "team": _("Team"),
}
PLAYERS: Final = (
    "(players?|participants?|members?|entrants?|competitors?|attendees?|"
    "nguoi (choi|tham gia|dang ky)|vdv|van dong vien|(thanh|hoi) vien|(dau|tuyen) thu|thi sinh)"
)
_HEADINGS = {
    "family": "last( initial)?|(last|family|sur|l) names?|ho|ho (va )?(ten |chu )?(dem|lot)",
    "middle": "middle( names?| initial)?|(ten |chu )?(dem|lot)",
    "name": rf"(full |display |first (and )?last )?names?|name of {PLAYERS}|"
    rf"ten {PLAYERS}|ho (va )?ten( day du)?|ten day du",
    "player": PLAYERS,
    "given": "first|(first|given|fore|christian|f) names?|ten",
    "nickname": "nick( name)?|alias|biet danh|biet hieu|ten (thuong )?goi",
    "team": "team( name)?|(ten )?doi( thi dau| choi)?",
    "other": "no|nr|number|id|stt|tt|so thu tu|e mail( address)?|phone( number)?|mobile|sdt|"
    "(so )?dien thoai|club|clb|cau lac bo|don vi|notes?|ghi chu|timestamp|dau thoi gian",
}
# A form asks for it. Spaces are left out on both sides, so that first_name is found too.
_ASKED = "(what i?s |(please )?(enter|type) |(vui long |xin )?(nhap|dien|cho biet) )?"
_ASKED += f"(your |{PLAYERS} (s )?)?(%s)(( cua)?( ban| anh chi| {PLAYERS}))?( la gi)?"
_PATTERNS = {role: re.compile((_ASKED % it).replace(" ", "")) for role, it in _HEADINGS.items()}


def headings(row: Row | None) -> dict[int, str]:
    """The columns whose headings are understood: a role, “player” or “other”."""
    found = {column: _role(text) for column, text in (row.filled if row else {}).items()}
    return {column: role for column, role in found.items() if role}


def _role(heading: str) -> str | None:
    # “Họ tên / Name (required)” is known by either of its halves.
    text = bare(heading[:100]).replace("&", "va")
    text = re.sub(r"^name\W+(?=(first|middle|last)( name)?\W*$)", "", text)  # “Name (First)”
    words = re.sub(r"\(.*?\)|\[.*?\]|^\d+\.", "", text)
    parts = (re.sub(r"[\W_]", "", part) for part in (words, *re.split("/| - ", words)))
    return next((r for part in parts for r, it in _PATTERNS.items() if it.fullmatch(part)), None)
