"""The class game among the assignments, the reports and a changing roster."""

import json

import pytest
from django.http import Http404
from django.test import Client
from django.urls import reverse

from classroom.assignments.kinds.class_game import holding
from classroom.assignments.models import Assignment
from classroom.assignments.selectors.projector import token_of
from classroom.assignments.services import excuses, lesson, projector, work
from classroom.privacy import erasure, export
from classroom.rosters.services import classes, students
from classroom.skills.models import Evidence
from classroom.skills.selectors.voids import voids_in_force
from classroom.skills.services import voiding
from games.class_game.models import ClassGame, Submission
from games.class_game.report import report_of
from games.class_game.sheet import sheet_of
from tests.assignments.form_filling import submit_form
from tests.assignments.setting import seat, set_game, statuses
from tests.class_game.playing import (
    ask,
    close,
    fresh,
    lay,
    lay_command,
    mistake,
    moves,
    order,
    play_round,
    set_class_game,
    start,
    state_for,
)


def called_to(client):
    return client.get(reverse("assignments:home_feed")).json()["go"]


def page(name, game):
    return reverse(f"class_game:{name}", args=[game.pk])


def report(game):
    return report_of(sheet_of(fresh(game)))


def test_it_is_set_on_the_usual_form_and_started_with_one_more_click(cast, client_of):
    teacher = client_of(cast.teacher)
    chosen = {"age": "smath:times-tables", "tables": ["7"], "class-teams": 2}
    assigned = submit_form(teacher, cast.classroom, kind="class-game", **chosen)
    assert "Start the game" in teacher.get(assigned.url).text
    assert "Your game starts soon" in client_of(cast.ana).get(reverse("assignments:home")).text
    started = [teacher.post(assigned.url).url for _ in range(2)]
    game = ClassGame.objects.get()
    assert started == [page("lead", game)] * 2
    assert (game.rules.options.tables, game.teams, game.robot_level) == ((7,), 2, 3)
    assert called_to(client_of(cast.ana)) == page("play", game)


def test_every_page_offers_to_start_it_in_the_same_words(cast, client_of):
    assignment, teacher = set_class_game(cast), client_of(cast.teacher)
    for name, row in (("list", cast.classroom), ("live", cast.classroom), ("detail", assignment)):
        text = teacher.get(reverse(f"assignments:{name}", args=[row.pk])).text
        assert "Start the class game" in text
        assert "Seat children" not in text


def test_a_copy_and_an_edit_keep_its_settings(cast, client_of):
    assignment = set_class_game(cast, options={"tables": [7]}, teams=3, seconds=90)
    submit_form(client_of(cast.teacher), cast.classroom, assignment, title="Sevens")
    (copy,) = work.copy_assignment(cast.teacher, assignment.pk, [cast.classroom.pk])
    assert (copy.title, copy.settings) == ("Sevens", assignment.settings)
    assert copy.rules == assignment.rules


def test_a_child_who_went_home_finds_the_way_back(cast, game, client_of):
    ana = client_of(cast.ana)
    assert "Play the class game" in ana.get(reverse("assignments:home")).text
    back = ana.post(reverse("assignments:play_bot", args=[game.held.assignment_id]))
    assert back.url == page("play", game)


def test_a_latecomer_and_a_new_child_join_in_any_round(cast, game, client_of):
    play_round(cast.teacher, game, cast.ana)
    eli = students.add_student(cast.teacher, cast.classroom, "Eli", "Even")
    assert called_to(client_of(eli)) == page("play", game)
    play_round(cast.teacher, game, eli, cast.ben)
    rows = {row.enrolment.student.given_name: row for row in report(game).rows}
    joined = {name: [turn.has_joined for turn in row.turns] for name, row in rows.items()}
    assert joined["Eli"] == joined["Ben"] == [False, True]
    assert (joined["Ana"], joined["Dev"]) == ([True, True], [False, False])


