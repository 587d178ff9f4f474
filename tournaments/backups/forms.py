from django import forms
from django.utils.translation import gettext_lazy as _


class RestoreForm(forms.Form):
    file = forms.FileField(label=_("A backup"), widget=forms.FileInput({"accept": ".zip"}))
