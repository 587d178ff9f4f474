from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.functional import lazystr
from django.utils.translation import gettext_lazy as _
from markupsafe import Markup

from engine.notation.limits import MAX_NAME
from replays.recording.table import going
from replays.rotation.moving import Place
from replays.rotation.next_game import STYLE_NAMES, Choice
from replays.rotation.styles import MAX_EVERY, MAX_WAITING, Style
from replays.screens.forms import problems_html
from replays.screens.seats import (
    LABELS,
    LONGEST_QUEUE,
    NOBODY_CHOSEN,
    has_long_names,
    names_in,
    rotation_fields_html,
    seat_labels,
    table_values,
)
from tournaments.common.forms import DateField, EditForm, LineField, filled
from tournaments.models import Direction
from tournaments.players.asking import AsksAboutNames
from tournaments.rulesets.catalogue import NamedRules
from tournaments.rulesets.forms import RulesForm

_RULES_IN_SIGHT = 4


class TableForm(AsksAboutNames, RulesForm):
    """Who sits where, and what they play for."""

    style = forms.TypedChoiceField(
        label=lazystr(LABELS["style"]),
        choices=[(style.value, name) for style, name in STYLE_NAMES.items()],
        coerce=Style,
        required=False,
    )
    every = forms.IntegerField(
        label=lazystr(LABELS["every"]),
        min_value=1,
        max_value=MAX_EVERY,
        required=False,
    )
    waiting = forms.CharField(
        label=lazystr(LABELS["waiting"]),
        max_length=LONGEST_QUEUE,
        required=False,
    )

    def __init__(
        self, *args: Any, seats: Sequence[str] = (), rotation: Choice | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update(table_values(seats, rotation or Choice()))
        for seat, label in seat_labels().items():
            self.fields[seat] = LineField(label=label, max_length=MAX_NAME, required=False)

    def has_long_names(self) -> bool:
        return has_long_names(filled(self))

    def rotation_fields(self) -> Markup:
        return rotation_fields_html(filled(self))

    def problems(self) -> Markup:
        return problems_html(filled(self))

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        style = data.get("style") or Style.FIXED
        seated, queue = names_in(data, style)
        # A queue that is too long is refused later, and nobody in it need be looked up.
        names = self.names_meant([*seated, *queue[:MAX_WAITING]]) + queue[MAX_WAITING:]
        data["players"], waiting = names[: len(seated)], tuple(names[len(seated) :])
        data["rotation"] = Choice(style, data.get("every") or 1, waiting)
        return data


class ChangeTableForm(TableForm, EditForm):
    """A rotation may move players while the form is open. Saving must not move them back."""

    def keep_rules(self) -> None:
        """For somebody who may change only the seats."""
        for field in (self["preset"], self["stake"], *self.options()):
            field.field.disabled = True


class SessionForm(TableForm):
    """What most tables choose is in sight, and the rest is behind More."""

    name = LineField(label=_("Name"), max_length=120, initial=_("Club night"), required=False)
    direction = forms.ChoiceField(
        label=_("Play goes"), choices=Direction, initial=Direction.CLOCKWISE
    )

    def __init__(
        self,
        *args: Any,
        seats: Sequence[str] = (),
        direction: str = Direction.CLOCKWISE,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, seats=going(direction, seats), **kwargs)
        self.initial["direction"] = direction

    def usual_rules(self) -> list[tuple[str, NamedRules, bool]]:
        """The chosen ones are always among them."""
        usual = [
            (value, named, chosen)
            for value, named, chosen in self.presets()
            if chosen or named.common
        ]
        shown = sorted(usual, key=lambda choice: not choice[2])[:_RULES_IN_SIGHT]
        return [choice for choice in usual if choice in shown]

    def rare_rules(self) -> list[tuple[str, NamedRules, bool]]:
        usual = {named.key for _value, named, _chosen in self.usual_rules()}
        return [choice for choice in self.presets() if choice[1].key not in usual]

    def uses_more(self) -> bool:
        """Nothing that was asked for, or is wrong, may be out of sight."""
        hidden = [self[name] for name in ("name", "direction", "style", "every", "waiting")]
        rotates = self["style"].value() not in (Style.FIXED, None)
        return rotates or self.changes_options() or any(field.errors for field in hidden)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        data["players"] = going(data.get("direction"), data["players"])
        return data

    def table(self) -> dict[str, Any]:
        wanted = ("name", "players", "direction", "rules", "stake", "rotation")
        return {field: self.cleaned_data[field] for field in wanted}


class MoveForm(AsksAboutNames):
    """Somebody is tapped or typed, and then the button of where they go."""

    player = LineField(label=_("Player"), max_length=MAX_NAME, required=False)
    name = LineField(label=lazystr(LABELS["name"]), max_length=MAX_NAME, required=False)
    to = forms.TypedChoiceField(
        label=_("Seats"), choices=[(p.value, p.value) for p in Place], coerce=Place, required=False
    )
    other = LineField(label=_("Takes the seat of"), max_length=MAX_NAME, required=False)

    def __init__(self, data: QueryDict | None = None, **kwargs: Any) -> None:
        """An answer to “Did you mean” goes on with the button that was tapped before it."""
        if data and "meant" in data:
            data = data.copy()
            data.update({name: data.get(f"asked_{name}", "") for name in ("to", "other")})
        super().__init__(data, **kwargs)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        [player] = self.names_meant([data["name"]]) if data.get("name") else [data.get("player")]
        if not player and not self.errors:
            raise forms.ValidationError(str(NOBODY_CHOSEN))
        return {"player": player, "to": data.get("to") or Place.SEAT, "other": data.get("other")}


class DetailsForm(EditForm):
    name = LineField(label=_("Name"), max_length=120)
    date = DateField(label=_("Date"))
