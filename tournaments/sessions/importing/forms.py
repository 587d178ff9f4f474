"""Choosing a file, and answering what its preview asks."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from engine.notation.limits import MAX_FILE_BYTES, MAX_FILE_MB
from replays.amounts import stake_in_notation
from tournaments.accounts.club import currency_choices, the_club
from tournaments.common.forms import DateField, errors_as_invalid
from tournaments.common.tables.cells import letter
from tournaments.common.tables.choosing import chosen_layout
from tournaments.sessions.importing.differences import Version
from tournaments.sessions.importing.grid_layout import ROLE_NAMES
from tournaments.sessions.importing.options import Options

ONE_SOURCE = _("Give either a file or a link.")
_AS_IN_THE_FILE = "file"
_ASKED_ONLY = (
    "again",
    "only_new",
    "same",
    "year",
    "day_first",
    "decimal_mark",
    "last_row",
    "not_running",
)
_OF_A_GRID = ("points", "stake", "skip")


def typed_stake(text: str, currency: str | None) -> str:
    """What 1 in a grid is worth, in the currency that was chosen, or else the club's."""
    return stake_in_notation(text, the_club().currency if currency is None else currency)


class ImportForm(forms.Form):
    file = forms.FileField(label=_("A spreadsheet of scores, or a .tln file"), required=False)
    link = forms.CharField(
        label=_("Or a link from the phone app"),
        required=False,
        widget=forms.Textarea({"rows": 2, "autocapitalize": "off", "spellcheck": "false"}),
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["link"]):
            raise forms.ValidationError(ONE_SOURCE)

    def clean_file(self) -> "UploadedFile[bytes] | None":
        file: UploadedFile[bytes] | None = self.cleaned_data["file"]
        if file and (file.size or 0) > MAX_FILE_BYTES:
            message = _("The file is larger than %(limit)d MB.") % {"limit": MAX_FILE_MB}
            raise forms.ValidationError(message)
        return file


_GAME = re.compile("game:([0-9]{1,9})")
_ROW = re.compile("row-([0-9]{1,9})")
_PAID_OR_NOT = (True, _("Yes, it is all settled")), (False, _("No, put it in the ledger"))
_KINDS_OF_ROW = ("totals", _("The totals, or something else")), ("game", _("A game"))


def _question(label: Any, *choices: tuple[Any, Any]) -> forms.TypedChoiceField:
    values = {str(value): value for value, _words in choices}
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=values.__getitem__,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
    )


