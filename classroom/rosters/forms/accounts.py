"""Teachers' accounts, and their administration."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from classroom.rosters.forms.fields import (
    IdField,
    NameField,
    email_field,
    new_password_field,
    teacher_choices,
)
from classroom.rosters.models import User

CURRENT_PASSWORD = forms.PasswordInput({"autocomplete": "current-password"})


class EmailForm(forms.Form):
    email = email_field()


class SignInForm(EmailForm):
    password = forms.CharField(label=_("Password"), strip=False, widget=CURRENT_PASSWORD)


class IdentityForm(forms.Form):
    name = NameField(label=_("Your name"), widget=forms.TextInput({"autocomplete": "name"}))
    email = email_field()


class NewTeacherForm(IdentityForm):
    password = new_password_field()


class AccountForm(IdentityForm):
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("The browser's")), *settings.LANGUAGES],
    )


class NewPasswordForm(forms.Form):
    password = new_password_field()


class ChangePasswordForm(forms.Form):
    current = forms.CharField(label=_("Current password"), strip=False, widget=CURRENT_PASSWORD)
    password = new_password_field()


class InvitationForm(forms.Form):
    note = NameField(label=_("Who is it for?"))


class HeirForm(forms.Form):
    def __init__(self, data: Any, teachers: Iterable[User], **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["heir"] = IdField(label=_("New owner"), choices=teacher_choices(teachers))
