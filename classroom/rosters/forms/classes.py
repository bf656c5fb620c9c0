"""A class's settings, holidays and groups."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.rosters import selectors
from classroom.rosters.forms.fields import NameField, child_choices
from classroom.rosters.models import Classroom
from games.engine import catalog
from games.engine.game import Preset

USUAL_AGE = 8


def game_choices() -> dict[str, str]:
    return {name: gettext(game.summary) for name, game in catalog.GAMES.items()}


def level_choices() -> list[tuple[str, Any]]:
    """By age, and then those that are not recommended."""
    presets = catalog.all_presets()
    choices: list[tuple[str, Any]] = [(_key(it), _level(it)) for it in presets if it.recommended]
    if printed := [(_key(it), _level(it)) for it in presets if not it.recommended]:
        choices.append((gettext("With the printed tiles"), printed))
    return choices


def _key(preset: Preset) -> str:
    """A game with one level goes by its own name."""
    return preset.name if len(catalog.GAMES[preset.game].presets) > 1 else preset.game


def _level(preset: Preset) -> str:
    return gettext("Ages %(youngest)d to %(oldest)d · %(title)s") % {
        "youngest": preset.ages[0],
        "oldest": preset.ages[1],
        "title": catalog.GAMES[preset.game].title_with(preset.name, gettext),
    }


def _usual_level() -> str:
    return catalog.preset_for_age(USUAL_AGE).name


@cache
def time_zones() -> dict[str, str]:
    names = available_timezones() - {"localtime", "Factory"}
    return {name: name.replace("_", " ") for name in sorted(names)}


def hint_limit_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Turns with a hint, for each child in a game"),
        choices=[*((count, count) for count in (1, 2, 3, 5)), ("", _("No limit"))],
        coerce=int,
        empty_value=None,
        required=False,
    )


class NewClassForm(forms.Form):
    name = NameField(label=_("Class name"))
    preset = forms.ChoiceField(label=_("Usual game"), choices=level_choices, initial=_usual_level)
    # The level says which game it is, unless a script names another.
    game = forms.ChoiceField(choices=game_choices, required=False, widget=forms.HiddenInput)
    language = forms.ChoiceField(label=_("The children's language"), choices=settings.LANGUAGES)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones, initial="UTC")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if level := {_key(it): it for it in catalog.all_presets()}.get(data.get("preset", "")):
            data["game"] = data.get("game") or level.game
            if data["preset"] == level.game:
                data["preset"] = self.level_for_other_games(level)
        return data

    def level_for_other_games(self, usual: Preset) -> str:
        return catalog.preset_for_age(usual.ages[0], catalog.DEFAULT_GAME).name


class ClassSettingsForm(NewClassForm):
    school_days = forms.MultipleChoiceField(
        label=_("School days"),
        choices=[(str(day + 1), name) for day, name in WEEKDAYS.items()],
        widget=forms.CheckboxSelectMultiple,
    )
    allows_free_play = forms.BooleanField(
        label=_("Children may start their own games"), required=False
    )
    allows_hints = forms.BooleanField(label=_("Children may ask for hints"), required=False)
    hint_limit = hint_limit_field()
    hint_limit.help_text = _("For free play, and for each new assignment unless you change it.")
    shows_rankings = forms.BooleanField(label=_("Show rankings of children"), required=False)

    def __init__(self, data: Any, classroom: Classroom) -> None:
        self.classroom = classroom
        initial = {name: getattr(classroom, name) for name in self.base_fields if name != "game"}
        initial["preset"] = _key(catalog.class_preset(classroom.game, classroom.preset))
        super().__init__(data, initial={**initial, "school_days": list(classroom.school_days)})

    def level_for_other_games(self, usual: Preset) -> str:
        return self.classroom.preset

    def clean_school_days(self) -> str:
        return "".join(sorted(set(self.cleaned_data["school_days"])))


class DaysForm(forms.Form):
    first_day = forms.DateField(label=_("First day"), widget=forms.DateInput({"type": "date"}))
    last_day = forms.DateField(
        label=_("Last day"),
        help_text=_("Leave it empty for a single day."),
        required=False,
        widget=forms.DateInput({"type": "date"}),
    )

    def clean_last_day(self) -> object:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data["last_day"]
        if first and last and last < first:
            raise forms.ValidationError(_("The last day is before the first."))
        return last or first


class GroupForm(forms.Form):
    name = NameField(label=_("Group name"))

    def __init__(self, data: Any, classroom: Classroom, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["student_ids"] = forms.TypedMultipleChoiceField(
            label=_("Children"),
            coerce=int,
            required=False,
            choices=child_choices(selectors.roster(classroom)),
            widget=forms.CheckboxSelectMultiple,
        )
