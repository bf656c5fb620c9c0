"""The button that starts a ready-made lesson."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from classroom.assignments.services.ready_lesson import start_lesson
from classroom.assignments.views.refusals import refusal_shown
from classroom.rosters.access import SignedInRequest, Who, allow


@allow(Who.CLASS_TEACHERS)
@require_POST
def start(request: SignedInRequest, class_id: int) -> HttpResponse:
    with refusal_shown(request):
        if start_lesson(request.user, class_id).tables.exists():
            messages.info(
                request, gettext("A lesson is still going on. End its games to start another.")
            )
        else:
            messages.success(
                request,
                gettext(
                    "The lesson has begun, with a warm-up round on each child’s home page."
                    " When most have finished, choose “Seat children”. Puzzles follow the game."
                ),
            )
    return redirect("assignments:live", class_id)
