from typing import Any

from django.urls import path

from games.matches.consumers import MatchConsumer

_match: Any = MatchConsumer.as_asgi()
urlpatterns = [path("ws/matches/<int:match_id>/", _match)]
