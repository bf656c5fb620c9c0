from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "classroom.site"

    def ready(self) -> None:
        # Tasks are sent through whichever Celery application is the default.
        import_module("classroom.site.celery")
