from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.spelling import bare
from tournaments.entries.forms import TeamField
from tournaments.models import Tournament, in_name_order
from tournaments.players.picking import PickedPlayersField


class TeamForm(forms.Form):
    team = TeamField(label=_("Team"), required=False)
    players = PickedPlayersField(
        label=_("Players"), error_messages={"required": _("Tick at least one player.")}
    )
    take_out = forms.BooleanField(required=False)

    def __init__(self, *args: Any, tournament: Tournament) -> None:
        super().__init__(*args)
        entries = in_name_order(tournament.entries.all())
        # Those with no team yet come first.
        listed = {e.player: e.team for e in sorted(entries, key=lambda entry: bare(entry.team))}
        self.fields["players"].offer(listed)  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.cleaned_data["take_out"]:
            self.cleaned_data["team"] = ""
        elif self.cleaned_data.get("team") == "":
            self.add_error("team", _("Type the team’s name."))
