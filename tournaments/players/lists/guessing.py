"""One guess at a list's sheet, header and columns, with a question wherever it is not safe."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.spelling import bare, folded
from replays.errors import Declined
from tournaments.common.tables.cells import Book, Row, Sheet, letter
from tournaments.common.tables.choosing import Layout, sheet_of
from tournaments.players.lists.headings import OWN_HEADER, PLAYERS, ROLES, headings
from tournaments.players.lists.names import family_name, holds_a_name

_NAMING = {"name", "player", "given"}
_MIDDLES = (["văn"], ["thị"])
_SEARCHED_ROWS, _MOST_TITLES, _SAMPLE = 30, 3, 200


class Guess(NamedTuple):
    sheet: int
    header: int
    columns: Mapping[int, str]
    family_first: bool
    question: Declined | None


def guess(book: Book, chosen: Layout) -> Guess:
    """Fills in what was not chosen."""
    likely = _likely_sheets(book) if chosen.sheet is None else [chosen.sheet]
    sheet = sheet_of(book, likely[0])
    line = find_header(sheet.rows) if chosen.header is None else chosen.header
    header = next((row for row in sheet.rows if row.line == line), None)
    body = [row for row in sheet.rows if row.line > line and not row.hidden][:_SAMPLE]
    columns, rivals = (chosen.columns, []) if chosen.columns else _columns(sheet, header, body)
    question = None
    if len(likely) > 1:
        names = ", ".join(f"“{book.sheets[index].name}”" for index in likely)
        question = Declined("unclear_sheet", _("Which sheet has the players: %s?") % names)
    elif rivals:
        samples = {n: next((r.cell(n).text for r in body if r.cell(n).text), "") for n in rivals}
        names = ", ".join(f"{letter(n)} (“{samples[n][:30]}”)" for n in sorted(rivals)[:8])
        question = Declined("unclear_columns", _("Which columns hold the names: %s?") % names)
    return Guess(likely[0], line, columns, _family_first(header, body, columns), question)


def find_header(rows: Sequence[Row]) -> int:
    """The line near the top with the most headings, or 0. Under “Name”, “First” and “Last” win."""
    best, most = 0, 0
    for index, row in enumerate(rows[:_SEARCHED_ROWS]):
        roles, follows = list(headings(row).values()), best and rows[index - 1].line == best
        if len(row.filled) == 1 and index > (0 if "Ten" in row.filled.values() else _MOST_TITLES):
            continue  # A lone word among the names is somebody's name.
        weight = len(roles) + len(_NAMING.intersection(roles))
        if weight > max(most, 1) or (follows and most == weight == 2 and roles != ["given"]):
            best, most = row.line, weight
        elif follows and {"family", "given"} <= set(roles):
            return row.line
        if tuple(row.filled.values()) == OWN_HEADER:
            break
    return best


def _likely_sheets(book: Book) -> list[int]:
    """The best first. One that is headed like it may hold the rest of the list."""

    def header(sheet: Sheet) -> Row:
        line = find_header(sheet.rows)
        return next((row for row in sheet.rows if row.line == line), Row(0, ()))

    def rank(sheet: Sheet, header: Row) -> tuple[bool, ...]:
        titled = re.search(rf"\b({PLAYERS}|roster|danh sach)\b", bare(sheet.name))
        top = sheet.rows[:_SEARCHED_ROWS]
        named = any(_most(top, n, family_name) for n in top[-1].filled)
        roles = set(headings(header).values())
        headed = bool(roles & {"name", "player", "family"})  # “Tên” heads a list of things too.
        return not sheet.hidden, bool(titled), headed, headed or named or "given" in roles

    headers = [header(sheet) for sheet in book.sheets]
    ranks = list(map(rank, book.sheets, headers))
    best = [n for n, each in enumerate(ranks) if each == max(ranks)]
    alike = [n for n, row in enumerate(headers) if row.line and row.cells == headers[best[0]].cells]
    return best + [n for n in alike if n not in best and not book.sheets[n].hidden]


def _columns(sheet: Sheet, header: Row | None, body: list[Row]) -> tuple[dict[int, str], list[int]]:
    """What each column is, and the columns to ask about."""
    counts = {n: sum(holds_a_name(row.cell(n)) for row in body) for n in sheet.columns}
    most = max(counts.values())
    wordy = [n for n, count in counts.items() if count and 3 * count >= most]
    said = headings(header)
    found = {
        n: role
        for n, role in said.items()
        if role == "team" or (role != "other" and (counts[n] or not most))
    }
    if not _NAMING.intersection(found.values()):
        free = [n for n in wordy if n not in said] or wordy or sheet.columns
        first, *others = free
        if not header and others == [first + 1] and _is_split(body, first):
            return {first: "family", first + 1: "given"}, []
        if others and _are_blocks(body, free):
            return found | dict.fromkeys(free, "name"), []
        # Words above a column of numbers are a header that we do not know.
        headed = header or any(
            holds_a_name(r.cell(n)) for r in body[:1] for n in counts.keys() - wordy
        )
        return found | {first: "name"}, free if others or (headed and len(counts) > 1) else []
    assert header
    found = _parts(found, body)
    for n in [n for n, role in found.items() if role == "name"]:
        span = next(
            (m.columns for m in sheet.merged if header.line in m.lines and n in m.columns), ()
        )
        parts = [part for part in span if counts.get(part)]
        if not span and n + 1 in wordy and not header.cell(n + 1).text and _is_split(body, n, True):
            parts = [n, n + 1]
        if len(parts) in (2, 3):
            order = ["family", "middle", "given"][:: 1 if _most(body, n, family_name) else -1]
            found |= dict(zip(parts, order if len(parts) == 3 else order[::2], strict=True))
    titled = {n for row in sheet.rows if 0 <= header.line - row.line <= 1 for n in row.filled}
    cut = not sheet.name and len(header.cells) == 1  # “Smith, John” under “Name”
    unheaded = counts.keys() - titled - found.keys()
    rivals = [n for n in unheaded if 2 * counts[n] > (0 if cut else most)]
    names = [n for n, role in found.items() if role == "name"]
    if len({bare(header.cell(n).text) for n in names}) > 1 and not _are_blocks(body, names):
        rivals += names
    for later in (headings(row) for row in body):  # A second table, which is laid out otherwise
        rivals += [n for n in later if len(later) > 1 and later[n] in _NAMING - {said.get(n)}]
    return found, list({*found, *rivals}) if rivals else []


def _parts(found: dict[int, str], body: list[Row]) -> dict[int, str]:
    """Settles between a whole name and its parts, where a list has headings for both."""
    roles = set(found.values())
    whole = "name" if "name" in roles else "player"
    first = {role: n for n, role in reversed(found.items())}
    if whole not in roles or (whole == "player" and {"family", "given"} <= roles):
        meant = {role: role for role in ROLES}
    elif "family" in roles and "given" not in roles and _lacks(body, first[whole], first["family"]):
        meant = {whole: "given", "family": "family", "middle": "middle"}
    elif (
        "family" not in roles
        and first.get("given") == first[whole] + 1
        and _lacks(body, first[whole], first["given"])
    ):
        meant = {whole: "family", "given": "given"}
    else:
        meant = {whole: "name"}
    meant |= {"nickname": "nickname", "team": "team"}
    return {n: meant[role] for n, role in found.items() if role in meant}


def _is_split(body: list[Row], column: int, headed: bool = False) -> bool:
    """Whether it holds Vietnamese family and middle names, and the next column the given names."""

    def unfinished(text: str) -> bool:
        found, words = family_name(text), bare(text).split()
        return bool(found and (headed or (found["only"] and words[1:] in ([], ["van"], ["thi"]))))

    given = [row.cell(column + 1).text for row in body if row.cell(column + 1).text]
    varied = 3 * len(set(given)) > 2 * len(given)
    # Nobody's whole name is “Lê Thị”, so one such speaks for the column.
    headed = headed or any(folded(r.cell(column).text).split()[1:] in _MIDDLES for r in body)
    return varied and _most(body, column, unfinished) and _most(body, column + 1, _one_word)


def _are_blocks(body: list[Row], columns: list[int]) -> bool:
    """Whether each has its own numbering before it."""

    def counts_up(column: int) -> bool:
        numbers = [int(text) for row in body if (text := row.cell(column).text[:9]).isdecimal()]
        return len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(numbers))

    return all(n and counts_up(n - 1) for n in columns)


def _family_first(header: Row | None, body: list[Row], columns: Mapping[int, str]) -> bool:
    first = {role: n for n, role in sorted(columns.items(), reverse=True)}
    family, given = first.get("family", 0), first.get("given", 0)
    if header and not (header.cell(family).text and header.cell(given).text):
        return family < given  # One heading stands over both, so they are read as written.
    vietnamese = header and bare(header.cell(given).text).startswith("ten")
    return bool(vietnamese) or _most(body, family, family_name)


def _lacks(body: list[Row], whole: int, part: int) -> bool:
    lacking = sum(bare(row.cell(part).text) not in bare(row.cell(whole).text) for row in body)
    return 2 * lacking > len(body)


def _one_word(text: str) -> bool:
    return len(text.split()) == 1


def _most(body: list[Row], column: int, test: Callable[[str], object]) -> bool:
    texts = [row.cell(column).text for row in body if row.cell(column).text]
    return 2 * sum(bool(test(text)) for text in texts) > len(texts)
