"""Checks each view's audience, and speaks the visitor's language."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone, translation

from classroom.rosters.access import OPEN, audience_of, role_fits
from classroom.rosters.models import User


class VisitorMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        timezone.deactivate()
        if isinstance(request.user, User) and request.user.language:
            translation.activate(request.user.language)
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, *_: Any) -> HttpResponse | None:
        audience = audience_of(view)
        if audience & OPEN:
            return None
        if not isinstance(request.user, User):
            return redirect_to_login(request.get_full_path())
        if not role_fits(request.user, audience):
            raise Http404
        return None
