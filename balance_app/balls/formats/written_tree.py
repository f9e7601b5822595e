"""A tree as JSON holds it."""

from typing import Any

import msgspec

from balance_app.balls.model.case import Case, Direction, Goal
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.tree import MAX_TREE_DEPTH, DigitalFork, Fork, Tree
from balance_app.errors import LimitError, MalformedError

_DIRECTION_LABELS = {
    "heavy": Direction.HEAVY,
    "light": Direction.LIGHT,
    "both": Direction.EITHER,
    "none": None,
}
_LEAF_KEYS = {
    Goal.NAME: "fake heavy light is",
    Goal.FIND: "fake heavy light is",
    Goal.EXACT: "differences",
    Goal.WHICH: "label",
    Goal.DIRECTION: "label",
    Goal.COUNT: "count",
    Goal.GENUINE: "genuine",
    Goal.FAKE: "fake",
    Goal.BALL: "heavy light genuine",
}


def written(goal: Goal, tree: Tree | None) -> dict[str, Any] | None:
    """The tree as version 2 writes it. A plain puzzle's tree needs no conversion."""
    match tree:
        case None:
            return None
        case Case():
            return _written_leaf(goal, tree)
        case DigitalFork(on, readings):
            return {
                "on": on,
                "readings": {reading: written(goal, each) for reading, each in readings.items()},
            }
        case Fork(left, right, left_heavy, balanced, right_heavy):
            return {
                "left": left,
                "right": right,
                "left_heavy": written(goal, left_heavy),
                "balanced": written(goal, balanced),
                "right_heavy": written(goal, right_heavy),
            }


def _written_leaf(goal: Goal, answer: Case) -> dict[str, Any]:
    match goal:
        case Goal.NAME:
            return {"fake": answer.fakes, "heavy": answer.heavy, "light": answer.light}
        case Goal.FIND | Goal.FAKE:
            return {"fake": answer.fakes}
        case Goal.EXACT:
            return {"differences": answer.by_ball}
        case Goal.WHICH:
            return {"label": answer.label}
        case Goal.DIRECTION:
            return {
                "label": next(label for label, way in _DIRECTION_LABELS.items() if way is answer.direction)
            }
        case Goal.COUNT:
            return {"count": answer.count}
    lists = {"heavy": answer.heavy, "light": answer.light, "genuine": answer.genuine}
    return {key: balls for key, balls in lists.items() if balls}


class PlainNode(msgspec.Struct, gc=False, forbid_unknown_fields=True):
    """A fork or a leaf of version 1: JSON does not say which, except by the fields that it has."""

    left: list[int] | None = None
    right: list[int] | None = None
    left_heavy: "PlainNode | None" = None
    balanced: "PlainNode | None" = None
    right_heavy: "PlainNode | None" = None
    fake: tuple[int, ...] | None = None
    direction: Direction | None = msgspec.field(default=None, name="is")


class GeneralNode(PlainNode, gc=False, forbid_unknown_fields=True):
    left_heavy: "GeneralNode | None" = None
    balanced: "GeneralNode | None" = None
    right_heavy: "GeneralNode | None" = None
    on: list[int] | None = None
    readings: "dict[int, GeneralNode | None] | None" = None
    heavy: tuple[int, ...] | None = None
    light: tuple[int, ...] | None = None
    genuine: tuple[int, ...] | None = None
    label: str | None = None
    count: int | None = None
    differences: dict[int, int] | None = None


def read_tree(puzzle: Puzzle, node: PlainNode, depth_left: int = MAX_TREE_DEPTH) -> Tree:
    first, second, third = node.left_heavy, node.balanced, node.right_heavy
    weighs = node.left is not None or node.right is not None or first or second or third
    said = _said(node) if isinstance(node, GeneralNode) else {}
    on, readings = said.pop("on", None), said.pop("readings", None)
    answers = said or node.fake is not None or node.direction
    if bool(weighs) + bool(answers) + (on is not None or readings is not None) > 1:
        raise MalformedError(
            "A node of the tree is both a weighing and an answer. It must be one or the other."
        )
    if said:
        return _read_leaf(puzzle, said)
    if node.fake is not None:
        return Case(node.fake, node.direction) if puzzle.is_plain else _read_leaf(puzzle, _said(node))
    if not depth_left:
        raise LimitError("The file is nested too deeply to be one of Balance Lab's.")
    if on is not None and readings is not None:
        return DigitalFork(
            on, {at: read_tree(puzzle, each, depth_left - 1) for at, each in readings.items() if each}
        )
    if node.left is None or node.right is None or (puzzle.digital and not node.right):
        raise MalformedError("A node of the tree has neither two pans nor a fake.")
    return Fork(
        node.left,
        node.right,
        read_tree(puzzle, first, depth_left - 1) if first else None,
        read_tree(puzzle, second, depth_left - 1) if second else None,
        read_tree(puzzle, third, depth_left - 1) if third else None,
    )


def _said(node: PlainNode) -> dict[str, Any]:
    """The keys that a node has, apart from those of a balance."""
    fields = zip(node.__struct_encode_fields__, msgspec.structs.astuple(node), strict=True)
    return {key: value for key, value in fields if value is not None and key not in Fork.__struct_fields__}


def _read_leaf(puzzle: Puzzle, said: dict[str, Any]) -> Case:
    goal = puzzle.goal
    if answer := said.keys() <= set(_LEAF_KEYS[goal].split()) and _answer(puzzle, said):
        return answer
    raise MalformedError(
        "The leaf {leaf} does not answer the goal “{goal}”, which takes these keys: {keys}.",
        leaf=msgspec.json.encode(said).decode()[:80],
        goal=goal,
        keys=_LEAF_KEYS[goal],
    )


def _answer(puzzle: Puzzle, said: dict[str, Any]) -> Case | None:
    """The answer that a leaf's keys give; `None` if they contradict each other."""
    fake, heavy, light, genuine = (
        tuple(sorted(said.get(key, ()))) for key in ("fake", "heavy", "light", "genuine")
    )
    signed = Case.of(dict.fromkeys(heavy, 1) | dict.fromkeys(light, -1))
    match goal := puzzle.goal:
        case Goal.EXACT:
            whole = Case.of(said["differences"], amounts=True)
            return Case(whole.fakes, whole.direction, whole.differences, about=goal)
        case Goal.WHICH:
            return Case((), label=said["label"], about=goal)
        case Goal.DIRECTION:
            known = said["label"] in _DIRECTION_LABELS
            return Case((), _DIRECTION_LABELS[said["label"]], about=goal) if known else None
        case Goal.COUNT:
            return Case((), count=said["count"], about=goal)
        case Goal.GENUINE | Goal.FAKE:
            return Case(fake, about=goal, genuine=genuine)
        case Goal.BALL:
            alone = heavy + light + genuine == (puzzle.ball,)
            return Case(signed.fakes, signed.direction, about=goal, genuine=genuine) if alone else None
    if not said.keys() & {"heavy", "light"}:
        return Case(fake, said.get("is")) if "fake" in said and said.get("is") != Direction.EITHER else None
    agree = fake == signed.fakes or "fake" not in said
    agree = agree and said.get("is", signed.direction) == signed.direction
    return signed if agree and len(signed.fakes) == len(heavy + light) else None
