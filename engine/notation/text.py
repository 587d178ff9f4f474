"""The characters of a line: cleaning, quoting and comments."""

import re
import unicodedata
from typing import Final

from engine.messages.refusals import Fault, Refusal
from engine.notation.limits import MAX_LINE

QUOTES: Final = '"“”„'
# A group is repeated as `(?>(?:…)*)`, since Python before 3.11.5 gets the shorter form wrong.
QUOTED: Final = r'(?>"(?>(?:\\.|[^"\\])*)"|["“”„](?>(?:\\.|[^"“”\\])*)["“”])'
"""Text in straight quotes, which may have curly ones inside, or in curly or mixed quotes."""

_CODE_AND_COMMENT: Final = re.compile(rf"((?>(?:{QUOTED}|[^#{QUOTES}]++)*))(?:#(.*))?")
_INVISIBLE: Final = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u202a-\u202e\u2066-\u2069\x1a\xad]")
_LINE_BREAKS: Final = re.compile("[\t\x0b\x0c\x85\u2028\u2029]")
_UNPRINTABLE: Final = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def clean(text: str) -> str:
    """One printable line in NFC, so that nothing in it can act on a terminal or a file."""
    if len(text) > MAX_LINE:
        raise Refusal(Fault.LINE_TOO_LONG, limit=MAX_LINE)
    if text.isprintable():
        return unicodedata.normalize("NFC", text.strip())
    text = _LINE_BREAKS.sub(" ", _INVISIBLE.sub("", text)).strip()
    if found := _UNPRINTABLE.search(text):
        if found[0] in "\r\n":
            raise Refusal(Fault.SEVERAL_LINES)
        raise Refusal(Fault.CONTROL_CHARACTER, text=f"U+{ord(found[0]):04X}")
    return unicodedata.normalize("NFC", text)


def split_comment(text: str) -> tuple[str, str | None]:
    parts = _CODE_AND_COMMENT.fullmatch(text)
    if parts is None:
        raise Refusal(Fault.OPEN_QUOTE)
    return parts[1].strip(), parts[2] and parts[2].strip()


def unquote(text: str) -> str:
    return re.sub(rf"\\([\\{QUOTES}])", lambda m: "\\" if m[1] == "\\" else '"', text[1:-1])


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def excerpt(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
