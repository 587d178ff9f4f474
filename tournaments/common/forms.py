"""Fields, widgets and ways of showing errors that several forms share."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.notation.text import clean
from replays.errors import Declined, in_words
from replays.screens.forms import Filled, Problem, as_text, changed_meanwhile, overtaken
from tournaments.common.dates import read_date


@contextmanager
def errors_into(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Shows whatever is declined inside the block on the form, which keeps what was typed."""
    try:
        with in_words():
            yield
    except Declined as declined:
        form.add_error(field, declined.message)


@contextmanager
def errors_as_invalid() -> Iterator[None]:
    """For a field of a form or a serializer: whatever is declined inside the block is its error."""
    try:
        with in_words():
            yield
    except Declined as declined:
        # Its words may quote a typed `%`, and django-filter takes every message for a format.
        raise forms.ValidationError("%(why)s", params={"why": declined.message}) from None


def filled(form: forms.BaseForm) -> Filled:
    """For the screens that the site shares with the phone app."""
    problems = [Problem(str(text)) for text in form.non_field_errors()]
    problems += [Problem(str(text), f.name, str(f.label)) for f in form for text in f.errors]
    return Filled(
        {field.name: "" if (value := field.value()) is None else str(value) for field in form},
        problems,
        [field.name for field in form if field.field.disabled],
    )


class EditForm(forms.Form):
    """Edits what somebody else may change while its page is open.

    It is then shown again with their changes, and with what was typed here, to be sent again.
    """

    shown = forms.JSONField(required=False, widget=forms.HiddenInput)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "shown":
            return {each.name: as_text(each.initial) for each in self.visible_fields()}
        return super().get_initial_for_field(field, field_name)

    def full_clean(self) -> None:
        super().full_clean()
        shown = self.cleaned_data.pop("shown", None) if self.is_bound else None
        if not isinstance(shown, dict):
            return
        now = self["shown"].initial
        if changed := overtaken(shown, now, {each.name: each.data for each in self}):
            data = {each.html_name: changed.get(each.name, each.data) for each in self}
            self.data = data | {self["shown"].html_name: json.dumps(now)}
            news = ((str(self[name].label), _in_words(self[name], now[name])) for name in changed)
            self.add_error(None, changed_meanwhile(news))


def _in_words(field: forms.BoundField, value: str) -> str:
    if isinstance(field.field, forms.BooleanField):
        return _("yes") if value else _("no")
    labels = {str(each): label for each, label in getattr(field.field, "choices", ())}
    return str(labels.get(value) or value)


class LineField(forms.CharField):
    """One line of printable text."""

    def to_python(self, value: Any) -> str:
        with errors_as_invalid():
            return clean(super().to_python(value) or "")


class DateField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")

    def to_python(self, value: Any) -> date | None:
        if not (isinstance(value, str) and value.strip()):
            return value if isinstance(value, date) else None
        with errors_as_invalid():
            return read_date(value)


def answers(form: forms.Form) -> dict[str, Any]:
    if form.is_valid():
        return form.cleaned_data
    problems = (f"{field.label}: {error}" for field in form for error in field.errors)
    raise Declined("invalid", " ".join([*map(str, form.non_field_errors()), *problems]))


class LongSelect(forms.Select):
    """For all of a club's players. Django renders a template for each option, which is slow."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value) or []
        options = (
            (key, " selected" if str(key) in chosen else "", label) for key, label in self.choices
        )
        return format_html(
            '<select name="{}"{}>{}</select>',
            name,
            flatatt(self.build_attrs(self.attrs, attrs)),
            format_html_join("", '<option value="{}"{}>{}</option>', options),
        )