def test_only_the_chosen_children_play(cast):
    game = start(cast, cast.ana, cast.ben)
    assignment = game.held.assignment
    with pytest.raises(Http404):
        state_for(cast.cleo, game)
    work.change_assignment(cast.teacher, assignment, student_ids=[cast.ana.pk, cast.cleo.pk])
    assert state_for(cast.cleo, game)["phase"] == "open"
    with pytest.raises(Http404):
        state_for(cast.ben, game)


def test_an_absent_child_is_not_called_and_is_not_waited_for(cast, game, client_of):
    assignment = game.held.assignment
    excuses.excuse(cast.teacher, assignment.pk, [cast.dev.pk])
    assert called_to(client_of(cast.dev)) == ""
    state_for(cast.ben, game)
    lay(cast.ana, game, moves(game)[0])
    state = state_for(cast.teacher, game)
    assert (state["answered"], state["here"]) == (1, 2)
    work.close_assignment(cast.teacher, assignment.pk)
    assert statuses(assignment) == {
        "Ana": "finished",
        "Ben": "not_started",
        "Cleo": "not_started",
        "Dev": "excused",
    }


def test_pausing_the_class_pauses_it(cast, game, client_of):
    def live():
        return (
            client_of(cast.teacher).get(reverse("assignments:live", args=[game.classroom_id])).text
        )

    assert "Pause the class" in live()
    assert page("lead", game) in live()
    lesson.pause_class(cast.teacher, cast.classroom.pk, True)
    assert state_for(cast.ana, game)["paused"]
    assert called_to(client_of(cast.ana)) == ""
    assert "Resume the class" in live()
    lesson.pause_class(cast.teacher, cast.classroom.pk, False)
    assert called_to(client_of(cast.ana)) == page("play", game)


def test_the_projector_follows_the_lesson_and_stops_with_its_link(cast):
    token = token_of(projector.make_link(cast.teacher, cast.classroom.pk))
    assignment = set_class_game(cast)
    holding.try_game(cast.teacher, assignment)

    def feed(name, *args):
        return Client().get(reverse(f"assignments:{name}_feed", args=[token, *args]))

    assert "go" not in feed("projector").json()
    game = holding.start(cast.teacher, assignment.pk)
    wall = feed("projector").json()["go"]
    assert "<a " not in Client().get(wall).text
    assert feed("wall", game.pk).json()["state"]["round"] == 1
    seat(cast, set_game(cast))
    assert feed("wall", game.pk).json() == {"slots": {}, "go": f"/show/{token}/"}
    projector.revoke_links(cast.teacher, cast.classroom.pk)
    assert feed("wall", game.pk).status_code == 404


def test_two_children_share_a_tablet_and_each_has_their_own_move(cast, game):
    best, *_, worst = moves(game)
    for child, move in [(cast.ana, worst), (cast.ben, best)]:
        command = lay_command(child, game, move)
        assert ask(cast.ana, game, "lay", sharing=[cast.ben], **command)["type"] == "ok"
    order(cast.teacher, game, "close")
    you = state_for(cast.ana, game, sharing=[cast.ben])["you"]
    totals = [(each["name"], each["total"]) for each in you]
    assert totals == [("Ana A.", worst.score.total), ("Ben B.", best.score.total)]
    assert cast.ben.evidence.get().text == best.placement.move.text


def test_a_trial_calls_nobody_and_leaves_nothing_in_a_report(cast, client_of):
    assignment = set_class_game(cast)
    lead = client_of(cast.teacher).post(reverse("assignments:try", args=[assignment.pk])).url
    game = ClassGame.objects.get()
    play_round(cast.teacher, game, cast.teacher)
    assert (lead, called_to(client_of(cast.ana))) == (page("lead", game), "")
    assert set(statuses(assignment).values()) == {"not_started"}


def test_a_void_ends_it_and_can_be_taken_back(cast, game, client_of):
    play_round(cast.teacher, game, cast.ana)
    teacher, assignment = client_of(cast.teacher), game.held.assignment
    teacher.post(page("void", game))
    assert (fresh(game).phase, statuses(assignment)["Ana"]) == ("over", "voided")
    assert [void.source for void in voids_in_force([cast.ana.pk])] == [f"class-game:{game.pk}"]
    teacher.post(page("void", game), {"undo": ""})
    assert (voids_in_force([cast.ana.pk]), statuses(assignment)["Ana"]) == ([], "finished")


