"""The table as it stands: who deals or is to play, what lies on it, and who waits."""

from datetime import date

from markupsafe import Markup

from engine.play.setup import Setup
from replays.reading.summaries import TableNow
from replays.records import StoredLog
from replays.rotation.next_game import describe
from replays.rotation.styles import Rotation
from replays.screens.environment import render
from replays.screens.home import Home


def table_now_html(now: TableNow) -> Markup:
    return render("table_now", now=now)


def summary_html(now: TableNow, *, first: bool, done: str = "") -> Markup:
    """For the recorder. `first` is whether it is game 1, and `done` why no more will be played."""
    return render("summary", now=now, first=first, done=done)


def facts_html(log: StoredLog, day: date, setup: Setup, home: Home, rules_page: str = "") -> Markup:
    """The line under an evening's title. `rules_page` is where its rules are explained."""
    rotation = log.rotation and describe(Rotation.parse(log.rotation))
    return render(
        "facts", day=day, setup=setup, rotation=rotation, home=home, rules_page=rules_page
    )
