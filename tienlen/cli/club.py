"""Opening a club's data folder for a command."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from tienlen import data_folder
from tienlen.server.in_use import InUse, share_club, take_club
from tournaments.backups import schema
from tournaments.common.command_line import command

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The club's data folder. By default it is in your own data directory.",
)

_MIGRATION_LOCK = 13
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def has_club(folder: Path) -> bool:
    return bool(os.environ.get("DATABASE_URL")) or (folder / "club.sqlite3").exists()


def open_club(data: Path | None, *, create: bool = True, alone: bool = False) -> Path:
    """Sets Django up on the folder, and brings its database up to date.

    With `alone`, no other process may be using the club, and none can start to.
    """

    folder = (data or data_folder.default()).expanduser()
    with failing_in_one_line(folder):
        if not (create or has_club(folder)):
            raise click.ClickException(f"There is no club in {folder}.")
        folder = data_folder.prepare(folder)
        os.environ["TIENLEN_DATA"] = str(folder)
        os.environ["DJANGO_SETTINGS_MODULE"] = "tienlen.settings"
        # `serve` and `token` may meet in a new folder.
        with FileLock(folder / "setup.lock", timeout=600):
            django.setup()
            (_take if alone else share_club)(folder)
            _migrate()
    return folder


@contextmanager
def failing_in_one_line(place: Path) -> Iterator[None]:
    """Trouble with the disk, the database or the settings needs no traceback."""

    try:
        yield
    except Timeout:
        raise click.ClickException(f"Another command is keeping {place} locked.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot write to {place}: {error.strerror}.") from None
    except (DatabaseError, sqlite3.Error) as error:
        raise click.ClickException(_database_trouble(error)) from None
    except (CommandError, ImproperlyConfigured) as error:
        raise click.ClickException(str(error)) from None


def _database_trouble(error: Exception) -> str:
    folder, why = Path(os.environ["TIENLEN_DATA"]), " ".join(str(error).split()).rstrip(".")
    if os.environ.get("DATABASE_URL"):
        return f"Cannot use the database of DATABASE_URL: {why}."
    if getattr(error.__cause__, "sqlite_errorname", "") in _DAMAGED:
        return (
            f"The database in {folder} is damaged. Move the club.sqlite3 files elsewhere, and run"
            f" `{command('restore', 'FILE', '--data', folder)}` with the newest file in"
            f" {folder / 'backups'}."
        )
    return f"Cannot use the database in {folder}: {why}."


def _take(folder: Path) -> None:
    try:
        take_club(folder)
    except InUse:
        raise click.ClickException(
            f"The club in {folder} is in use. Stop every `serve`, `worker` and other command of"
            " this club, and try again. Nothing was changed."
        ) from None


def _migrate() -> None:

    if schema.of_database() == schema.of_this_version():
        return
    if connection.vendor == "postgresql":
        # Servers on other machines start at the same time. Closing the connection lets go.
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = 0")
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
    call_command("migrate", verbosity=0)
    connection.close()
