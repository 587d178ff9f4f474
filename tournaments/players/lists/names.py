"""Telling a name from what is typed around it. Names are public, so a note is never kept."""

import re
from typing import Final

from engine.spelling import bare
from tournaments.common.tables.cells import Cell, Kind
from tournaments.models.labels import Label

MARKER: Final = re.compile(
    r"(?!\(?\d{3,4}\)?[ .-]\d{3}[ .-]?\d{3})"  # A phone number starts like one.
    r"(?:[#(]?\d{1,4}(?:\ufe0f?\u20e3|\s?[.):/–-]+(?!\d)|(?P<bare>\s))|[•·◦▪●–—]|[-*+](?=\s))\s*"
)
"""What starts an item of a list: a number or a bullet."""
CONTACT: Final = re.compile(r"\+?\d(?:[ .()-]{0,2}\d){6}|(?<!\S)\S+@\w|https?:|www\.")
_PICTURES = "\u2190-\u2bff\ufe0f\U0001f000-\U0001faff"
_LEADING = re.compile(
    rf"((?:\[[^\]]*\]|[+(]?\d[\d .()-]{{6,}}:?|(?:[A-Z]{{1,4}}-?|\d\d\d)\d\d+ [-:]?|"
    rf"[@~*\s{_PICTURES}])*)"
)
_NOTE_WORDS = (
    "(?i:đã|chưa|sẽ|không|(?:đến )?trễ|đến muộn|vắng|nghỉ|hủy|huỷ|đóng|nộp|ck|rồi|nhé|"
    "có thể|tham gia|s?[đd]t|zalo|da dong|chua dong|paid|unpaid|owes|late|maybe|tbc|confirmed|"
    "cancell?ed|bringing|coming|tel|phone|mob|mobile|cell|yes)|"
    # With a capital, these may be names.
    "đến|muộn|bận|tới|nha|ko|mới|khách|new|guest|will|not|cash|ok|OK"
)
_NOTE = re.compile(
    rf"{CONTACT.pattern}|[{_PICTURES}:\[]|\s[-–—=>/|]+\s|\s[-–—+#@$£€]|[-–—]\s|\s\d+[/:]\d|"
    rf"[,;](?=\s*[^\s])|\s(?:{_NOTE_WORDS}|0\d\d+|x\d|\d+(?:k|h\d*|pm))\b"
)
_NOT_A_NICKNAME = re.compile(rf"\b(?:{_NOTE_WORDS})\b|[{_PICTURES}]")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|\\w*ber)?"
_DATE = re.compile(
    rf"((mon|tue|wed|thu|fri|sat|sun)\w*,? )?(\d+[/.-]\d\d?[/.-]\d.*|{_MONTH}\W+\d[\w ,:]*|"
    rf"\d\d?(st|nd|rd|th)?[ /-]{_MONTH}(\W+\d.*)?|\d+/\d.*|\d+:\d\d.*|(ngay|thang) \d.*)"
)
_MIDDLE_NAMES = ("thị", "thi", "văn", "van")
_PARTICLES = (*_MIDDLE_NAMES, "von", "de", "della", "bint", "binti")
_FULL_STOP = re.compile(r"(\.|\w\w(?<![JS]r)(?<![JS]nr))\.$")
_PLACEHOLDER = re.compile("n/a|tb[adc]|none|null|true|false", re.IGNORECASE)
_FAMILY_NAME = re.compile(
    "(?P<only>nguyen|tran|le|pham|huynh|phan|vo|dang|bui|do|ho|ngo|dinh|truong|trinh|doan|luong|"
    "luu|ta|to|vuong|phung|quach)|hoang|vu|duong|ly|dao|cao|lam|mai|ha|chau|thai"
)


