"""What a demo class does on one day."""

from dataclasses import dataclass
from datetime import timedelta
from random import Random

from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.assignments.services import seating, work
from classroom.rosters.models import Classroom, User
from classroom.site.demo.pupils import Pupil
from games.board import wire
from games.engine import opponents
from games.engine.actions import Action, Kind
from games.engine.strategy import Position
from games.engine.view import view_for
from games.matches.services import moves
from games.matches.table import Visitor, open_table
from puzzles.services import opening, solving

ROUNDS = 8
TRIES_THE_PUZZLE = 0.85
SOLVES_IT = 0.7


@dataclass
class DemoClass:
    teacher: User
    classroom: Classroom
    pupils: dict[User, Pupil]
    chance: Random

    def hold_lesson(self, game: str, preset: str, *, stop_after: int | None = None) -> None:
        draft = Assignment(
            classroom=self.classroom,
            game=game,
            preset=preset,
            options={"round_limit": ROUNDS},
            opens_at=timezone.now(),
            due_at=timezone.now() + timedelta(days=1),
        )
        self.play(work.create_assignment(self.teacher, draft), stop_after)

    def play(self, assignment: Assignment, stop_after: int | None) -> None:
        """To the end, or for `stop_after` turns at each table."""
        present = [user.pk for user in self.pupils]
        for table in seating.start_games(self.teacher, assignment.pk, present, chance=self.chance):
            for _ in range(stop_after or 2 * ROUNDS):
                self._take_turn(table.match_id)
        if not stop_after:
            work.close_assignment(self.teacher, assignment.pk)

    def try_daily_puzzle(self, *, how_many: int | None = None) -> None:
        for user, pupil in list(self.pupils.items())[-(how_many or len(self.pupils)) :]:
            if self.chance.random() > TRIES_THE_PUZZLE:
                continue
            attempt = opening.open_today(user, self.classroom)
            assert attempt is not None
            puzzle = attempt.puzzle
            position = Position(puzzle.rules, puzzle.board, puzzle.rack)
            lesser = pupil.find_move(position, self.chance)
            tries = [lesser.placement.move] if lesser and self.chance.random() > SOLVES_IT else []
            for move in (*tries, puzzle.best_move):
                solving.lay(user, attempt.pk, wire.read_move(wire.move(move, puzzle.board)))

    def _take_turn(self, match_id: int) -> None:
        table = open_table(Visitor(self.teacher), match_id)
        if not table.awaited:
            return
        seat = table.awaited[0]
        user = next(user for user in self.pupils if user.pk == seat.student_id)
        view, pupil = view_for(table.state, seat.index), self.pupils[user]
        position = Position(view.rules, view.board, view.rack)
        actions = []
        if found := pupil.find_move(position, self.chance):
            move = found.placement.move
            tries = filter(None, [pupil.first_try(position, move, self.chance), move])
            actions = [Action(Kind.LAY, seat.index, each) for each in tries]
        for action in actions or [opponents.fallback_action(view)]:
            order = moves.Order(
                action.kind, seat.index, table.match.turn, move=action.move, faces=action.tiles
            )
            moves.play(Visitor(user), match_id, order)
