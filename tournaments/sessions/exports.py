"""A session as a file: its log, or a grid of its scores."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from django.http import HttpResponse
from django.utils.translation import gettext as _

from engine.notation.stakes import write_amount
from replays.reading.export_tags import tag_line, with_tags
from replays.reading.games import export
from replays.recording.importing import played_in
from replays.store.roster import LogRoster
from tournaments.common.downloads import attachment
from tournaments.common.export_tags import describing_tags
from tournaments.common.spreadsheets import Cell, Kind, spreadsheet
from tournaments.models import Session


def log_text(session: Session, *, hide_cards: bool, bare: bool = False) -> str:
    text = "".join(export(session.log, hide_cards=hide_cards))
    return text if bare else with_tags(text, describing_tags(session))


def log_download(session: Session, *, hide_cards: bool, bare: bool = False) -> HttpResponse:
    text = log_text(session, hide_cards=hide_cards, bare=bare)
    return attachment(text, _title(session), "tln", "text/plain; charset=utf-8")


def grid_download(session: Session, kind: Kind) -> HttpResponse:
    return spreadsheet(_grid(session), title=_title(session), kind=kind)


def _grid(session: Session) -> Iterator[list[Cell]]:
    """A column for each player and a row for each game. A tag has a row to itself."""
    games = [game for game in played_in(session.log) if game.is_on_a_grid]
    totals: Counter[str] = Counter()
    for game in games:
        totals.update(game.payouts)
    roster, in_points = LogRoster(session.log), False
    players = [player for player in roster.names if player in totals]
    yield [_("Date"), _("Game"), *map(roster.name, players)]
    for game in games:
        if game.setup.rules.in_points != in_points:
            in_points = not in_points
            yield [tag_line("Rules", "payout=points" if in_points else "classic")]
        payouts = game.payouts or {}
        yield [session.date, game.number, *(_figure(payouts.get(player)) for player in players)]
    yield [None, _("Total"), *(_figure(Decimal(totals[player])) for player in players)]
    yield []
    for name, value in describing_tags(session).items():
        if name != "Date":
            yield [tag_line(name, value)]


def _figure(amount: Decimal | None) -> Decimal | None:
    """As the notation writes it, where 1.125 has a fourth decimal so as not to be thousands."""
    return None if amount is None else Decimal(write_amount(amount))


def _title(session: Session) -> str:
    return f"{session.date} {session.name}"
