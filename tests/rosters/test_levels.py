"""A class's game and level come from the engine's registry."""

import pytest
from django.urls import reverse

from classroom.rosters.errors import RefusedError
from classroom.rosters.forms.classes import ClassSettingsForm, NewClassForm
from classroom.rosters.models import Classroom
from classroom.rosters.services import classes
from games.engine import catalog


def test_every_game_and_level_is_offered():
    offered = NewClassForm().fields["preset"].valid_value
    assert all(map(offered, ["sequence", *catalog.GAMES["smath"].presets]))


@pytest.mark.parametrize(
    ("sent", "stored"),
    [
        ({"preset": "sequence"}, ("sequence", "junior")),
        ({"preset": "box"}, ("smath", "box")),
        ({"game": "sequence", "preset": "times"}, ("sequence", "times")),
    ],
)
def test_one_list_chooses_game_and_level_and_settings_keep_them(cast, client_of, sent, stored):
    teacher = client_of(cast.teacher)
    usual = {"name": "Wrens", "language": "en", "time_zone": "UTC"}
    teacher.post(reverse("rosters:new_class"), usual | sent)
    wrens = Classroom.objects.get(name="Wrens")
    assert (wrens.game, wrens.preset) == stored
    shown = {"preset": ClassSettingsForm(None, wrens)["preset"].value(), "school_days": ["1"]}
    teacher.post(reverse("rosters:class_settings", args=[wrens.pk]), usual | shown)
    wrens.refresh_from_db()
    assert (wrens.game, wrens.preset, wrens.school_days) == (*stored, "1")


@pytest.mark.parametrize("choice", [{"preset": "adding"}, {"game": "chess"}])
def test_a_level_or_game_that_does_not_exist_is_refused(cast, choice):
    with pytest.raises(RefusedError, match="Choose one of these"):
        classes.create_class(cast.teacher, name="Wrens", **choice)
    with pytest.raises(RefusedError, match="Choose one of these"):
        classes.update_class(cast.teacher, cast.classroom.pk, **choice)
    assert set(Classroom.objects.values_list("game", "preset")) == {("smath", "add-subtract")}


def test_a_new_class_starts_with_write_on_tiles_and_the_printed_levels_come_last():
    form = NewClassForm()
    assert catalog.make_rules("smath", form["preset"].value()).options.write_up_to
    *recommended, (heading, printed) = form.fields["preset"].choices
    assert [name for name, _label in recommended][:5] == [
        "sequence",
        "junior",
        "within-20",
        "times-tables",
        "all-facts",
    ]
    assert recommended[0][1].startswith("Ages 5 to 6")
    assert heading == "With the printed tiles"
    assert [name for name, _label in printed] == ["add", "add-subtract", "times", "four-operations"]


def test_a_class_keeps_its_printed_level(cast):
    cast.classroom.preset = "times"
    assert '<option value="times" selected>' in str(
        ClassSettingsForm(None, cast.classroom)["preset"]
    )
