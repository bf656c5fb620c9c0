"""What the installation remembers about itself."""

from django.db import models


class Pulse(models.Model):
    """When something that should keep happening last did: a beat, a queue moving, a backup."""

    name = models.CharField(max_length=30, primary_key=True)
    at = models.DateTimeField()
    waited = models.FloatField(default=0)  # seconds in its queue

    def __str__(self) -> str:
        return self.name


class KeyCheck(models.Model):
    """A fingerprint of the secret key. Under another key no card or login would work."""

    fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.fingerprint
