"""A new tournament, its settings and its stages."""

import re
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.forms import BoundField
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.notation.stakes import write_stake
from engine.rules.rule_set import Rules
from tournaments.accounts.club import currency_choices, the_club
from tournaments.common import limits
from tournaments.common.forms import DateField, EditForm, LineField, errors_into
from tournaments.entries.forms import NamesField
from tournaments.models import Remainder, Scoring, Stage, TieBreak, Tournament
from tournaments.organising.options import read_fee, read_prizes
from tournaments.organising.stages import StagePlan
from tournaments.players.picking import PickedPlayersField, members
from tournaments.rulesets.forms import RulesForm


def _number(label: Any, most: int, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=most, **kwargs)


def _switch(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def _table_size() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Players at a table"),
        choices=[(4, _("Four")), (3, _("Three")), (2, _("Two: one against one"))],
        coerce=int,
        empty_value=None,
        required=False,
    )


class NewTournamentForm(RulesForm):
    name = LineField(label=_("Name"), max_length=120, initial=_("Club tournament"))
    names = NamesField(label=_("Players"), rows=8, required=False)
    members = PickedPlayersField(label=_("Members"), required=False)
    kind = forms.ChoiceField(
        label=_("Seating"),
        choices=[
            (Stage.Kind.ROTATION, _("Rotation: new opponents every round")),
            (Stage.Kind.SWISS, _("Swiss: those who are close in the standings meet")),
            (Stage.Kind.KNOCKOUT, _("Knockout: as many rounds as it takes, then a final")),
        ],
    )
    length = _number(_("Rounds"), limits.MAX_ROUNDS - 1, initial=3)
    games = _number(_("Games in a round"), limits.MAX_GAMES, initial=4, required=False)
    minutes = _number(_("Or minutes"), limits.MAX_MINUTES, required=False)
    table_size = _table_size()
    final = _switch(_("End with a final table for the best players"))
    needs_check_in = _switch(_("Players check in as they arrive"))
    currency = forms.ChoiceField(
        label=_("Currency"),
        choices=currency_choices,
        initial=lambda: the_club().currency,
        required=False,
        help_text=_("For its fees, prizes and stakes. It cannot be changed later."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["members"].offer(dict.fromkeys(members(), ""))  # type: ignore[attr-defined]

    def clean_table_size(self) -> int:
        return self.cleaned_data["table_size"] or limits.FULL_TABLE

    def stake_currency(self) -> str:
        chosen: str = self.cleaned_data.get("currency", "")
        return chosen if "currency" in self.data else super().stake_currency()

    def options_chosen(self) -> dict[str, Any]:
        sent = ("currency",) if "currency" in self.data else ()
        names = ("name", "rules", "stake", "needs_check_in", "table_size", *sent)
        return {name: self.cleaned_data[name] for name in names}

    def stages(self) -> list[StagePlan]:
        data = self.cleaned_data
        first = StagePlan(data["kind"], data["length"], None, data["games"], data["minutes"])
        final = first._replace(kind=Stage.Kind.FINAL, length=1)
        if first.kind == Stage.Kind.KNOCKOUT:
            return [first._replace(length=1), final]
        return [first, final] if data["final"] else [first]


class SettingsForm(RulesForm, EditForm):
    name = LineField(label=_("Name"), max_length=120)
    date = DateField(label=_("Date"), initial=timezone.localdate)
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(z, z) for z in sorted(available_timezones())]
    )
    shared = _switch(_("Anybody who can reach this site may watch"))
    needs_check_in = _switch(_("Players check in as they arrive"))
    needs_confirmation = _switch(_("A second player must confirm each table’s results"))
    standings_hidden = _switch(_("Hide the standings from all but officials"))
    table_size = _table_size()
    remainder = forms.ChoiceField(label=_("When the tables do not fill"), choices=Remainder)
    scoring = forms.ChoiceField(label=_("Score by"), choices=Scoring)
    place_points = forms.RegexField(
        r"^\s*-?[0-9]{1,9}([\s,;]+-?[0-9]{1,9})*\s*$",
        label=_("Points for the places, from first to last"),
        help_text=_("A table with an empty seat pays the same on average."),
        error_messages={"invalid": _("Write whole numbers, like 3 2 1 0.")},
    )
    entry_fee = LineField(label=_("Entry fee"), max_length=30, required=False)
    prizes = forms.CharField(
        label=_("Prizes"),
        max_length=3000,
        required=False,
        help_text=_(
            "One to a line, from first place down: an amount, or a share of the fees like 50%."
        ),
        widget=forms.Textarea({"rows": 4}),
    )
    withdrawn_take_prizes = _switch(_("A player who has withdrawn can still take a prize"))
    for_stakes = _switch(_("The games’ payouts are owed too, and go into the ledger"))

    def __init__(self, *args: Any, tournament: Tournament, **kwargs: Any) -> None:
        rules, currency = Rules.parse(tournament.rules), tournament.currency
        super().__init__(*args, rules=rules, stake=tournament.stake, currency=currency, **kwargs)
        self.initial = {
            **self.initial,
            **{name: getattr(tournament, name) for name in _AS_STORED},
            "place_points": " ".join(map(str, tournament.place_points)),
            "entry_fee": write_stake(tournament.entry_fee),
            "prizes": "\n".join(tournament.prizes),
        }
        self.fields["table_size"].disabled = tournament.begun
        for n, chosen in enumerate(
            [*tournament.tie_breaks, *[""] * len(TieBreak)][: len(TieBreak)], 1
        ):
            self.fields[f"tie_break{n}"] = forms.ChoiceField(
                label=_("Tie-break %(number)d") % {"number": n},
                choices=[("", _("None")), *TieBreak.choices],
                initial=chosen,
                required=False,
            )

    def tie_breaks(self) -> list[BoundField]:
        return [self[name] for name in self.fields if name.startswith("tie_break")]

    def clean_table_size(self) -> int:
        return int(self.cleaned_data["table_size"] or self.initial["table_size"])

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if "entry_fee" in data:
            with errors_into(self, "entry_fee"):
                data["entry_fee"] = read_fee(data["entry_fee"], self.stake_currency())
        if "prizes" in data:
            with errors_into(self, "prizes"):
                typed = [line for line in data["prizes"].splitlines() if line.strip()]
                data["prizes"] = read_prizes(typed, self.stake_currency())
        return data

    def settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        points = [int(n) for n in re.findall("-?[0-9]+", data["place_points"])]
        return {name: data[name] for name in (*_AS_STORED, "rules", "stake", "entry_fee")} | {
            # Left alone, they may follow a new size of table.
            **({"place_points": points} if "place_points" in self.changed_data else {}),
            "prizes": data["prizes"],
            "tie_breaks": [data[field.name] for field in self.tie_breaks() if data[field.name]],
        }


_AS_STORED = (
    "name",
    "date",
    "time_zone",
    "shared",
    "needs_check_in",
    "needs_confirmation",
    "standings_hidden",
    "table_size",
    "remainder",
    "scoring",
    "for_stakes",
    "withdrawn_take_prizes",
)


class StageForm(EditForm):
    kind = forms.ChoiceField(
        label=_("Kind"), choices=[("", _("No stage")), *Stage.Kind.choices], required=False
    )
    length = _number(_("Rounds"), limits.MAX_ROUNDS, required=False)
    cut = _number(_("Only the best"), limits.MAX_ENTRIES, required=False)
    games = _number(_("Games in a round"), limits.MAX_GAMES, required=False)
    minutes = _number(_("Minutes"), limits.MAX_MINUTES, required=False)

    def plan(self) -> StagePlan | None:
        data = self.cleaned_data
        if not data.get("kind"):
            return None
        return StagePlan(
            data["kind"], data["length"] or 1, data["cut"], data["games"], data["minutes"]
        )


StageForms = forms.formset_factory(
    StageForm, extra=2, max_num=limits.MAX_STAGES, absolute_max=limits.MAX_STAGES
)
