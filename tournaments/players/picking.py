"""A field in which players are ticked in a list that can be searched."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from engine.spelling import bare
from tournaments.models import Player


def members() -> list[Player]:
    """Those who may be picked for an event."""
    return [player for player in Player.objects.all() if not player.is_anonymised]


class PlayerPicker(forms.CheckboxSelectMultiple):
    """One template for the whole list. Django's one for each option is slow with 1,000."""

    template_name = "tournaments/players/picker.html"
    notes: Mapping[Player, str] = {}

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        ticked = set(map(str, value or ()))
        rows = [
            (str(player.pk), player.label, note, f"{player.search} {bare(note)}".strip())
            for player, note in self.notes.items()
        ]
        return {"name": name, "rows": rows, "ticked": ticked}


class PickedPlayersField(forms.Field):
    widget = PlayerPicker

    def offer(self, notes: Mapping[Player, str]) -> None:
        """The players in the order shown, each with what is said under their name."""
        self.widget.notes = notes

    def to_python(self, value: Any) -> list[Player]:
        ticked = set(value or ())
        players = [player for player in self.widget.notes if str(player.pk) in ticked]
        if len(players) < len(ticked):
            message = _("Somebody whom you ticked is no longer in this list. Check it again.")
            raise forms.ValidationError(message)
        return players
