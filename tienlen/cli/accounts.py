"""The way back in when no organiser can sign in: `reset-password`."""

from pathlib import Path

import click
from django.conf import settings

from replays.errors import Declined
from tienlen.cli.club import data_option, open_club

_USUAL_ADDRESS = "http://127.0.0.1:8013"


@click.command("reset-password")
@click.argument("name")
@data_option
def reset_password(name: str, data: Path | None) -> None:
    """Print a one-time link that sets a new password for the account NAME."""
    open_club(data, create=False)

    from tournaments.accounts.officials import official_called, people
    from tournaments.accounts.passwords import offer_password_reset
    from tournaments.common.authors import COMMAND_LINE

    official = official_called(name)
    if official is None:
        names = ", ".join(map(str, people().order_by("username"))) or "none yet"
        raise click.ClickException(f"Nobody signs in as {name!r}. The club's accounts: {names}.")
    try:
        path = offer_password_reset(official=official, author=COMMAND_LINE)
    except Declined as declined:
        raise click.ClickException(declined.message) from None
    click.echo(f"{settings.PUBLIC_URL or _USUAL_ADDRESS}{path}")
    click.echo("Open it within a day, while the site is running.", err=True)
    if not settings.PUBLIC_URL:
        click.echo("If the site has another address or port, use that in the link.", err=True)
