"""The child's garden, and certificates."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from classroom.reports.selectors.gardens import Garden, garden_for, gardens_in
from classroom.reports.selectors.goals import goal_of, right_answers
from classroom.rosters import selectors as rosters
from classroom.rosters.access import SignedInRequest, Who, allow


def _own_garden(request: SignedInRequest) -> Garden:
    if (enrolment := rosters.current_enrolment(request.user)) is None:
        raise Http404
    return garden_for(enrolment)


@allow(Who.ANY_STUDENT)
@require_safe
def mine(request: SignedInRequest) -> HttpResponse:
    garden = _own_garden(request)
    asked = (plot for plot in garden.plots if plot.name == request.GET.get("plot"))
    context = {
        "garden": garden,
        "plot": next(asked, garden.plots[0]),
        "right": right_answers([garden.enrolment.student_id]),
        "goal": goal_of(garden.enrolment.classroom),
    }
    return render(request, "reports/mine.html", context)


@allow(Who.ANY_STUDENT)
@require_safe
def my_certificates(request: SignedInRequest) -> HttpResponse:
    """Those that the child has earned, or only those named by `for` in the address."""
    garden = _own_garden(request)
    asked = request.GET.getlist("for") or garden.certificates
    context = {
        "certificates": [each for key, each in garden.certificates.items() if key in asked],
        "classroom": garden.enrolment.classroom,
        "back": reverse("reports:mine"),
    }
    return render(request, "reports/garden/certificates.html", context)


@allow(Who.CLASS_TEACHERS)
@require_safe
def certificates(request: SignedInRequest, class_id: int) -> HttpResponse:
    """Each `for` is a child's id and a certificate's key. They print in the class's language."""
    classroom = rosters.taught_class(request.user, class_id)
    asked = set(request.GET.getlist("for"))
    with translation.override(classroom.language):
        earned = [
            each
            for garden in gardens_in(classroom)
            for key, each in garden.certificates.items()
            if f"{garden.enrolment.student_id}:{key}" in asked
        ]
    context = {
        "certificates": earned,
        "classroom": classroom,
        "back": reverse("reports:celebrate", args=[class_id]),
    }
    return render(request, "reports/garden/certificates.html", context)
