"""Making and changing groups."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from classroom.rosters import selectors
from classroom.rosters.access import SignedInRequest, Who, allow
from classroom.rosters.forms.classes import GroupForm
from classroom.rosters.services import groups
from classroom.rosters.views.helpers import posted


@allow(Who.CLASS_TEACHERS)
def new_group(request: SignedInRequest, class_id: int) -> HttpResponse:
    classroom = selectors.running_class(request.user, class_id)
    form = GroupForm(posted(request), classroom)
    if form.is_valid():
        groups.create_group(request.user, class_id, **form.cleaned_data)
        return redirect("rosters:class", class_id)
    context = {"classroom": classroom, "tab": "rosters:class", "form": form}
    return render(request, "rosters/group.html", context)


@allow(Who.CLASS_TEACHERS)
def group(request: SignedInRequest, group_id: int) -> HttpResponse:
    found = selectors.running_group(request.user, group_id)
    initial = {"name": found.name, "student_ids": [member.pk for member in found.students.all()]}
    form = GroupForm(posted(request), found.classroom, initial=initial)
    if form.is_valid():
        groups.update_group(request.user, group_id, **form.cleaned_data)
        return redirect("rosters:class", found.classroom_id)
    context = {"classroom": found.classroom, "tab": "rosters:class", "form": form, "group": found}
    return render(request, "rosters/group.html", context)


@allow(Who.CLASS_TEACHERS)
@require_POST
def delete_group(request: SignedInRequest, group_id: int) -> HttpResponse:
    class_id = selectors.running_group(request.user, group_id).classroom_id
    groups.delete_group(request.user, group_id)
    return redirect("rosters:class", class_id)
