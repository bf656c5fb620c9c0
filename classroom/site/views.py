"""The front door, and the pages for when something goes wrong."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classroom.rosters.access import Who, allow
from classroom.rosters.models import User


@allow(Who.ANYONE)
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return redirect("rosters:welcome")
    return redirect("rosters:classes" if request.user.is_teacher else "assignments:home")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "site/stale_form.html", status=403)
