"""The invented children's daily rounds, and a practice tables check."""

from random import Random

from classroom.assignments.kinds.rounds.terms import NAME, Plan, Terms, set_by
from classroom.assignments.models import Assignment
from classroom.assignments.selectors.ready_lesson import parts_with
from classroom.assignments.services import work
from classroom.rounds import order, tables_check
from classroom.rounds.models import Round
from classroom.rounds.services.answering import hand_in
from classroom.rounds.services.starting import start_round
from classroom.rounds.subjects import Subject
from classroom.rounds.wire import Sent
from classroom.site.demo.lessons import DemoClass
from classroom.site.demo.pupils import Pupil
from classroom.skills.model.facts import size_of
from classroom.skills.model.states import Stage
from classroom.skills.selectors.facts import class_programme
from games.engine.facts import SIGNS, Skill

TURNS_UP = 0.85


def do_daily_rounds(demo: DemoClass, chance: Random) -> None:
    for user, pupil in demo.pupils.items():
        if chance.random() < TURNS_UP:
            _answer(start_round(user, demo.classroom.pk, rng=chance), pupil, chance)


def warm_up(demo: DemoClass, game: Assignment, chance: Random) -> None:
    """The round that opens the ready-made lesson of this game."""
    asked_by = set_by(parts_with(game).get(kind=NAME))
    for user, pupil in demo.pupils.items():
        _answer(start_round(user, demo.classroom.pk, set_by=asked_by, rng=chance), pupil, chance)


def hold_tables_check(demo: DemoClass, chance: Random) -> None:
    """In a class that is learning its tables."""
    if Skill.MULTIPLICATION not in class_programme(demo.classroom).skills:
        return
    draft = Assignment(classroom=demo.classroom, kind=NAME)
    check = work.create_assignment(demo.teacher, draft, settings=Terms(Plan.CHECK.value).to_json())
    for user, pupil in demo.pupils.items():
        played = start_round(
            user, demo.classroom.pk, Subject(is_check=True), set_by=set_by(check), rng=chance
        )
        _answer(played, pupil, chance)
    work.close_assignment(demo.teacher, check.pk)


def _answer(played: Round, pupil: Pupil, chance: Random) -> None:
    """Large facts and a child's shaky sign are slower and oftener wrong, until they are learnt."""
    sent: list[Sent] = []
    results: list[bool] = []
    while to_come := order.to_come(played.size, results, misses_return=not played.is_check):
        question, stage = played.questions[to_come[0]], played.plan[to_come[0]][1]
        is_shaky = SIGNS.get(question.fact.skill, " ") in pupil.shaky
        hardness = max(0, size_of(question.fact) + 0.4 + is_shaky)
        was_shown = any(each.question == to_come[0] for each in sent)
        is_familiar = was_shown or stage in (Stage.SLOW, Stage.FLUENT)
        right = chance.random() > 0.02 + hardness * (0.04 if is_familiar else 0.25)
        ms = int(chance.uniform(1500, 3200) * (1 + hardness))
        if played.is_check and ms > tables_check.ANSWER_MS:
            right, written, ms = False, None, tables_check.ANSWER_MS
        else:
            written = question.answer if right else question.answer + chance.choice((1, 2))
        sent.append(Sent(len(sent), to_come[0], written, ms))
        results.append(right)
    hand_in(played.pk, played.key, sent)
