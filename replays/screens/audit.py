"""The audit of some games: payouts and their reasons, findings, corrections and gaps."""

from collections.abc import Sequence

from markupsafe import Markup

from replays.reading.history import Entry, history
from replays.reading.rule_names import name_in_tag
from replays.reading.rule_words import FINDING_NAMES
from replays.reading.summaries import summarise
from replays.records import Kind, StoredGame, StoredLog
from replays.screens.environment import render
from replays.screens.home import Home
from replays.screens.sentences import changes_html
from replays.store.roster import LogRoster


def audit_html(
    log: StoredLog,
    games: Sequence[StoredGame],
    home: Home,
    *,
    hide_cards: bool,
    may_mend: bool,
    may_referee: bool,
    one_game: bool,
) -> Markup:
    """`games` follow one another. Only a referee is offered Correct before a game is over."""
    changes = log.find_events(
        first_game=games[0].number, last_game=games[-1].number, kinds=[Kind.UNDO, Kind.CORRECTION]
    )
    entries = history(log, changes, hide_cards=hide_cards)
    shown = [
        (game, [entry_html(entry, home) for entry in entries if entry.game == game.number])
        for game in summarise(games, LogRoster(log).wording, hide_cards=hide_cards)
    ]
    return render(
        "audit",
        home=home,
        games=shown,
        finding_names=FINDING_NAMES,
        may_mend=may_mend,
        may_referee=may_referee,
        one_game=one_game,
    )


def entry_html(entry: Entry, home: Home) -> Markup:
    """One item of a list of who changed what."""
    changes = changes_html(entry.changes, name_in_tag)
    return render("history_entry", entry=entry, home=home, changes=changes)
