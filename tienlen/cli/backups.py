"""`backup` and `restore`."""

from pathlib import Path

import click

from replays.errors import Declined
from tienlen.cli.club import data_option, failing_in_one_line, open_club
from tienlen.logs import printable

_ADVICE = {
    "club_exists": "To replace it, stop the site and add --replace. A backup of it is made first.",
    "broken_chain": "If no better backup is left, add --unverified to restore it as it is.",
}


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Write the whole club to FILE. Play can go on meanwhile."""
    if file.exists():
        raise click.ClickException(f"{file} exists already. Choose another name.")
    open_club(data, create=False)
    from tournaments.backups.writing import write_archive

    with failing_in_one_line(file):
        write_archive(file)
    click.echo(f"The club is backed up in {file}")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Replace the club that is here, keeping a backup.")
@click.option("--unverified", is_flag=True, help="Accept a backup with a broken hash chain.")
@data_option
def restore(file: Path, replace: bool, unverified: bool, data: Path | None) -> None:
    """Check the backup in FILE, and make it the club."""
    folder = open_club(data, alone=replace)
    from tournaments.backups import restoring

    try:
        with failing_in_one_line(folder):
            safety = restoring.restore(path=file, replace=replace, check_chains=not unverified)
    except Declined as declined:
        advice = _ADVICE.get(declined.code, "")
        raise click.ClickException(f"{printable(declined.message)} {advice}".strip()) from None
    if safety:
        click.echo(f"The club as it was is kept in {safety}")
    click.echo(f"The club is restored from {file}")
