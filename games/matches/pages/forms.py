from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.rosters.models import Enrolment, Student
from classroom.rosters.selectors import roster
from games.engine.dealing import MAX_PLAYERS
from games.matches.services.starting import Bot, Player

MOST_OPPONENTS = MAX_PLAYERS - 1


class FreePlayForm(forms.Form):
    """Whom a child wants to play: classmates, robots or both."""

    classmates = forms.TypedMultipleChoiceField(coerce=int, required=False)
    robots = forms.IntegerField(min_value=0, max_value=MOST_OPPONENTS, required=False)
    level = forms.IntegerField(required=False)
    faint_numbers = forms.BooleanField(required=False)

    def __init__(self, data: Any, child: Enrolment) -> None:
        super().__init__(data)
        self.others = list(roster(child.classroom).exclude(pk=child.pk))
        field = self.fields["classmates"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(other.student_id, "") for other in self.others]
        field.error_messages["invalid_choice"] = _("Every player must be in this class.")

    def clean(self) -> None:
        if not self.errors and not 1 <= len(self.opponents()) <= MOST_OPPONENTS:
            raise forms.ValidationError(_("Pick one, two or three others to play with."))

    def opponents(self) -> list[Player]:
        chosen = self.cleaned_data
        children: list[Student] = [
            other.student for other in self.others if other.student_id in chosen["classmates"]
        ]
        return [*children, *[Bot(chosen["level"])] * (chosen["robots"] or 0)]