class OptionsForm(forms.Form):
    settled = _question(
        _("Has the money been paid?"),
        ("", _("Yes for games before today, and no for today’s")),
        *_PAID_OR_NOT,
    )
    currency = forms.ChoiceField(label=_("Currency"), required=False)
    date = DateField(label=_("Date"), help_text=_("In place of the file’s own."), required=False)
    year = forms.IntegerField(label=_("Year"), min_value=1900, max_value=2199, required=False)
    same = _question(
        _("Is it the same evening?"),
        (True, _("Yes, add only its new games")),
        (False, _("No, it is another evening")),
    )
    day_first = _question(
        _("Which comes first in the dates?"),
        (True, _("The day: 04/03 is 4 March")),
        (False, _("The month: 04/03 is 3 April")),
    )
    only_new = forms.BooleanField(
        label=_("Keep the club’s games, and add only the later ones"), required=False
    )
    again = forms.BooleanField(
        label=_("These are other games: import them all as new"), required=False
    )
    points = forms.BooleanField(label=_("These are points, which nobody pays"), required=False)
    not_running = forms.BooleanField(
        label=_("They are not running totals: add up every row"), required=False
    )
    stake = forms.CharField(
        label=_("What 1 in the sheet is worth"),
        help_text=_("1000 if the sheet is in thousands."),
        max_length=40,
        required=False,
    )
    skip = forms.RegexField(
        r"^[\s,;]*([0-9]{1,9}([\s,;]+|$))*$",
        label=_("Rows to leave out"),
        help_text=_("Their numbers, such as 7, 12."),
        max_length=2000,
        required=False,
    )
    decimal_mark = _question(
        _("How are decimals written?"),
        (".", _("With a point: 1,500 is fifteen hundred")),
        (",", _("With a comma: 1.500 is fifteen hundred")),
    )
    last_row = _question(_("What is that row?"), *_KINDS_OF_ROW)

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        options: Options,
        *,
        refusal: Mapping[str, Any],
        is_grid: bool,
    ) -> None:
        given = {name: value for name, value in options._asdict().items() if value is not None}
        shown = {"currency": _AS_IN_THE_FILE, "settled": ""} | given
        shown |= {f"row-{line}": kind for line, kind in options.rows.items()}
        ask = refusal.get("ask", "")
        ask = f"row-{refusal['line']}" if ask == "rows" else ask
        super().__init__(data, initial=shown | {"skip": ", ".join(map(str, options.skip))})
        currency = self.fields["currency"]
        assert isinstance(currency, forms.ChoiceField)
        currency.choices = [
            (_AS_IN_THE_FILE, _("The file’s, or else the club’s")),
            *currency_choices(),
        ]
        if refusal.get("phone"):
            settled = self.fields["settled"]
            assert isinstance(settled, forms.ChoiceField)
            settled.choices = [("", _("As marked on the phone")), *_PAID_OR_NOT]
        self._asked = {ask, "again"} if ask == "only_new" else {ask}
        # Each game that differs has a question of its own.
        self._asked -= {"only_new"} if "differences" in refusal else set()
        self._asked |= {"skip"} if ask in ("points", "year") else set()
        for name in (*shown, ask, *self.data):
            if row := _ROW.fullmatch(name):
                self.fields[name] = _question(_("What is row %s?") % row[1], *_KINDS_OF_ROW)
        for name in _ASKED_ONLY:
            answered = getattr(options, name) != Options._field_defaults[name]
            if not (name in self._asked or answered or name in self.data):
                del self.fields[name]
        for name in () if is_grid else _OF_A_GRID:
            del self.fields[name]

    def asked(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self._asked]

    def others(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self._asked]

    def clean_stake(self) -> str | None:
        text = self.cleaned_data["stake"]
        with errors_as_invalid():
            return typed_stake(text, self._currency()) if text else None

    def options(self) -> Options:
        answers, layout = self.cleaned_data, chosen_layout(self.data)
        columns = None
        if layout.columns is not None:
            columns = {letter(n): role for n, role in layout.columns.items() if role in ROLE_NAMES}
        return Options.of(
            answers
            | {
                "currency": self._currency(),
                "date": answers["date"] and answers["date"].isoformat(),
                "skip": list(map(int, re.findall("[0-9]+", answers.get("skip", "")))),
                "sheet": layout.sheet,
                "header": layout.header,
                "columns": columns,
                "needs_date": True,
                "rows": {
                    row[1]: kind
                    for name, kind in answers.items()
                    if kind and (row := _ROW.fullmatch(name))
                },
                "players": self._players(),
                "versions": {
                    game[1]: self.data[field]
                    for field in self.data
                    if (game := _GAME.fullmatch(field)) and self.data[field] in tuple(Version)
                },
            }
        )

    def _currency(self) -> str | None:
        is_chosen = self.data.get("currency", _AS_IN_THE_FILE) != _AS_IN_THE_FILE
        return self.cleaned_data.get("currency") if is_chosen else None

    def _players(self) -> dict[str, int | None]:
        """The answers to “Did you mean”, each a field named for what the file wrote."""
        return {
            field.removeprefix("player:"): int(self.data[field]) or None
            for field in self.data
            if field.startswith("player:") and re.fullmatch("[0-9]{1,9}", self.data[field])
        }
