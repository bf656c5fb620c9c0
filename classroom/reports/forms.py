"""What a teacher chooses on the report pages."""

from datetime import date
from typing import Any

from django import forms
from django.core.validators import MinValueValidator
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.reports.models import LONGEST_COMMENT
from classroom.reports.scope import Scope
from classroom.reports.selectors.family import classmates_named, comment_on
from classroom.rosters.models import Classroom, Enrolment
from classroom.skills.crediting.credit import Misconception
from classroom.skills.model.facts import SIGNS, Fact, Skill
from puzzles.generation.themes import Theme

EARLIEST = date(2000, 1, 1)
LARGEST_NUMBER = 2**31 - 1


def _day(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        validators=[MinValueValidator(EARLIEST, _("Choose a day in this century."))],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )


def _number() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=0, max_value=LARGEST_NUMBER)


def _one_of(values: type[Skill] | type[Misconception]) -> forms.TypedChoiceField:
    choices = [(value, value) for value in values]
    return forms.TypedChoiceField(choices=choices, coerce=values, empty_value=None, required=False)


class PeriodForm(forms.Form):
    first = _day(_("First day"))
    last = _day(_("Last day"))

    def __init__(self, data: Any, classroom: Classroom, latest: date) -> None:
        super().__init__(data)
        self.latest = latest
        self.scope = Scope.ending(classroom, latest)  # stands if the days are refused

    def clean(self) -> None:
        if self.errors:
            return
        last = min(self.cleaned_data["last"] or self.latest, self.latest)
        usual = Scope.ending(self.scope.classroom, last)
        first = self.cleaned_data["first"] or usual.first
        if first > last:
            raise forms.ValidationError(gettext("The first day is after the last day of work."))
        self.scope = Scope(usual.classroom, first, last)


class MovesForm(forms.Form):
    """Names the figure whose moves are wanted."""

    student = _number()
    assignment = _number()
    skill = _one_of(Skill)
    a = _number()
    b = _number()
    misconception = _one_of(Misconception)
    show = forms.ChoiceField(
        required=False, choices=[(it, it) for it in ("right", "wrong", "offered", "unused")]
    )

    def clean(self) -> None:
        skill, a, b = (self.cleaned_data.get(name) for name in Fact._fields)
        is_fact = skill in SIGNS and a is not None and b is not None
        self.cleaned_data["fact"] = Fact._make((skill, a, b)) if is_fact else None


class PracticeForm(forms.Form):
    theme = forms.ChoiceField(choices=[(theme, theme) for theme in Theme])
    students = forms.TypedMultipleChoiceField(coerce=int)

    def __init__(self, data: Any, student_ids: list[int]) -> None:
        super().__init__(data)
        self.fields["students"].choices = [(pk, pk) for pk in student_ids]  # type: ignore[attr-defined]


class VoidForm(forms.Form):
    """Either a day or a match."""

    day = _day("")
    match = _number()
    everyone = forms.BooleanField(required=False)
    undo = forms.BooleanField(required=False)

    def clean(self) -> None:
        if bool(self.cleaned_data.get("day")) == bool(self.cleaned_data.get("match")):
            raise forms.ValidationError(gettext("Choose a day or a match."))


class CommentText(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends two."""
        return "\n".join((super().to_python(value) or "").splitlines())


class CommentForm(forms.Form):
    text = CommentText(
        label=_("Your comment"),
        help_text=_(
            "Write it in the family's language. It is on every report until you change it."
        ),
        required=False,
        max_length=LONGEST_COMMENT,
        widget=forms.Textarea({"rows": 5}),
    )
    names_nobody = forms.BooleanField(
        label=_("It is not about another child"), required=False, widget=forms.HiddenInput
    )

    def __init__(self, data: QueryDict | None, enrolment: Enrolment) -> None:
        super().__init__(data, initial={"text": comment_on(enrolment)})
        self.enrolment = enrolment

    def clean(self) -> None:
        """A comment reaches live links at once, so one that may name a classmate waits."""
        named = classmates_named(self.cleaned_data.get("text", ""), self.enrolment)
        if named and not self.cleaned_data["names_nobody"]:
            self.fields["names_nobody"].widget = forms.CheckboxInput()
            problem = gettext(
                "Not saved yet: a report must name no other child. It says: %(names)s."
            )
            self.add_error("text", problem % {"names": ", ".join(named)})


class LinkForm(forms.Form):
    days = forms.TypedChoiceField(
        label=_("The link works for"),
        choices=[(7, _("7 days")), (30, _("30 days")), (90, _("90 days"))],
        coerce=int,
        initial=30,
    )
