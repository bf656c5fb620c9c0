"""One child's report for their family: the teacher's page, and the family's own."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from classroom.common.address import homes_can_reach, public_base
from classroom.common.downloads import download
from classroom.reports.files import family_pdf
from classroom.reports.forms import CommentForm, LinkForm
from classroom.reports.scope import Scope
from classroom.reports.selectors import sharing
from classroom.reports.selectors.classes import child_in_class
from classroom.reports.selectors.family import family_report
from classroom.reports.services import families
from classroom.reports.views.scopes import back_to, exact_scope, page_scope
from classroom.rosters.access import SignedInRequest, Who, allow
from classroom.rosters.models import Enrolment
from classroom.rosters.selectors import taught_enrolment

UNLISTED = {"X-Robots-Tag": "noindex, nofollow", "Referrer-Policy": "no-referrer"}


@allow(Who.CLASS_TEACHERS)
@require_http_methods(["GET", "HEAD", "POST"])
def family(request: SignedInRequest, class_id: int, student_id: int) -> HttpResponse:
    enrolment = taught_enrolment(request.user, class_id, student_id)
    scope, context = page_scope(request, enrolment.classroom, enrolment)
    form = CommentForm(request.POST or None, enrolment)
    if form.is_valid():
        families.save_comment(request.user, class_id, student_id, form.cleaned_data["text"])
        messages.success(request, gettext("The comment is saved."))
        return back_to("reports:family", scope, student_id)
    base = public_base(request)
    links = sharing.live_links().filter(enrolment=enrolment)
    context |= {
        "report": _report(scope, enrolment),
        "comment_form": form,
        "link_form": LinkForm(),
        "links": [(link, base + sharing.link_path(link)) for link in links],
        "homes_can_reach": homes_can_reach(base),
    }
    return render(request, "reports/family.html", context)


@allow(Who.CLASS_TEACHERS)
@require_safe
def child_pdf(request: SignedInRequest, class_id: int, student_id: int) -> HttpResponse:
    enrolment = taught_enrolment(request.user, class_id, student_id)
    return _pdf(exact_scope(request, enrolment.classroom, enrolment), enrolment)


@allow(Who.CLASS_TEACHERS)
@require_POST
def create_link(request: SignedInRequest, class_id: int, student_id: int) -> HttpResponse:
    enrolment = taught_enrolment(request.user, class_id, student_id)
    scope, form = exact_scope(request, enrolment.classroom, enrolment), LinkForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    families.create_link(request.user, scope, student_id, form.cleaned_data["days"])
    return back_to("reports:family", scope, student_id)


@allow(Who.CLASS_TEACHERS)
@require_POST
def revoke_link(
    request: SignedInRequest, class_id: int, student_id: int, link_id: int
) -> HttpResponse:
    enrolment = taught_enrolment(request.user, class_id, student_id)
    scope = exact_scope(request, enrolment.classroom, enrolment)
    families.revoke_link(request.user, class_id, student_id, link_id)
    messages.success(request, gettext("That link no longer works."))
    return back_to("reports:family", scope, student_id)


@allow(Who.LINK_HOLDER)
@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    link = sharing.link_with(token)
    if link is None:
        return render(request, "reports/old_link.html", status=404)
    report = _report(link.scope, link.enrolment)
    with translation.override(report.language):
        response = render(request, "reports/shared.html", {"report": report, "token": token})
    return _unlisted(response, report.language)


@allow(Who.LINK_HOLDER)
@require_safe
def shared_pdf(request: HttpRequest, token: str) -> HttpResponse:
    link = sharing.link_with(token)
    if link is None:
        raise Http404
    return _pdf(link.scope, link.enrolment)


def _report(scope: Scope, enrolment: Enrolment) -> family_pdf.FamilyReport:
    return family_report(scope, child_in_class(scope, enrolment))


def _pdf(scope: Scope, enrolment: Enrolment) -> HttpResponse:
    report = _report(scope, enrolment)
    content, name = family_pdf.draw([report], report.title), f"{report.child} {scope.last}"
    response = download(content, name=name, extension="pdf", content_type="application/pdf")
    return _unlisted(response, report.language)


def _unlisted(response: HttpResponse, language: str) -> HttpResponse:
    for name, value in {**UNLISTED, "Content-Language": language}.items():
        response[name] = value
    return response
