"""Which migrations a database or an archive has had, and the tables that they make."""

from typing import TypeAlias

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils.translation import gettext as _

from replays.errors import Declined

Schema: TypeAlias = frozenset[tuple[str, str]]
"""The app and name of each migration. So a released migration is never renamed or removed."""


def of_database() -> Schema:
    return frozenset(MigrationRecorder(connection).applied_migrations())


def of_this_version() -> Schema:
    return frozenset(MigrationLoader(None).graph.nodes)


def refuse_newer(schema: Schema) -> None:
    if unknown := schema - of_this_version():
        message = _(
            "This club’s data comes from a newer version of tienlen (it has had %(migration)s)."
            " Upgrade tienlen to open it. Nothing was changed."
        )
        raise Declined("newer_version", message % {"migration": ".".join(min(unknown))})


def models_at(schema: Schema) -> list[type[Model]]:
    """Every table as it was then, whatever the models say today."""
    apps = MigrationLoader(None).project_state(sorted(schema)).apps
    models = apps.get_models(include_auto_created=True)
    with_tables = (model for model in models if model._meta.managed and not model._meta.proxy)
    return sorted(with_tables, key=lambda model: model._meta.label_lower)


def build(schema: Schema) -> None:
    """Makes the tables of `schema` in an empty database."""
    executor = MigrationExecutor(connection)
    nodes = executor.loader.graph.node_map
    # Asked for an earlier migration after a later one, Django would go backwards to it.
    implied = {parent.key for key in schema for parent in nodes[key].parents if parent[0] == key[0]}
    executor.migrate(sorted(schema - implied, key=lambda key: len(executor.migration_plan([key]))))