def name_in(text: str, *, listed: bool = False) -> tuple[Label, str]:
    """The name, and the note after it. “7 Up” keeps its 7, unless the list is numbered."""
    marker = MARKER.match(text)
    text = text[marker.end() :] if marker and (listed or not marker["bare"]) else text
    before, text = _LEADING.split(text, maxsplit=1)[1:]
    before = before if re.search(r"\w", before) else ""
    head, bracket, inside, tail = re.split(r"(\s*[(（])([^()（）]*)[)）]?|\Z", text, maxsplit=1)
    # “Smith, John” is one name.
    ends = (it for it in _NOTE.finditer(head) if it[0] != "," or not is_capital(head[it.end() :]))
    end = next((found.start() for found in ends), len(head))
    words = head[:end].split(" ")
    is_family = bool(family_name(head))
    last = _before_lower_case(words, is_family)
    if (3 if is_family else 1) < last < len(words) and not is_fit_to_show(words[last - 1].lower()):
        last -= 1  # “Sam Hill New this year”
    # One lower-case word may be a slip of the shift key, unless a note goes on from it.
    sure = (
        len(words) - last > 1 or re.match(r" [^\W\d]", head[end:]) or (last > 1 and not is_family)
    )
    if (
        0 < last < len(words)
        and sure
        and (last > 1 or not is_family)
        and words[last] not in _MIDDLE_NAMES
    ):
        end = len(" ".join(words[:last]))  # “Lan mang bia”, but not “Lê văn an”
    name = head[:end].rstrip(" -–—,;*?!…")
    name = name.rstrip(" ._/") if end < len(head) or _FULL_STOP.search(name) else name
    if bracket and end == len(head) and _is_nickname(inside):
        return Label(name, inside.strip()), (before + tail).strip()
    return Label(name), (before + text[end:]).strip()


def _before_lower_case(words: list[str], is_family: bool) -> int:
    """How many words lead up to a note, which may have capitals of its own: “Lan đi với Hà”."""
    for n in range(3 if is_family else 1, len(words) - 1):
        starts = words[n].islower() and not words[n - 1].islower() and words[n] not in _PARTICLES
        if starts and (words[n + 1].islower() or (n > 1 and len(words[n]) > 3)):
            return n
    return max((n for n, word in enumerate(words, 1) if not word.islower()), default=0)


def runs_on(name: str, text: str) -> bool:
    """“Sam Hill Needs a lift” is written just like “Mary Ann Hill needs a lift”."""
    after = re.match(r" ([^\W\d]+) \w", text.partition(name)[2]) if name else None
    is_long = len(name.split()) > 2 and not family_name(name)
    return bool(is_long and after and after[1].islower() and is_fit_to_show(after[1]))


def _is_nickname(text: str) -> bool:
    short = len(re.findall(r"[^\W\d]+", text)) <= (3 if is_capital(text) else 1)
    return short and is_fit_to_show(text) and not re.search(r"\d\d\d|\d[a-z]|[+@$?]", text)


def is_fit_to_show(nickname: str) -> bool:
    return not (_NOT_A_NICKNAME.search(nickname) or CONTACT.search(nickname))


def is_capital(text: str) -> bool:
    """Whether it has words, and each starts with a capital."""
    words = re.findall(r"\b[^\W\d]", text[:100])
    return bool(words) and all(map(str.isupper, words))


def is_a_date(text: str) -> bool:
    return bool(_DATE.fullmatch(bare(text[:100])))


def is_a_name(name: str) -> bool:
    return any(map(str.isalpha, name)) and not (is_a_date(name) or _PLACEHOLDER.fullmatch(name))


def holds_a_name(cell: Cell) -> bool:
    """Whether it has words, unlike a date, an address or a member's number such as M-101."""
    name = name_in(cell.text[:100])[0].name if cell.text and cell.kind is Kind.TEXT else ""
    return is_a_name(name) and sum(map(str.isalpha, name)) > sum(map(str.isdigit, name))


def family_name(text: str) -> re.Match[str] | None:
    """Whether it starts with a common Vietnamese one. Group `only` is those seldom given names."""
    return _FAMILY_NAME.fullmatch(bare(text[:20]).partition(" ")[0])