def test_one_childs_void_takes_only_them_out_of_the_places(cast, game):
    cast.classroom.shows_rankings = True
    cast.classroom.save()
    play_round(cast.teacher, game, cast.ana, cast.ben)
    voiding.void_match(cast.teacher, cast.classroom.pk, cast.ana.pk, f"class-game:{game.pk}")
    found = report(game)
    assert [row.is_void for row in found.rows] == [True, False, False, False]
    assert [each.child.enrolment.student for each in found.places] == [cast.ben]


@pytest.mark.parametrize("erase", [erasure.start_erasing_student, erasure.erase_student])
def test_an_erased_child_vanishes_and_the_game_goes_on(cast, game, client_of, erase):
    best = moves(game)[0]
    lay(cast.ana, game, mistake(game))
    lay(cast.ana, game, best)
    close(cast.teacher, game)
    (common,) = state_for(cast.teacher, game)["teacher"]["mistakes"]
    order(cast.teacher, game, "show", key=common["key"])
    erase(cast.teacher, cast.classroom.pk, cast.ana.pk)
    state = state_for(cast.teacher, game)
    assert (state["findings"]["found"], state["teacher"]["mistakes"]) == ([], [])
    assert state["findings"]["shown"]["text"] == best.placement.move.text
    assert state["scores"]["class"] == best.score.total
    order(cast.teacher, game, "next")
    play_round(cast.teacher, game, cast.ben)
    for name in ("report", "replay"):
        shown = client_of(cast.teacher).get(page(name, game))
        assert shown.status_code == 200
        assert "Addend" not in shown.text


def test_erasing_the_class_takes_its_games(cast, game):
    play_round(cast.teacher, game, cast.ana)
    erasure.erase_class(cast.teacher, cast.classroom.pk)
    assert not any(model.objects.exists() for model in (ClassGame, Submission, Evidence))


def test_a_childs_export_holds_their_moves_and_no_classmates(cast, game):
    best, second, *_ = moves(game)
    play_round(cast.teacher, game, cast.ana, cast.ben)
    exported = export.export_student(cast.teacher, cast.classroom.pk, cast.ben.pk)
    (own,) = json.loads(exported)["records"]["class_game.Submission"]
    assert own["text"] == second.placement.move.text
    assert best.placement.move.text not in exported.decode()


def test_a_child_who_leaves_is_shut_out_and_stays_in_the_report(cast, game):
    play_round(cast.teacher, game, cast.ana)
    students.remove_students(cast.teacher, cast.classroom.pk, [cast.ana.pk])
    with pytest.raises(Http404):
        state_for(cast.ana, game)
    assert report(game).rounds[0].found[0][1] == ["Ana Addend"]


def test_archiving_the_class_ends_it(cast, game):
    classes.archive_class(cast.teacher, cast.classroom.pk)
    assert fresh(game).phase == "over"


def test_deleting_an_assignment_that_nobody_joined_takes_its_game(cast, game):
    work.delete_assignment(cast.teacher, game.held.assignment_id)
    assert (ClassGame.objects.count(), Assignment.objects.count()) == (0, 0)


def test_the_replay_shows_each_round_as_it_was_scored(cast, game, client_of):
    found = []
    for _ in range(2):
        found.append([(move.placement.move.text, move.score.total) for move in moves(game)[:2]])
        play_round(cast.teacher, game, cast.ana, cast.ben)
    rounds = client_of(cast.ben).get(page("replay", game)).context["replay"]
    assert [tuple(each["own"].values()) for each in rounds] == [each[1] for each in found]
    totals = [each["scores"]["class"] for each in rounds]
    assert totals == [found[0][0][1], found[0][0][1] + found[1][0][1]]
    assert [len(each["tiles"]) for each in rounds] == [0, 5]
