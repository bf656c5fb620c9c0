from importlib import import_module

from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "classroom.reports"

    def ready(self) -> None:
        import_module("classroom.reports.receivers")
