from django.urls import reverse

from classroom.rosters import credentials
from classroom.rosters.services import classes, students


def test_the_card_of_a_child_in_two_classes_leaves_a_tablet_with_its_class(cast, client):
    club = classes.create_class(cast.teacher, name="Club")
    students.share_students(cast.teacher, cast.classroom.pk, [cast.ana.pk], club.pk)
    for classroom in (cast.classroom, club):
        client.get(credentials.join_path(classroom))
        client.get(credentials.sign_in_path(cast.ana.user))
        client.post(reverse("rosters:sign_out"))
        assert client.get(reverse("rosters:welcome")).url == credentials.join_path(classroom)
