"""The child's garden, certificates and the class goal."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.services.projector import revoke_links
from classroom.reports.garden.beds import SPECIES, Growth, plant_bed
from classroom.reports.garden.meadow import GOAL_PLANTS, meadow_for_goal, meadow_of
from classroom.reports.selectors.gardens import garden_for
from classroom.reports.selectors.goals import goal_of
from classroom.rosters.selectors import current_enrolment
from classroom.rosters.services.classes import update_class
from classroom.rounds.models import Round
from classroom.skills.model.programmes import PROGRAMMES, named
from classroom.skills.model.states import FactStates
from classroom.skills.models.practice import NO_TIMING
from classroom.skills.services import voiding
from classroom.skills.services.practice import set_for_class
from games.board.help.way import times
from tests.reports.gardening import practise

TWOS = named("tables-2").facts
MINE = reverse("reports:mine")


@pytest.fixture(autouse=True)
def _on_the_tables(cast):
    choose(cast, "multiply-to-12")


def choose(cast, programme, limit=None):
    set_for_class(cast.teacher, cast.classroom.pk, programme=programme, limit=limit)


def garden(child):
    return garden_for(current_enrolment(child.user))


def plant(child, fact):
    return next(it for it in garden(child).plots[0].plants if it.fact.canonical() == fact)


def words(response):
    main = re.sub(r"<svg.*?</svg>", "", response.text.partition("<main")[2], flags=re.DOTALL)
    return " ".join(re.sub("<[^>]*>", " ", main).split())


def test_a_plant_grows_with_its_fact_and_a_mistake_only_makes_it_thirsty(cast):
    fact, seen = times(7, 8), []
    answers = (None, {"right": False}, {"seconds": 9}, {"seconds": 9}, {}, {"right": False})
    for day, answer in enumerate(answers):
        if answer is not None:
            practise(cast.classroom, cast.ana, [fact], days_ago=5 - day, **answer)
        seen.append(plant(cast.ana, fact).growth)
    assert seen == ["seed", "sprout", "sprout", "bud", "flower", "flower"]
    assert plant(cast.ana, fact).is_thirsty


def test_a_child_who_is_not_timed_grows_flowers_too(cast):
    choose(cast, "multiply-to-12", NO_TIMING)
    practise(cast.classroom, cast.ana, TWOS, seconds=40)
    assert garden(cast.ana).flowers == 11
    assert not garden(cast.ana).best_certificates[0].is_timed


def test_a_flower_outlasts_a_holiday_and_asks_for_water(cast):
    practise(cast.classroom, cast.ana, [times(2, 7)], days_ago=200)
    practise(cast.classroom, cast.ana, [times(2, 8)])
    old, new = plant(cast.ana, times(2, 7)), plant(cast.ana, times(2, 8))
    assert (old.growth, old.is_thirsty, old.sum) == (Growth.FLOWER, True, "2 × 7")
    assert (new.growth, new.is_thirsty, new.sum) == (Growth.FLOWER, False, "2 × 8 = 16")


def test_a_bed_is_dug_by_a_fact_that_no_earlier_bed_shows(cast):
    assert [bed.sign for bed in garden(cast.ana).plots[0].begun] == ["×2"]
    practise(cast.classroom, cast.ana, [times(2, 7), times(5, 9)])
    plot = garden(cast.ana).plots[0]
    assert [bed.sign for bed in plot.begun] == ["×2", "×5"]
    assert len(plot.packets) == 9


def test_every_programme_has_a_plant_for_each_fact_and_a_drawing_for_each_plant(cast, client_of):
    drawn = set(re.findall(r'<(?:g|path) id="([\w-]+)"', client_of(cast.ana).get(MINE).text))
    assert {*(it.name for it in SPECIES), *(it.visitor for it in SPECIES)} <= drawn
    for programme in (*PROGRAMMES.values(), named("tables-7-and-divide")):
        beds = [plant_bed(bed, FactStates(), cast.classroom.today()) for bed in programme.beds]
        plants = [each for bed in beds for row in bed.rows for each in row]
        assert {each.fact.canonical() for each in plants} == set(programme.facts)
        assert len({bed.sign for bed in beds}) == len(beds)
        assert len(meadow_of(plants, SPECIES, has_rainbow=True).visitors) == len(SPECIES)


def test_a_change_of_programme_takes_no_flower_away(cast, client_of):
    practise(cast.classroom, cast.ana, TWOS)
    choose(cast, "add-within-10")
    grown = garden(cast.ana)
    assert (grown.flowers, [plot.name for plot in grown.plots]) == (
        11,
        ["add-within-10", "multiply-to-12"],
    )
    assert "The 2 times table" in words(client_of(cast.ana).get(MINE, {"plot": "multiply-to-12"}))


def test_voided_answers_grow_nothing(cast):
    practise(cast.classroom, cast.ana, TWOS)
    voiding.void_for_all(cast.teacher, cast.classroom.pk, "round:1", in_force=True)
    assert (garden(cast.ana).flowers, goal_of(cast.classroom).right) == (0, 0)


def test_the_page_names_no_classmate_and_no_mistake(cast, client_of):
    practise(cast.classroom, cast.ana, TWOS[:3])
    practise(cast.classroom, cast.ana, TWOS[3:5], right=False)
    practise(cast.classroom, cast.ben, TWOS)
    page = words(client_of(cast.ana).get(MINE))
    assert "Ana’s garden 3 flowers 3 right answers" in page
    assert "2 plants want water" in page
    assert not re.search("Ben|Cleo|Dev|%|wrong", page)


def test_watering_a_bed_asks_its_thirsty_facts_and_none_from_elsewhere(cast, client_of):
    choose(cast, "multiply-and-divide")
    bed = named("multiply-and-divide").beds[0].facts
    practise(cast.classroom, cast.ana, bed[:3], days_ago=30)
    practise(cast.classroom, cast.ana, bed[3:])
    client = client_of(cast.ana)
    can = re.search(r'class="can wanted" href="([^"]+)"', client.get(MINE).text)[1]
    assert client.get(can.replace("&amp;", "&"), follow=True).status_code == 200
    asked = {question.fact.canonical() for question in Round.objects.get().questions}
    assert set(bed[:3]) <= asked <= set(bed)


def test_a_certificate_takes_every_fact_and_is_only_the_childs_own(cast, client_of):
    path = reverse("reports:my_certificates", query={"for": "table-2-of-11"})
    practise(cast.classroom, cast.ana, TWOS[:-1])
    assert "Fill a bed" in words(client_of(cast.ana).get(path))
    practise(cast.classroom, cast.ana, TWOS[-1:])
    practise(cast.classroom, cast.ana, TWOS[:1], right=False)
    page = words(client_of(cast.ana).get(path))
    assert "Ana Addend The 2 times table All 11 facts, answered right and quickly." in page
    assert "Addend" not in words(client_of(cast.ben).get(path))
    assert "The 2 times table" in words(client_of(cast.ana).get(reverse("reports:my_certificates")))


def test_a_finished_programme_has_a_certificate_and_a_table_is_listed_once(cast):
    choose(cast, "multiply-to-10")
    practise(cast.classroom, cast.ana, {*named("multiply-to-10").facts, *TWOS})
    titles = [each.title for each in garden(cast.ana).best_certificates]
    assert "Multiplying to 10 × 10" in titles
    assert len(titles) == len(set(titles)) == 10


def test_a_teacher_prints_those_of_their_own_class_in_its_language(cast, client_of):
    update_class(cast.teacher, cast.classroom.pk, language="es")
    for classroom, child in ((cast.classroom, cast.ana), (cast.other_class, cast.stranger)):
        practise(classroom, child, TWOS)
    teacher = client_of(cast.teacher)
    listed = teacher.get(reverse("reports:celebrate", args=[cast.classroom.pk])).text
    ticked = re.findall(r'name="for"\s+value="([^"]+)"', listed)
    assert ticked == [f"{cast.ana.pk}:table-2-of-11"]
    asked = {"for": [*ticked, f"{cast.stranger.pk}:table-2-of-11", f"{cast.ben.pk}:table-2-of-11"]}
    page = teacher.get(reverse("reports:certificates", args=[cast.classroom.pk]), asked)
    assert re.findall(r"Diploma (\w+ \w+)", words(page)) == ["Ana Addend"]


@time_machine.travel("2026-03-11 10:00Z")
def test_the_weekly_goal_fits_the_class_and_counts_from_monday(cast):
    practise(cast.classroom, cast.ana, TWOS, days_ago=3)
    practise(cast.classroom, cast.ana, TWOS[:4], days_ago=2)
    practise(cast.classroom, cast.ben, TWOS[:3])
    practise(cast.classroom, cast.ben, TWOS[3:], right=False)
    practise(cast.other_class, cast.stranger, TWOS)
    goal, today = goal_of(cast.classroom), cast.classroom.today()
    assert (goal.right, goal.target) == (7, 300)
    cast.classroom.holidays.create(first_day=today, last_day=today + timedelta(days=9))
    assert goal_of(cast.classroom).target == 100


def test_a_teachers_own_goal_keeps_its_count_when_changed_and_can_be_ended(cast, client_of):
    path, teacher = reverse("reports:celebrate", args=[cast.classroom.pk]), client_of(cast.teacher)
    practise(cast.classroom, cast.ana, TWOS, days_ago=2)
    assert "greater than or equal to 1" in teacher.post(path, {"target": 0}).text
    teacher.post(path, {"target": 50, "reward": "Games"})
    practise(cast.classroom, cast.ana, TWOS)
    with time_machine.travel(timezone.now() + timedelta(days=9)):
        client_of(cast.teacher).post(path, {"target": 11, "reward": "<b>Cake</b>"})
        page = client_of(cast.ben).get(MINE)
    assert "We did it together! 11 of 11 right answers &lt;b&gt;Cake" in words(page)
    client_of(cast.teacher).post(path, {"end": ""})
    assert goal_of(cast.classroom).is_weekly


def test_the_projector_shows_only_a_total_until_its_link_is_revoked(cast, client, client_of):
    practise(cast.classroom, cast.ana, TWOS)
    path = reverse("reports:celebrate", args=[cast.classroom.pk])
    wall = client_of(cast.teacher).post(path, {"show": ""}).url
    assert client_of(cast.teacher).post(path, {"show": ""}).url == wall
    page = client.get(wall)
    assert "11 of" in words(page)
    assert not re.search("Ana|<a |<form", page.text)
    revoke_links(cast.teacher, cast.classroom.pk)
    assert client.get(wall).status_code == 404


@pytest.mark.parametrize(("share", "flowers"), [(0, 0), (0.999, GOAL_PLANTS - 1), (3, GOAL_PLANTS)])
def test_the_last_flower_and_the_rainbow_wait_for_the_goal(share, flowers):
    meadow = meadow_for_goal(share)
    assert sum(each.has_stalk for each in meadow.plants) == flowers
    assert meadow.has_rainbow is (share >= 1)
