import pytest
from django.http import Http404

from classroom.rosters.models import Classroom
from games.engine.catalog import make_rules
from games.matches.errors import MatchError
from games.matches.models import Match
from games.matches.selectors import open_matches
from games.matches.services import free_play, presence, teaching
from games.matches.services.starting import Bot, start_match
from games.matches.table import Visitor
from tests.matches.playing import act, command, start


def free(cast, *others, game="smath", child=None):
    return free_play.start_free_match((child or cast.ana).user, cast.classroom.pk, game, others)


@pytest.mark.parametrize(
    ("names", "fault"),
    [
        ("ana", "2 to 4"),
        ("ana ben cleo dev stranger", "2 to 4"),
        ("ana ana", "only one seat"),
        ("ana stranger", "in this class"),
    ],
)
def test_a_table_seats_two_to_four_different_classmates(cast, names, fault):
    with pytest.raises(MatchError, match=fault):
        start(cast, *(getattr(cast, name) for name in names.split()))


def test_only_a_teacher_of_the_class_or_a_player_starts_a_match(cast):
    for actor in (cast.outsider, cast.cleo.user):
        with pytest.raises(Http404):
            start_match(actor, cast.classroom, make_rules("smath", "add"), [cast.ana, cast.ben])


@pytest.mark.parametrize(("game", "preset"), [("smath", "add-subtract"), ("sequence", "box")])
def test_free_play_uses_the_classs_preset(cast, game, preset):
    match = free(cast, Bot(), game=game)
    assert (match.rules.game, match.rules.preset, match.purpose) == (game, preset, "free")


def test_free_play_needs_the_teachers_leave(cast):
    Classroom.objects.update(allows_free_play=False)
    with pytest.raises(MatchError, match="free play"):
        free(cast, Bot())


def test_an_invitation_is_accepted_by_coming_to_the_table(cast):
    match = free(cast, cast.ben)
    [invitation] = open_matches(cast.ben.user)
    assert (invitation.is_invitation, invitation.opponents) == (True, ["Ana A."])
    assert not open_matches(cast.ana.user)[0].is_invitation
    presence.visit(Visitor(cast.ben.user), match.pk)
    assert not open_matches(cast.ben.user)[0].is_invitation


def test_a_bot_takes_the_seat_of_a_child_who_says_no(cast):
    match = free(cast, cast.ben)
    free_play.decline_invitation(cast.ben.user, match.pk)
    assert open_matches(cast.ben.user) == []
    assert open_matches(cast.ana.user)[0].opponents == ["Robot Dot"]


def test_an_assigned_game_cannot_be_declined(cast):
    free_play.decline_invitation(cast.ben.user, start(cast).pk)
    assert len(open_matches(cast.ben.user)) == 1


def test_nobody_is_flooded_with_invitations_or_kept_from_playing_by_them(cast, monkeypatch):
    monkeypatch.setattr(free_play, "MOST_OPEN_GAMES", 2)
    free(cast, cast.ben)
    with pytest.raises(MatchError, match="already invited"):
        free(cast, cast.ben)
    free(cast, cast.ben, child=cast.cleo)
    free(cast, Bot(), child=cast.ben)
    free(cast, Bot(), child=cast.ben)
    with pytest.raises(MatchError, match="Finish one"):
        free(cast, Bot(), child=cast.ben)


def test_open_games_put_the_childs_turn_first_and_leave_out_a_resigned_one(cast):
    mine, theirs, left = start(cast), start(cast, first=1), start(cast, cast.ana, cast.ben, Bot(1))
    act(left, "resign", seat=0)
    found = [(each.match, each.is_my_turn) for each in open_matches(cast.ana.user)]
    assert found == [(mine, True), (theirs, False)]


def test_everyone_who_asks_for_a_rematch_gets_the_same_new_game(cast, send):
    match = start(cast, cast.ana, cast.ben, Bot(2), options={"challenges": True}, hints=False)
    assert send(cast.ana, match, command("rematch", seat=0))["code"] == "not_allowed"
    teaching.end_matches(cast.teacher, cast.classroom)
    assert send(cast.ben, match, command("sync"))["rematch"] == {"url": None}
    url = send(cast.ana, match, command("rematch", seat=0))["url"]
    assert send(cast.ben, match, command("sync"))["rematch"] == {"url": url}
    assert send(cast.ben, match, command("rematch", seat=1))["url"] == url
    again = Match.objects.exclude(pk=match.pk).get()
    assert (again.rules, again.allows_hints, again.purpose) == (match.rules, False, "free")
    assert [seat.student or seat.bot_level for seat in again.seats.all()] == [cast.ana, cast.ben, 2]


def test_there_is_no_rematch_without_free_play(cast, send):
    match = start(cast)
    act(match, "resign")
    Classroom.objects.update(allows_free_play=False)
    assert send(cast.ben, match, command("sync"))["rematch"] is None
    assert send(cast.ben, match, command("rematch", seat=1))["code"] == "not_allowed"
