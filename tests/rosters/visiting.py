"""What a visitor does, through the pages."""

from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from classroom.rosters import credentials

PASSWORD = "seven eights 56"


def url(name, *args):
    return reverse(f"rosters:{name}", args=[getattr(arg, "pk", arg) for arg in args])


def who(client):
    return get_user(client).pk


def scan(student, client=None):
    client = client or Client()
    client.get(credentials.sign_in_path(student.user))
    return client


def tap(client, classroom, student, *, right=True):
    pictures = credentials.pictures_of(student.user)
    path = url("pictures", credentials.class_code(classroom), student)
    return client.post(path, {"picture": pictures if right else pictures[::-1]})


def sign_in(client, teacher, password=PASSWORD):
    return client.post(url("sign_in"), {"email": teacher.email.upper(), "password": password})
