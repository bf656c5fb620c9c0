from importlib import import_module

from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        import_module("games.matches.receivers")
