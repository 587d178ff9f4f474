"""`pocket`, which writes the app that keeps score on one phone."""

import tempfile
from pathlib import Path

import click

from tienlen import data_folder
from tienlen.cli.club import data_option, failing_in_one_line, has_club, open_club
from tienlen.pocket.errors import CannotBuild
from tienlen.pocket.folder import check_free


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@data_option
def pocket(folder: Path, data: Path | None) -> None:
    """Write the phone app, which needs no server, to DIR for any file host to serve.

    It takes the club's name, currency and house rules, if there is a club.
    """
    folder, data = folder.expanduser(), (data or data_folder.default()).expanduser()
    # Windows will not delete a database that is open.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as no_club:
        try:
            with failing_in_one_line(folder):
                check_free(folder)
                is_club = has_club(data)
                open_club(data if is_club else Path(no_club))
                size = _build(folder)
        except CannotBuild as error:
            raise click.ClickException(str(error)) from None
    if is_club:
        click.echo(f"The app has the name and house rules of the club in {data}, and no players.")
    else:
        click.echo(f"There is no club in {data}, so the app has the preset rules only.")
    click.echo(f"Wrote {folder}: {size / 1e6:.1f} MB compressed. Serve it over HTTPS.")


def _build(folder: Path) -> int:
    # Models can be imported only once Django is set up.
    from tienlen.pocket.building import build

    return build(folder)
