"""Commands that work on a club's data: `token`, `verify` and `rebuild`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from engine import Refusal
from tienlen.cli.club import data_option, failing_in_one_line, open_club
from tienlen.logs import printable

if TYPE_CHECKING:
    from replays.models import Log


@click.command()
@data_option
def token(data: Path | None) -> None:
    """Print a new API token with an organiser's rights."""
    folder = open_club(data)
    from tournaments.accounts.tokens import command_line_token

    with failing_in_one_line(folder):
        click.echo(command_line_token())


@click.command()
@data_option
def verify(data: Path | None) -> None:
    """Check every hash chain, and work out every stored figure again."""
    folder = open_club(data, create=False)
    from tournaments.maintenance.club_audit import verify_club

    with failing_in_one_line(folder):
        sessions, events, faults, later_fault = verify_club()
    for session, fault in faults:
        click.echo(printable(f"Session {session.pk} ({session}), log {session.log_id}: {fault}."))
    if later_fault:
        click.echo(f"The sessions are sound, but {later_fault}.")
    if faults or later_fault:
        sys.exit(1)
    click.echo(f"Sound. Sessions checked: {sessions}. Events checked: {events}.")


@click.command()
@data_option
def rebuild(data: Path | None) -> None:
    """Work out everything that is derived from the logs again."""
    folder = open_club(data, create=False)
    from tournaments.common.every_session import each_session
    from tournaments.ratings import upkeep as ratings
    from tournaments.standings.awards import update_all_awards

    rebuilt, failed = 0, False
    with failing_in_one_line(folder):
        for session in each_session():
            if obstacle := _rebuild(session.log):
                failed = True
                click.echo(
                    printable(f"Session {session.pk} ({session}) was left alone: {obstacle}")
                )
            else:
                rebuilt += 1
        update_all_awards()
        ratings.rebuild()
    click.echo(f"Sessions rebuilt: {rebuilt}.")
    sys.exit(1 if failed else 0)


def _rebuild(log: "Log") -> str | None:
    """Returns what stood in the way, if anything did."""
    from replays.upkeep import rebuilding
    from replays.upkeep.verification import broken_event

    # The stored figures may be all that is left of what a changed event said.
    if fault := broken_event(log):
        return f"{fault}."
    try:
        rebuilding.rebuild(log)
    except Refusal as refusal:
        return f"line {refusal.line}: {refusal}"
    return None
