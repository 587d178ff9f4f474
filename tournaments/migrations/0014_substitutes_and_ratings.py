"""Entries say who came as a substitute, and every game is rated again by the fitted model."""

from typing import Any

from django.db import migrations
from django.db.models import Q


def mark_substitutes(apps: Any, _editor: Any) -> None:
    entries = apps.get_model("tournaments", "Entry").objects
    changes = apps.get_model("tournaments", "SeatChange").objects
    replacing = entries.exclude(substitute=None).values("substitute")
    seated = changes.exclude(leaver=None).exclude(newcomer=None).values("newcomer")
    stood_in = Q(pk__in=replacing) | Q(pk__in=seated)
    entries.filter(stood_in, pays_fee=False).update(came_as_substitute=True)


def rate_again(apps: Any, _editor: Any) -> None:
    """The old table stands until the worker has made the new one."""
    apps.get_model("tournaments", "Tally").objects.update(rated=False)
    apps.get_model("tournaments", "RatingsLock").objects.update(settled=False)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0013_a_clubs_year")]

    operations = [
        migrations.RunPython(mark_substitutes, migrations.RunPython.noop),
        migrations.RunPython(rate_again, migrations.RunPython.noop),
    ]
