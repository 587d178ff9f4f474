"""`pages`, which exports a tournament or a season as static pages."""

from pathlib import Path

import click
from django.conf import settings
from django.utils import translation

from tienlen.cli.club import data_option, failing_in_one_line, open_club
from tienlen.logs import printable

_MOST_LISTED = 10


@click.command()
@click.argument("kind", type=click.Choice(["tournament", "season"]))
@click.argument("number", type=click.IntRange(1, 2**31))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--private-events", is_flag=True, help="Take in a season's events that are private.")
@click.option("--language", metavar="CODE", default="en", help="en, which is the default, or vi.")
@data_option
def pages(
    kind: str, number: int, file: Path, private_events: bool, language: str, data: Path | None
) -> None:
    """Write a tournament or a season to FILE, as a zip of pages for any file host.

    NUMBER is the one in its address, such as 3 in /tournaments/3/.
    """
    if file.exists():
        raise click.ClickException(f"{file} exists already. Choose another name.")
    open_club(data, create=False)
    # Models can be imported only once Django is set up.
    from tournaments.static_pages.archive import write_pages
    from tournaments.static_pages.contents import count_private_events
    from tournaments.static_pages.jobs import SUBJECTS

    if language not in (languages := dict(settings.LANGUAGES)):
        raise click.BadParameter(f"Choose {' or '.join(languages)}.", param_hint="--language")
    subjects = SUBJECTS[kind].objects.all()
    if (subject := subjects.filter(pk=number).first()) is None:
        latest = "".join(f"\n  {s.pk}  {printable(s.name)}" for s in subjects[:_MOST_LISTED])
        choices = f" The latest are:{latest}" if latest else ""
        raise click.ClickException(f"There is no {kind} {number}.{choices}")
    with failing_in_one_line(file), translation.override(language):
        count = write_pages(file, subject, private_events=private_events)
    click.echo(f"Wrote {count} pages to {file}. Unzip it, and open index.html.")
    if not private_events and (left_out := count_private_events(subject)):
        click.echo(f"Private events left out: {left_out}. To take them in, add --private-events.")
