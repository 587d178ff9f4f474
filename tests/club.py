"""Short ways to fill a club in a test, and to ask whether a log is sound."""

from uuid import uuid4

from engine import Scoresheet
from engine.events import Line, Result
from engine.notation.lines import read_line
from replays.reading.games import export, log_report
from replays.reading.sentences import named
from replays.recording.edits import Edit
from replays.store.roster import LogRoster
from replays.store.sheets import portable_lines
from replays.upkeep.verification import first_fault
from tournaments import tasks
from tournaments.models import Session
from tournaments.sessions.imports import import_file
from tournaments.sessions.recording import correct_game, record_line
from tournaments.sessions.setup import start_session

PLAYERS = ("An", "Bình", "Chi", "Dũng")
RESULT = "Result An, Bình, Chi, Dũng"


def start(*lines, rules="classic", stake="1", players=PLAYERS, **fields):
    session = start_session(players=players, rules=rules, stake=stake, author="lan", **fields)
    return record(session, *lines)


def record(session, *lines):
    for line in lines:
        record_line(session=session, text=line, author="lan")
    return session


def correct(session, number, author="khoa", **changes):
    edit = edit_of(session, number, **changes)
    correct_game(session=session, number=number, edit=edit, author=author, reason="misread")


def edit_of(session, number, result=None, added=(), **changes):
    """`result` takes the place of the game's own, and `added` events go at its end."""
    if result or added:
        lines = named(
            portable_lines(session.log.games.get(number=number)), LogRoster(session.log).name
        )
        lines = [
            line._replace(event=result) if result and isinstance(line.event, Result) else line
            for line in lines
        ]
        changes["lines"] = [*lines, *map(Line, added)]
    return Edit(**changes)


def event(text):
    return read_line(text).event


def exported(session):
    return "".join(export(session.log, hide_cards=False))


def checked(session):
    """The stored report, after showing that `verify` and `check` on the export agree with it."""
    assert first_fault(session.log) is None
    report = log_report(session.log, hide_cards=False)
    assert Scoresheet(exported(session)).report() == report
    return report


def totals(session):
    return checked(session)["totals"]


def run_import(content, **options):
    """The finished job."""
    content = content.encode() if isinstance(content, str) else content
    job = import_file(filename="night.tln", content=content, author="lan", **options)
    tasks.run(job.pk)
    job.refresh_from_db()
    return job


def imported(content):
    job = run_import(content, again=True)
    assert job.state == "done", job.result
    return Session.objects.get(pk=job.result["session"])


def tap(phone, session, line, **fields):
    """Sends a line through a table link, from a phone that is up to date."""
    session.log.refresh_from_db()
    sent = {"seq": session.log.seq, "key": uuid4().hex, "line": line}
    return phone.post(f"{phone.url}taps/", sent | fields)
