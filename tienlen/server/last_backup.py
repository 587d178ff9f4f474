"""The backup that `serve` makes as it stops: `python -m tienlen.server.last_backup`."""

import click

from tienlen.cli.club import failing_in_one_line, open_club


@click.command()
def main() -> None:
    try:
        with failing_in_one_line(open_club(None, create=False)):
            from tournaments.backups.jobs import back_up_at_shutdown

            path = back_up_at_shutdown()
    except click.ClickException as error:
        raise click.ClickException(f"The backup at shutdown failed. {error.message}") from None
    if path:
        click.echo(f"The club is backed up in {path}")


if __name__ == "__main__":
    main()
