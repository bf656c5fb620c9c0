from classroom.rosters.models.classes import Classroom, Enrolment, Group, Holiday, Teaching
from classroom.rosters.models.people import Student, User

__all__ = ["Classroom", "Enrolment", "Group", "Holiday", "Student", "Teaching", "User"]
