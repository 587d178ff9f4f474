"""Which words of a grid date its games."""

import re
from collections.abc import Mapping, Sequence

from engine.events import Tag
from engine.spelling import bare
from tournaments.common.tables.cells import Row
from tournaments.sessions.importing.dates import DAY_AND_MONTH
from tournaments.sessions.importing.grid_columns import Columns
from tournaments.sessions.importing.grid_layout import DATE_IN_TEXT, Role, is_tag


def date_texts(
    rows: Sequence[Row], columns: Columns, tags: Mapping[int, Tag], skip: Sequence[int]
) -> dict[int, str]:
    """By line: from the date column, or else from a title or a heading between the games."""
    texts, partial = {}, {}
    in_column: dict[int, str] = {}
    left_out: dict[int, str] = {}
    scored = []
    for row in rows:
        text = columns.text(row, Role.DATE)
        words = "" if columns.has_scores(row) else bare(" | ".join(row.filled.values()))
        if columns.is_labelled_total(row) and row is not columns.header:
            continue
        if row.line in skip:
            if columns.has_scores(row) and re.search(r"\d", text):
                left_out = {row.line: text}
        elif is_tag(row):
            if (tag := tags[row.line]).name.lower() == "date":
                texts[row.line] = tag.value
        elif columns.has_scores(row):
            # A game that is left out still dates those under it.
            in_column |= {row.line: text} if text else left_out
            left_out = {}
            scored.append(row.line)
        elif found := DATE_IN_TEXT.search(words):
            texts[row.line] = found[0]
        elif row.line > columns.header.line and re.search(r"\d[-./]\d", text):
            texts[row.line] = text
        elif found := DAY_AND_MONTH.search(words):
            partial[row.line] = found[0]
    scored = scored or [0]
    # Under the last game it is the day of signing. Over a dated game it says nothing new.
    first = scored[0] if scored[0] in in_column else 0
    if any(line < scored[0] for line in texts) or not any(
        scored[0] < line < scored[-1] for line in (*texts, *partial, *in_column)
    ):
        # Such a title dates nothing: another does, or the whole date will be asked for.
        partial = {line: text for line, text in partial.items() if line > scored[0]}
    dated = {n: text for n, text in (texts | partial).items() if first < n < scored[-1]}
    return dict(sorted((dated | in_column).items()))
