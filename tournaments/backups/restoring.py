"""Putting an archive's club in the place of this one: all of it, or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.commands.migrate import Command as PlainMigrate
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model
from django.utils.translation import gettext as _

from replays.errors import Declined
from replays.upkeep.verification import broken_event
from tournaments.backups import schema, tables
from tournaments.backups.archive import (
    MANIFEST,
    SIGN_INS,
    Archive,
    damage_in,
    damaged,
    member_of,
    open_archive,
)
from tournaments.backups.pruning import prune
from tournaments.backups.stored import Reason, holds_a_club, keep_backup
from tournaments.backups.writing import write_archive
from tournaments.models import Session

SCRATCH = "restoring-"


def restore(*, path: Path, replace: bool = False, check_chains: bool = True) -> Path | None:
    """Returns the backup of the club that was replaced, if there was one."""
    with opened(path) as archive:
        safety = swap(archive, replace=replace, check_chains=check_chains)
    prune(keep=[path, safety] if safety else [path])
    return safety


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    """The archive as this version would have written it."""
    with open_archive(path) as found, _up_to_date(found) as archive:
        yield archive


def scratch_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(dir=settings.DATA_DIR, prefix=SCRATCH)


def swap(archive: Archive, *, replace: bool, check_chains: bool) -> Path | None:
    models, safety = schema.models_at(archive.schema), None
    with transaction.atomic():
        tables.lock(models)
        if holds_a_club():
            if not replace:
                raise Declined("club_exists", _("There is a club here already."))
            safety = keep_backup(Reason.RESTORE)
        try:
            _fill(models, archive)
            if check_chains:
                _check_chains()
        except Exception:
            if safety:
                safety.unlink()
            raise
        tables.advance_sequences(models)
    ContentType.objects.clear_cache()
    return safety


def _fill(models: list[type[Model]], archive: Archive) -> None:
    by_label = {model._meta.label_lower: model for model in models}
    if odd := (set(by_label) ^ set(archive.tables)) - {SIGN_INS}:
        raise damaged(
            MANIFEST, _("its tables are not as expected (%(table)s)") % {"table": min(odd)}
        )
    tables.empty(models)
    for label, (rows, columns) in archive.tables.items():
        with damage_in(member_of(label)):
            if sorted(columns) != sorted(tables.columns(by_label[label])):
                raise ValueError(_("its columns are not as expected"))
            if tables.load(by_label[label], columns, archive.lines(label)) != rows:
                raise ValueError(_("it has the wrong number of rows"))
    with damage_in(_("the links between its tables")):
        connection.check_constraints()


def _check_chains() -> None:
    for session in Session.objects.select_related("log").order_by("pk").iterator():
        if fault := broken_event(session.log):
            place = _("session %(number)d (%(name)s)") % {"number": session.pk, "name": session}
            raise Declined("broken_chain", damaged(place, fault).message)


@contextmanager
def _up_to_date(archive: Archive) -> Iterator[Archive]:
    """An older archive is loaded apart, at its own schema, and migrated forward there."""
    if archive.schema == schema.of_this_version():
        yield archive
        return
    with scratch_folder() as folder:
        migrated = Path(folder, "migrated.zip")
        with _scratch_database(Path(folder, "club.sqlite3")):
            schema.build(archive.schema)
            with transaction.atomic():
                _fill(schema.models_at(archive.schema), archive)
            call_command(PlainMigrate(), verbosity=0, skip_checks=True)
            write_archive(migrated)
        with open_archive(migrated) as current:
            yield current


@contextmanager
def _scratch_database(file: Path) -> Iterator[None]:
    """Stands in as the default, so that no migration can touch the club by mistake."""
    real = connections[DEFAULT_DB_ALIAS]
    where = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": {}}
    scratch = connections[DEFAULT_DB_ALIAS] = DatabaseWrapper(real.settings_dict | where)
    try:
        yield
    finally:
        scratch.close()
        connections[DEFAULT_DB_ALIAS] = real
