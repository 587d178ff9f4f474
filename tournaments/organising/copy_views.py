"""The page on which the organiser ticks off who comes to the next event."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.accounts.access import Access, TournamentVisit, in_tournament
from tournaments.accounts.tournament_pages import tournament_page
from tournaments.common.forms import DateField, LineField, errors_into
from tournaments.common.views import posted
from tournaments.models import Entry, Player, Tournament
from tournaments.organising import copying
from tournaments.organising.next_week import next_name
from tournaments.players.picking import PickedPlayersField, members


class CopyForm(forms.Form):
    name = LineField(label=_("Name"), max_length=120)
    date = DateField(label=_("Date"))
    players = PickedPlayersField(label=_("Who is coming?"), required=False)
    needs_check_in = forms.BooleanField(label=_("Players check in as they arrive"), required=False)
    again = forms.BooleanField(required=False)
    """Sent only by a page that has said that there is a copy already."""

    def __init__(self, *args: Any, last: Tournament) -> None:
        date = copying.likely_date(last)
        ticked = [player.pk for player in copying.regulars(last)]
        name = next_name(last.name, last.date, date)
        super().__init__(*args)
        self.initial = {"name": name, "date": date, "players": ticked}
        self.initial["needs_check_in"] = last.needs_check_in
        if last.entry_fee:
            self.fields["needs_check_in"].help_text = _(
                "Without check-in, everybody who is ticked has the fee in the ledger from now on."
            )
        self.fields["players"].offer(_candidates(last))  # type: ignore[attr-defined]


def _candidates(last: Tournament) -> dict[Player, str]:
    """Those who were entered last time, and then the rest of the club."""
    entries, begun = {entry.player_id: entry for entry in last.entries.all()}, last.begun

    def note(entry: Entry | None) -> str:
        if entry is None:
            return ""
        said: list[object] = [entry.team]
        if entry.came_as_substitute:
            said.append(_("Was a substitute"))
        elif last.entry_fee and not entry.pays_fee:
            said.append(_("Pays no fee"))
        if entry.withdrawn:
            said.append(_("Withdrew last time"))
        elif begun and entry.status == Entry.Status.EXPECTED:
            said.append(_("Did not come last time"))
        return " · ".join(map(str, filter(None, said)))

    listed = sorted(members(), key=lambda player: player.pk not in entries)
    return {player: note(entries.get(player.pk)) for player in listed}


@in_tournament(Access.ORGANISE)
def copy(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    last = visit.tournament
    form = CopyForm(posted(request), last=last)
    if form.is_valid():
        with errors_into(form):
            made = copying.copy_tournament(
                tournament=last, author=visit.author, **form.cleaned_data
            )
            count = len(form.cleaned_data["players"])
            messages.success(request, _("Players entered: %(count)d.") % {"count": count})
            return redirect(made)
    copied = copying.copies_of(last).first()
    return tournament_page(request, visit, "organising/copy", form=form, copied=copied)
