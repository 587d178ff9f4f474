"""A session as a file."""

from django.http import HttpResponse

from replays.reading.games import export
from tournaments.common.downloads import attachment
from tournaments.models import Session


def log_download(session: Session, *, hide_cards: bool) -> HttpResponse:
    text = "".join(export(session.log, hide_cards=hide_cards))
    return attachment(text, f"{session.date} {session.name}", "tln", "text/plain; charset=utf-8")
