"""An anonymised player's name was a word of the organiser's language. Now it is of none."""

import re
from typing import Any

from django.db import migrations

from engine.spelling import bare
from tournaments.models.labels import Label, namesakes, vietnamese_key


def rename(apps: Any, _editor: Any) -> None:
    players = apps.get_model("tournaments", "Player").objects
    participants = apps.get_model("replays", "Participant").objects
    for player in list(players.filter(name__regex=r"^(Anonymous|Ẩn danh) [0-9]+$")):
        if player.name.rpartition(" ")[2] != str(player.pk):
            continue
        wanted = namesakes(Label(f"*** {player.pk}"))
        label = next(each for each in wanted if not players.filter(spelling=each.spelling).exists())
        players.filter(pk=player.pk).update(
            name=label.name,
            note=label.nickname,
            spelling=label.spelling,
            search=bare(str(label)),
            vietnamese_order=vietnamese_key(*label),
        )
        participants.filter(attendance__player=player).update(name=str(label))
        _rename_in_reasons(apps, player.name, str(label))


def _rename_in_reasons(apps: Any, old: str, new: str) -> None:
    def replaced(text: str) -> str:
        return re.sub(rf"{old}\b", new, text)

    for model, field in [("Penalty", "reason"), ("Dispute", "reason"), ("Dispute", "answer")]:
        rows = apps.get_model("tournaments", model).objects
        for pk, text in list(rows.filter(**{f"{field}__contains": old}).values_list("pk", field)):
            rows.filter(pk=pk).update(**{field: replaced(text)})
    actions = apps.get_model("tournaments", "Action").objects
    for action in list(actions.filter(facts__reason__icontains=old.rpartition(" ")[2])):
        action.facts["reason"] = replaced(action.facts["reason"])
        action.save(update_fields=["facts"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_tables_that_run_themselves")]

    operations = [migrations.RunPython(rename, migrations.RunPython.noop)]
