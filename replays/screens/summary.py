"""The table as it stands: who deals or is to play, what lies on it, and who waits."""

from markupsafe import Markup

from replays.reading.summaries import TableNow
from replays.screens.environment import render


def table_now_html(now: TableNow) -> Markup:
    return render("table_now", now=now)


def summary_html(now: TableNow, *, first: bool, done: str = "") -> Markup:
    """For the recorder. `first` is whether it is game 1, and `done` why no more will be played."""
    return render("summary", now=now, first=first, done=done)
