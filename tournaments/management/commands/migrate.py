"""Django's `migrate`, which here refuses a newer database and makes a backup first."""

from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate

from replays.errors import Declined
from tournaments.backups import schema
from tournaments.backups.stored import Reason, keep_backup


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        applied = schema.of_database()
        try:
            schema.refuse_newer(applied)
        except Declined as declined:
            raise CommandError(declined.message) from None
        may_change = options["app_label"] or applied != schema.of_this_version()
        if applied and may_change and not (options["plan"] or options["check_unapplied"]):
            backup = keep_backup(Reason.UPGRADE)
            self.stderr.write(f"The club as it was is kept in {backup}", style_func=str)
        super().handle(*args, **options)
