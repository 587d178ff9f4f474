"""Keeping text as text in a CSV file, which has no types of its own."""

import re

_FORMULA = r" *[=+\-@＝＋－＠]"
_VALUE = r" *(?:[($€£₫.,]*\d[\d .,:/%e()+-]*+|true|false|#[\w/]+[!?]?) *\Z"
# Where lists are written with semicolons, Excel starts a new cell at each one.
_RISK = re.compile(rf"\A(?='*{_VALUE})|(?:\A|(?<=[;\t\r\n]))(?='*{_FORMULA})", re.IGNORECASE)


def guarded(text: str) -> str:
    """Puts an apostrophe before anything that a spreadsheet would run or turn into a number."""
    return _RISK.sub("'", text)


def unguarded(text: str) -> str:
    """Undoes `guarded`, and leaves every other apostrophe alone."""
    return re.sub("'", lambda found: "" if _RISK.match(text, found.start()) else "'", text)
