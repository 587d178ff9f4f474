from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.forms import BoundField
from django.utils.translation import gettext_lazy as _

from engine.notation.limits import MAX_FILE_BYTES, MAX_FILE_MB, MAX_NAME
from engine.rules.rule_set import MAX_SEATS
from replays.rotation.next_game import STYLE_NAMES, Choice
from replays.rotation.styles import MAX_EVERY, Style
from tournaments.common.forms import EditForm, LineField
from tournaments.models import Direction, Player
from tournaments.rulesets.forms import RulesForm

_USUAL_SEATS = 4
_STYLE_SUMMARIES = {
    Style.FIXED: _("Everybody stays put."),
    Style.ORDERS: _("Players move, so that each follows each of the others equally often."),
    Style.LOSER_LEAVES: _("After every game, the last player gives way to the first in line."),
    Style.QUEUE: _("Whoever has sat longest gives way to the first in line."),
}


class TableForm(RulesForm):
    """Who sits where, and what they play for."""

    style = forms.TypedChoiceField(
        label=_("Between games"),
        choices=[(style.value, name) for style, name in STYLE_NAMES.items()],
        coerce=Style,
        required=False,
    )
    every = forms.IntegerField(
        label=_("Games between changes"),
        min_value=1,
        max_value=MAX_EVERY,
        required=False,
    )
    waiting = forms.CharField(
        label=_("Waiting for a seat"),
        help_text=_("One name on each line, first in line first."),
        max_length=4000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(
        self, *args: Any, seats: Sequence[str] = (), rotation: Choice | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        style, every, waiting = rotation or Choice()
        self.initial.update(style=style.value, every=every, waiting="\n".join(waiting))
        for number in range(1, MAX_SEATS + 1):
            self.fields[f"seat{number}"] = LineField(
                label=_("Seat %(number)d") % {"number": number},
                max_length=MAX_NAME,
                required=False,
                initial=seats[number - 1] if number <= len(seats) else "",
                widget=forms.TextInput({"list": "known-players", "autocomplete": "off"}),
            )

    def seats(self) -> list[BoundField]:
        return [self[f"seat{number}"] for number in range(1, MAX_SEATS + 1)]

    def usual_seats(self) -> list[BoundField]:
        return self.seats()[:_USUAL_SEATS]

    def extra_seats(self) -> list[BoundField]:
        return self.seats()[_USUAL_SEATS:]

    def uses_extra_seats(self) -> bool:
        return any(seat.value() for seat in self.extra_seats())

    def styles(self) -> list[tuple[str, Any, Any]]:
        return [(style.value, STYLE_NAMES[style], _STYLE_SUMMARIES[style]) for style in Style]

    def known_players(self) -> list[str]:
        return [player.label for player in Player.objects.all()]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        data["players"] = [name for seat in self.seats() if (name := data.get(seat.name))]
        style = data.get("style") or Style.FIXED
        # The page shows the list only beside a style that has a queue.
        rows = data.get("waiting", "").splitlines() if style.has_queue else []
        waiting = tuple(row.strip() for row in rows if row.strip())
        data["rotation"] = Choice(style, data.get("every") or 1, waiting)
        return data


class ChangeTableForm(TableForm, EditForm):
    """A rotation may move players while the form is open. Saving must not move them back."""


class SessionForm(TableForm):
    name = LineField(label=_("Name"), max_length=120, initial=_("Club night"))
    direction = forms.ChoiceField(
        label=_("Play goes"), choices=Direction, initial=Direction.CLOCKWISE
    )

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("direction") == Direction.ANTICLOCKWISE:
            data["players"][1:] = data["players"][:0:-1]
        return data


class ImportForm(forms.Form):
    file = forms.FileField(label=_("A .tln file"))

    def clean_file(self) -> UploadedFile:  # type: ignore[type-arg]
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        if (file.size or 0) > MAX_FILE_BYTES:
            message = _("The file is larger than %(limit)d MB.") % {"limit": MAX_FILE_MB}
            raise forms.ValidationError(message)
        return file
