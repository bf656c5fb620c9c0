"""Column headings in English, Spanish and Bulgarian. Within a role, the surest comes first."""

import re
from functools import lru_cache
from typing import NamedTuple

from classroom.rosters.importing.records import NAMING_ROLES, Role, Row
from classroom.rosters.importing.text import folded, vocabulary, words_of

# These head a whole name when they stand alone, and a given name beside a family name.
PLAIN_NAME = vocabulary("name, names, nombre, nombres, име, имена")
SPANISH_NAME = re.compile("nombre|apellido|alumn|estudiante")
HEADINGS = {
    Role.GIVEN: vocabulary(
        """first name, given name, forename, first names, given names, forenames, first, given,
        fname, christian name, primer nombre, nombre de pila, собствено име, първо име, лично име,
        малко име, preferred first name, preferred forename, preferred name, name first"""
    ),
    Role.FAMILY: vocabulary(
        """last name, family name, surname, last names, family names, surnames, last, lname,
        family, apellidos, primer apellido, apellido 1, 1 apellido, 1er apellido, 1º apellido,
        apellido paterno, first surname, surname 1, last name 1, apellido, фамилия, фамилно име,
        preferred last name, preferred surname, name last, last initial"""
    ),
    Role.SECOND_FAMILY: vocabulary(
        """segundo apellido, apellido 2, 2 apellido, 2º apellido, 2do apellido, apellido materno,
        second surname, second last name, surname 2, last name 2"""
    ),
    Role.FULL: vocabulary(
        """full name, name and surname, first and last name, first name last name, first last,
        name surname, nombre completo, nombre y apellidos, nombre y apellido, nombres y apellidos,
        nombre apellidos, име и фамилия, име фамилия, име презиме фамилия, име презиме и фамилия,
        три имена, трите имена, пълно име, student, pupil, child, learner, alumno, alumna, alumno/a,
        estudiante, ученик, дете, students, pupils, children, alumnos, alumnos/as, alumnado,
        estudiantes, ученици, kid, kids, learners, participant, participants, player, players,
        member, members, niño, niños, niño/a, participante, participantes, деца, участник,
        участници"""
    )
    + PLAIN_NAME
    + vocabulary("display name"),
    Role.FULL_FAMILY_FIRST: vocabulary(
        """last name first name, last first, surname forename, surname first name, surname name,
        family name given name, sortable name, apellidos y nombre, apellidos nombre,
        apellidos y nombres, apellido y nombre, apellido nombre, фамилия име, фамилия и име"""
    ),
    Role.CLASS: vocabulary(
        """class, class name, section, section name, homeroom, classroom, registration group,
        registration form, reg group, reg, form,
        tutor group, unidad, clase, grupo, sección, aula, паралелка,
        клас и паралелка, клас паралелка, клас, curso, group, група, course, course 1"""
    ),
    Role.YEAR: vocabulary("grade, grade level, year, year group, grado, nivel, випуск"),
    # Not a row number, which shifts when a child joins, nor a national identity number.
    Role.SCHOOL_ID: vocabulary(
        """student id, pupil id, sis user id, sis id, student number, student no, pupil number,
        admission number, admission no, adno, upn, id number, local id, nº id escolar, id escolar,
        número de identificación escolar, nia, nre, id alumno, id del alumno, nº expediente,
        expediente, nº matrícula, ученически номер, student num, número de id,
        id номер, идентификатор, identifier, sourced id, id"""
    ),
    Role.PERSON_TYPE: vocabulary(
        "role, roles, role 1, user role, user type, type, rol, perfil, tipo, роля, тип"
    ),
    Role.STATUS: vocabulary(
        """status, enrollment status, enrolment status, enroll status, estado matrícula, estado,
        статус, състояние, active, enabled, enabled user, activo, активен"""
    ),
    Role.IGNORE: vocabulary(
        """no, number, nr, email, email address, username, login, password, dob, date of birth,
        birth date, birthday, age, gender, sex, middle name, school, school id, phone, address,
        notes, score, parent, parent name, guardian, guardian name, teacher, teacher name, correo,
        correo electrónico, fecha de nacimiento, edad, sexo, dni, tutor, номер, презиме, егн, пол,
        имейл, дата на раждане, родител, учител"""
    ),
}
# Words that say whose name it is, as in "Student's legal first name" or "Име на ученика".
FILLER = frozenset(
    vocabulary(
        """student, students, pupil, pupils, child, childs, learner, s, legal, of, the, del, de, la,
        alumno, alumna, a, estudiante, на, ученика, ученик, детето, required, optional"""
    )
)
ADULTS = frozenset(
    vocabulary(
        """parent, guardian, carer, contact, mother, father, teacher, padre, madre, tutor, profesor,
        родител, майка, баща, учител"""
    )
)
TABLE_PREFIX = re.compile(r"^students?\.", re.IGNORECASE)  # as in STUDENTS.Student_Number
YEAR_OR_CLASS = vocabulary("клас, curso")


class Meaning(NamedTuple):
    role: Role
    rank: int
    phrase: str


MEANINGS = {
    phrase: Meaning(role, rank, phrase)
    for role, phrases in HEADINGS.items()
    for rank, phrase in enumerate(phrases)
}
FAMILY_FIRST_NOTE = re.compile(r"\((last|surname|family|apellido|фамилия)[^)]*,", re.IGNORECASE)


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> Meaning | None:
    if len(heading) > 80:
        return None
    if not ADULTS.isdisjoint(words_of(heading)):  # as in "First name (parent)"
        return MEANINGS.get(folded(heading))
    if FAMILY_FIRST_NOTE.search(heading):
        return MEANINGS["lastfirst"]
    bare = re.sub(r"\(.*?\)|\[.*?\]", " ", TABLE_PREFIX.sub("", heading))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare)
    essential = "".join(word for word in words_of(spaced) if word not in FILLER)
    return MEANINGS.get(folded(heading)) or MEANINGS.get(folded(bare)) or MEANINGS.get(essential)


def heading_strength(row: Row) -> tuple[bool, int]:
    """Whether the row heads a column of names, and how many of its cells are known headings."""
    roles = [meaning.role for cell in row.cells if cell and (meaning := meaning_of(cell))]
    return any(role in NAMING_ROLES for role in roles), len(roles)
