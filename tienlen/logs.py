"""The server's log, which people paste into bug reports: no secrets, and no forged lines."""

import logging
import re
from traceback import format_exception

from tournaments.common.outages import outage_behind

_SLASH = r"(?:/|%(?:25)*2F)"
_SECRETS = re.compile(
    rf"""
    ( {_SLASH} (?:t|p|welcome|reset) {_SLASH}+   # a private link, bare or inside ?next=
    | \btl_ | \bBearer\s+                        # an API token
    | secret ['")]* \s* [:=] \s* ['"(]*          # a view's argument, or a column's value
    ) [\w-]+
    | ( ://[^/\s:@]*: ) [^/\s]+ (?=@)            # a database's or a broker's password
    """,
    re.VERBOSE | re.IGNORECASE,
)


def printable(text: str) -> str:
    """With line breaks and terminal controls spelt out."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record)} {record.levelname} {printable(record.getMessage())}"]
        if record.exc_info and (error := record.exc_info[1]):
            if outage_behind(error):
                # Every phone keeps asking, and the cause is not in our code.
                lines[0] += f" ({printable(str(error))})"
            else:
                lines += _traceback(error)
        return _SECRETS.sub(r"\1\2[hidden]", "\n  ".join(lines))


def _traceback(error: BaseException) -> list[str]:
    """Frames keep their lines. An exception's own words, which may quote a user, get one."""
    return [
        printable(line)
        for part in format_exception(error)
        for line in (part.splitlines() if part.startswith("  File ") else [part.strip("\n")])
    ]
