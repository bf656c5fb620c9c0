"""Which operations a move really uses."""

from games.engine.smath.arithmetic import Side, Step, work_out
from games.engine.verdict import Placement


def real_facts(side: Side) -> tuple[Step, ...]:
    """The steps that are real facts, less those whose result a zero then swallows."""
    swallowed = {
        square
        for step in side.steps
        if step.sign in ("×", "÷")
        for operand, other in ((step.node.left, step.right), (step.node.right, step.left))
        if other == 0
        for square in operand.squares
    }
    return tuple(
        step for step in side.steps if step.is_real_fact and step.node.squares[0] not in swallowed
    )


def operations_used(placement: Placement) -> frozenset[str]:
    """The operations whose own tile the move lays in a real fact of its line. No blank counts."""
    return frozenset(
        step.sign
        for side in work_out(placement.move)
        for step in real_facts(side)
        if step.node.square in placement.new and not placement.after.tiles[step.node.square].blank
    )
