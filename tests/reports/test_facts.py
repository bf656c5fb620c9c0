"""The class page's three answers, the grids, and claims that name their range."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone
from django.utils.formats import date_format

from classroom.reports.models import LevelsNotice
from classroom.reports.scope import Scope
from classroom.reports.selectors.dashboard import dashboard
from classroom.reports.selectors.figures import wrong_notes
from classroom.reports.selectors.sharing import link_path
from classroom.reports.services import families
from classroom.skills.model.ranges import WHOLE, products
from classroom.skills.selectors.answers import WrongNumber
from classroom.skills.services import recording, voiding
from games.engine.facts import Fact, Skill
from tests.reports.work import (
    TRUE_SUMS,
    answer,
    ask,
    csv_of,
    links,
    pages_of,
    url,
    usual_scope,
    words,
)
from tests.skills.moves import fact, judged

HARD = [fact("6 × 8"), fact("7 × 8")]


def part(page, name):
    return re.search(rf'<section[^>]* id="{name}">.*?</section>', page, re.S)[0]


def squares(teacher, path):
    """Each fact's title and address."""
    found = re.findall(r'href="([^"]+)" title="([^.]+)\. ([^"]+)"', teacher.get(path).text)
    return {label: (about, address.replace("&amp;", "&")) for address, label, about in found}


def test_a_claim_has_the_same_range_and_coverage_everywhere(cast, teacher):
    ask(cast.classroom, cast.ana, products([2, 5, 10]))
    link = link_path(families.create_link(cast.teacher, usual_scope(cast), cast.ana.pk, 7))
    pages = [url("class", cast), url("student", cast, cast.ana), url("family", cast, cast.ana)]
    texts = [words(teacher.get(page).text) for page in pages] + [words(Client().get(link).text)]
    for text in (*texts, *pages_of(Client().get(f"{link}report.pdf").content)):
        for said in ("Tables to 12 × 12", "Learning", "Tables 2, 5 and 10: secure", "30 of 66"):
            assert said in text
    row = csv_of(teacher, cast)[0]
    columns = ("Range", "Level", "Secure part", "Facts seen", "Facts in the range", "Common Core")
    assert [row[name] for name in columns] == [
        *("Tables to 12 × 12", "Learning", "Tables 2, 5 and 10", "30", "66", "")
    ]


@pytest.mark.parametrize("kind", ["rounds", "game"])
def test_one_click_assigns_exactly_the_facts_shown_to_those_learning_them(cast, teacher, kind):
    for child, wrong in ((cast.ana, HARD), (cast.ben, HARD[1:]), (cast.cleo, [])):
        ask(cast.classroom, child, [*HARD, *products([2])], wrong=wrong)
    page = teacher.get(url("class", cast)).text
    assert re.findall("<h2>(.*?)</h2>", page)[:3] == [
        *("Who needs me", "On which facts", "Who is not practising")
    ]
    card = part(page, "unlearnt")
    assert "7 × 8 Ana Addend , Ben Bracket Written: 7 × 8 = 58 6 × 8 Ana Addend" in words(card)
    sent = {
        name: re.findall(f'name="{name}" value="(.*?)"', card) for name in ("facts", "students")
    }
    for _ in range(2):
        teacher.post(url("drill", cast), {**sent, "kind": kind})
    work = cast.classroom.assignments.get()
    assert {it.student for it in work.assignees.all()} == {cast.ana, cast.ben}
    assert re.findall(r"\d+ × \d+", work.chosen_facts) == ["6 × 8", "7 × 8"]


@pytest.mark.parametrize(
    "wrong", [{"facts": "multiplication 7 x"}, {"kind": "exam"}, {"facts": []}]
)
def test_a_bad_drill_assigns_nothing(cast, teacher, wrong):
    sent = {"facts": "multiplication 7 8", "students": cast.ana.pk, "kind": "game", **wrong}
    assert "Please try again" in teacher.post(url("drill", cast), sent, follow=True).text
    assert not cast.classroom.assignments.exists()


def test_the_grids_show_each_state_and_lead_to_answers_from_before_these_days(cast, teacher):
    ask(cast.classroom, cast.ana, [*HARD, fact("2 × 2")], wrong=HARD[1:], days_ago=40)
    ask(cast.classroom, cast.ana, [fact("3 × 3")])
    ask(cast.classroom, cast.ana, [fact("4 × 4")], seconds=9)
    answer(cast.classroom, cast.ana, ["2 × 5 = 10"])
    ask(cast.classroom, cast.ben, HARD)
    own = squares(teacher, url("student", cast, cast.ana))
    assert {name: own[name][0] for name in ("2 × 2", "3 × 3", "4 × 4", "2 × 5", "7 × 8")} == {
        "2 × 2": "Fluent. Due for review. 1 of 1 right",
        "3 × 3": "Fluent. Newly fluent. 1 of 1 right",
        "4 × 4": "Right but slow. 1 of 1 right",
        "2 × 5": "Right, not timed. Due for review. 1 of 1 right",
        "7 × 8": "Still learning. 0 of 1 right",
    }
    assert (len(own), own["9 × 9"][0]) == (66, "Not met")
    assert "Mistake 7 × 8 = 58" in words(teacher.get(own["7 × 8"][1]).text)

    about, address = squares(teacher, url("facts", cast))["7 × 8"]
    assert about == "Fluent: 1. Still learning: 1. Not met: 2"
    behind = words(teacher.get(address).text)
    assert "Still learning: 1 Ana Addend Fluent: 1 Ben Bracket Not met: 2" in behind
    assert "2 answers" in behind


