"""Excusing a child who is away for several days."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from classroom.assignments.selectors.absences import absences_of
from classroom.assignments.services import excuses
from classroom.assignments.views.refusals import refusal_shown
from classroom.rosters.access import SignedInRequest, Who, allow
from classroom.rosters.forms.classes import DaysForm
from classroom.rosters.selectors import running_enrolment
from classroom.rosters.views.helpers import posted


@allow(Who.CLASS_TEACHERS)
def absences(request: SignedInRequest, class_id: int, student_id: int) -> HttpResponse:
    enrolment = running_enrolment(request.user, class_id, student_id)
    form = DaysForm(posted(request), initial={"first_day": enrolment.classroom.today()})
    if form.is_valid():
        change = excuses.withdraw_absence if "withdraw" in request.POST else excuses.excuse_absence
        with refusal_shown(request):
            change(request.user, class_id, student_id, **form.cleaned_data)
            messages.success(request, gettext("Saved."))
            return redirect("assignments:absences", class_id, student_id)
    context = {
        "classroom": enrolment.classroom,
        "tab": "rosters:class",
        "enrolment": enrolment,
        "form": form,
        "absences": absences_of(enrolment),
    }
    return render(request, "assignments/absences.html", context)
