"""Everything that is stored about one child, as JSON.

It follows foreign keys instead of listing tables, so a new table cannot be forgotten.
"""

import json
from collections.abc import Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import ForeignObjectRel, Model, QuerySet
from django.utils import timezone

from classroom.privacy import selectors
from classroom.rosters.attempts import PICTURES
from classroom.rosters.models import Classroom, User
from games.matches.models import Turn

FORMAT = 1
CREDENTIALS = {"password", "salt", "seed"}
# A turn's action also holds the bag's order, which is no fact about the child.
SHOWN_OF_AN_ACTION = ("kind", "move")


def export_student(actor: User, class_id: int, student_id: int) -> bytes:
    student = selectors.guarded_enrolment(actor, class_id, student_id).student
    tables: dict[str, dict[Any, dict[str, Any]]] = {}
    for rows in (*_rows_about(User.objects.filter(pk=student_id)), PICTURES.stored(student_id)):
        for row in rows.order_by("pk").values("pk", *_shown_fields(rows.model)):
            if rows.model is Turn:
                row["action"] = {key: row["action"].get(key) for key in SHOWN_OF_AN_ACTION}
            tables.setdefault(rows.model._meta.label, {})[row.pop("pk")] = row
    classes = Classroom.objects.filter(enrolments__student=student)
    document = {
        "format": FORMAT,
        "exported_at": timezone.now(),
        "child": student.full_name,
        "classes": list(classes.values("id", "name")),
        "groups": list(student.groups.values("id", "name")),
        "records": {label: list(rows.values()) for label, rows in tables.items()},
    }
    return json.dumps(document, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1).encode()


def _rows_about(own: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """These rows, those that point at them, and so on through all that is erased with them."""
    yield own
    for relation in own.model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            model: Any = relation.related_model
            pointing = model._base_manager.filter(**{f"{relation.field.name}__in": own})
            if relation.on_delete is models.CASCADE:
                yield from _rows_about(pointing)
            else:
                yield pointing


def _shown_fields(model: type[Model]) -> list[str]:
    """Without credentials, and without files, which are only printouts of the other rows."""
    return [
        field.attname
        for field in model._meta.concrete_fields
        if field.name not in CREDENTIALS and not isinstance(field, models.BinaryField)
    ]
