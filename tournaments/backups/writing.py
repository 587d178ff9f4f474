"""Making an archive of the club as it stood at one moment, while play goes on."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedWriter
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, transaction
from django.utils import timezone

from tournaments.backups import schema, tables
from tournaments.backups.archive import FORMAT, MANIFEST, SIGN_INS, member_of
from tournaments.common.files import written_whole


def write_archive(path: Path, progress: Callable[[float], None] = lambda done: None) -> None:
    """`progress` must not write to the database, which is being read in one transaction."""
    with written_whole(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive, _snapshot():
        made_at, migrations = timezone.now(), schema.of_database()
        models = {model._meta.label_lower: model for model in schema.models_at(migrations)}
        models.pop(SIGN_INS, None)
        counts = {label: model._base_manager.count() for label, model in models.items()}
        done, total = 0, sum(counts.values())
        for label, model in models.items():
            member: Any = archive.open(member_of(label), "w", force_zip64=True)
            with BufferedWriter(member) as lines:
                for line in tables.dump(model):
                    lines.write(line)
                    done += 1
                    progress(done / total)
        manifest = {
            "format": FORMAT,
            "made_at": made_at.isoformat(),
            "migrations": sorted(migrations),
            "tables": {
                label: {"rows": counts[label], "columns": tables.columns(model)}
                for label, model in models.items()
            },
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read inside sees the same moment, and no writer has to wait."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # `atomic` would take SQLite's write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
