from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.common.tables.limits import MAX_FILE_BYTES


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
