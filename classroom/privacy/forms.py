import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


class RetentionForm(forms.Form):
    months = forms.IntegerField(
        label=_("Months to keep unused data"),
        help_text=_("Leave it empty to keep everything until someone erases it."),
        min_value=1,
        max_value=240,
        required=False,
    )


class ErasureForm(forms.Form):
    """Typing the name shows that this is the child or the class that was meant."""

    name = forms.CharField(widget=forms.TextInput(attrs={"autocomplete": "off"}))

    def __init__(self, data: Any, *, name: str) -> None:
        super().__init__(data)
        self.expected = name
        self.fields["name"].label = _("To confirm, type “%(name)s”") % {"name": name}

    def clean_name(self) -> str:
        if _plain(self.cleaned_data["name"]) != _plain(self.expected):
            raise forms.ValidationError(_("That is not the same name. Nothing was erased."))
        return self.expected


def _plain(name: str) -> str:
    """Without accents, case or punctuation, which the teacher's keyboard may lack."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
