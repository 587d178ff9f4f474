"""Bombs and 2s are now counted in more games. A tally that is at no event is made again."""

from typing import Any

from django.db import migrations


def mark_as_old(apps: Any, _editor: Any) -> None:
    apps.get_model("tournaments", "Tally").objects.update(seq=0)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0011_list_imports")]

    operations = [migrations.RunPython(mark_as_old, migrations.RunPython.noop)]
