"""The Celery application."""

from celery import Celery


def create(*, default: bool = False) -> Celery:
    application = Celery("sumtiles", set_as_current=default)
    application.config_from_object("django.conf:settings", namespace="CELERY")
    application.autodiscover_tasks()
    if default:
        application.set_default()
    return application


app = create(default=True)
