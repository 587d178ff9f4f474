"""How large a file may be, and why one is refused."""

from typing import Final

from django.utils.translation import gettext_lazy as _

from replays.errors import Declined

MAX_FILE_MB: Final = 2
MAX_FILE_BYTES: Final = MAX_FILE_MB * 2**20
MAX_UNPACKED_MB: Final = 5
MAX_SHEETS: Final = 100
MAX_ROWS: Final = 50_000
MAX_COLUMNS: Final = 500
MAX_CELLS: Final = 2_000_000
"""On one sheet, with the gaps between them."""

_REASONS = {
    "file_too_large": _("The file is larger than %(file)d MB."),
    "unpacks_too_large": _("The workbook is too large to open. Save the sheet by itself, as CSV."),
    "too_many_rows": _("The table is too long from line %(line)d on. Import it in parts."),
    "too_many_columns": _("Line %(line)d has more than %(columns)d columns."),
    "cell_too_long": _("Line %(line)d is far too long."),
    "bad_encoding": _("The file has damaged letters. Save it as “CSV UTF-8”."),
    "other_format": _("This is not a CSV or XLSX file, or it has a password. Save it as one."),
    "damaged_workbook": _("The workbook is damaged. Save it again, as XLSX or CSV."),
    "empty": _("There is nothing in it."),
}


def unreadable(code: str, line: int = 0) -> Declined:
    facts = {"file": MAX_FILE_MB, "columns": MAX_COLUMNS, "line": line}
    return Declined(code, _REASONS[code] % facts)
