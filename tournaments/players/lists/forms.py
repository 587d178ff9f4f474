import re
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from tournaments.players.lists.importing import Choice
from tournaments.players.lists.limits import MAX_FILE_BYTES
from tournaments.players.lists.reader import Row, Skip

_CHOICE = re.compile(r"row-([0-9]{1,6})")
_SALT = "roster"


class ListForm(forms.Form):
    names = forms.CharField(
        label=_("Paste names"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
        help_text=_("One on each line, or cells copied from a spreadsheet."),
    )
    file = forms.FileField(
        label=_("Or choose a CSV or XLSX file"),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )

    def clean(self) -> None:
        names, file = self.cleaned_data.get("names", ""), self.cleaned_data.get("file")
        if not self.errors and bool(names.strip()) == bool(file):
            raise forms.ValidationError(_("Either paste names or choose a file."))
        # One byte too many is enough for the reader to refuse it.
        self.cleaned_data["source"] = file.read(MAX_FILE_BYTES + 1) if file else names


class PreviewForm(forms.Form):
    """Carries the rows from the preview to the import, so that nothing is stored in between."""

    rows = forms.CharField(widget=forms.HiddenInput)

    @staticmethod
    def packed(rows: list[Row]) -> str:
        return signing.dumps(rows, salt=_SALT, compress=True)

    def clean_rows(self) -> list[Row]:
        try:
            rows: list[Any] = signing.loads(self.cleaned_data["rows"], salt=_SALT)
        except signing.BadSignature:
            raise forms.ValidationError(_("The preview was damaged. Please start again.")) from None
        return [Row(line, name, nick, skip and Skip(skip)) for line, name, nick, skip in rows]

    @property
    def choices(self) -> dict[int, Choice]:
        """For the rows where the organiser made one."""
        choices: dict[int, Choice] = {}
        for field in self.data:
            if row := _CHOICE.fullmatch(field):
                value = self.data[field]
                if value in ("new", "skip"):
                    choices[int(row[1])] = value
                elif re.fullmatch("[0-9]{1,18}", value):
                    choices[int(row[1])] = int(value)
        return choices