def test_a_step_of_counting_leads_to_its_answers(cast, teacher):
    ask(cast.classroom, cast.ana, WHOLE[Skill.COUNTING_ON].facts[:3])
    _, address = squares(teacher, url("student", cast, cast.ana))["2 → 3"]
    assert "1 answer " in words(teacher.get(address).text)


def test_growth_runs_from_the_chosen_day_and_can_be_a_loss(cast, teacher):
    ask(cast.classroom, cast.ana, products([2]), days_ago=20)
    ask(cast.classroom, cast.ana, HARD, days_ago=10)
    ask(cast.classroom, cast.ana, HARD, wrong=HARD[:1], days_ago=2)
    for days_ago, said, change in ((20, "12 more facts", 12), (5, "1 fewer fact", -1)):
        first = cast.classroom.today() - timedelta(days=days_ago)
        said += f" fluent since {date_format(first, 'MONTH_DAY_FORMAT')}"
        for page in (url("facts", cast), url("student", cast, cast.ana)):
            assert said in teacher.get(page, {"first": first}).text
        row = csv_of(teacher, cast, first=first)[0]
        assert (row["Facts fluent"], row["Change in facts fluent"]) == ("12", str(change))


def test_who_is_not_practising_allows_for_absence_and_help_but_not_for_a_void(cast):
    room = cast.classroom
    with time_machine.travel(timezone.now() + timedelta(days=32 - room.today().weekday())):
        today = room.today()  # a Friday

        def idle():
            return [it.child.name[:3] for it in dashboard(Scope.ending(room, today)).idle]

        answer(room, cast.ana, TRUE_SUMS[:1], days_ago=3)
        for child in (cast.ben, cast.cleo):
            answer(room, child, TRUE_SUMS[:1], days_ago=4)
        assert (today.weekday(), idle()) == (4, ["Dev", "Ben", "Cle"])

        room.excuses.create(student=cast.ben, day=today - timedelta(days=1))
        occasion = recording.Occasion(cast.cleo.pk, room, "match:1")
        recording.record_move("k", occasion, "smath", judged("3 × 4 = 12"), hinted=True)
        voiding.void_day(cast.teacher, room.pk, cast.ana.pk, today - timedelta(days=3))
        assert idle() == ["Ana", "Dev"]


def test_each_teacher_is_told_once_why_a_level_may_have_dropped(cast, teacher, client_of):
    LevelsNotice.objects.bulk_create(LevelsNotice(it.pk) for it in (cast.teacher, cast.colleague))
    told = "Some levels may have dropped"
    assert told in teacher.get(url("class", cast)).text
    assert told not in teacher.post(url("dismiss_notice", cast), follow=True).text
    assert told in client_of(cast.colleague).get(url("class", cast)).text


@pytest.mark.parametrize(
    ("missed", "facts", "game"),
    [
        ("7 × 8", "7 × 8 = 56.", "like this: 7 × 8 = 56."),
        ("15 - 8", "15 − 8 = 7.", "Count out 15 buttons together. Secretly put 8 under a cup."),
    ],
)
def test_a_family_gets_facts_with_their_answers_and_a_game(cast, teacher, missed, facts, game):
    ask(cast.classroom, cast.ana, [fact(missed), fact("2 × 2")], wrong=[fact(missed)])
    (sheet,) = pages_of(teacher.get(url("child_pdf", cast, cast.ana)).content)
    for text in (sheet, words(teacher.get(url("family", cast, cast.ana)).text)):
        assert f"Try these together: {facts}" in text
        assert game in text


def test_a_round_is_listed_with_its_time_and_can_be_voided(cast, teacher):
    ask(cast.classroom, cast.ana, HARD, seconds=2.5)
    page = teacher.get(url("moves", cast)).text
    assert "Question in a round · 2.5 s" in words(page)
    assert "In the round" in [text for _, text in links(page)]
    work = re.search(r'name="work" value="(.*?)"', teacher.get(url("voids", cast, cast.ana)).text)
    teacher.post(url("void", cast, cast.ana), {"work": work[1]})
    assert csv_of(teacher, cast) == []


def test_a_wrong_step_of_counting_is_not_read_as_one_number():
    step = Fact(Skill.COUNTING_ON, 5, 6)
    assert wrong_notes({step: WrongNumber(7, "5 7", 1)}) == {step: "5 → 7"}
