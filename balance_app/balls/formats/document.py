"""The `balance-plan` JSON format: writing a plan, and reading one back."""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import UNSET, UnsetType

from balance_app.balls.model.case import Case, Direction, Goal
from balance_app.balls.model.puzzle import PLAIN_RULES, Puzzle
from balance_app.balls.model.tree import MAX_TREE_DEPTH, DigitalFork, Fork, Tree
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.plans.plan import MAX_TREE_BALLS, Method, Plan
from balance_app.balls.reading.results import parse_result
from balance_app.balls.referee import knowledge_after
from balance_app.balls.verify.faults import Claims
from balance_app.errors import LimitError, MalformedError
from balance_app.files import Header, decode_document, decode_json
from balance_app.search import Control, Status

PLAN_FORMAT = Header("balance-plan", 3)
_PLAIN_VERSION = 1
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


class _Pans(msgspec.Struct, forbid_unknown_fields=True):
    left: list[int] | UnsetType = UNSET
    right: list[int] | UnsetType = UNSET
    on: list[int] | UnsetType = UNSET

    @classmethod
    def of(cls, weighing: Weighing) -> "_Pans":
        left, right = list(weighing.left), list(weighing.right)
        return cls(on=left) if weighing.on_platter else cls(left, right)

    @property
    def pans(self) -> tuple[list[int], list[int]]:
        return (self.left or []) + (self.on or []), self.right or []


class _Written(msgspec.Struct, kw_only=True):
    format: str = PLAN_FORMAT.format
    version: int
    puzzle: dict[str, object]
    method: Method | None
    given: list[str] | UnsetType
    status: Status
    weighings: int | None
    lower_bound: int | None
    cause: str | UnsetType
    reason: str | UnsetType
    examined: int
    fixed: list[_Pans] | UnsetType


def plan_json(plan: Plan, reason: str, *, summary: bool = False, control: Control | None = None) -> bytes:
    return b"".join(plan_json_pieces(plan, reason, summary, control or Control()))


def plan_json_pieces(plan: Plan, reason: str, summary: bool, control: Control) -> Iterable[bytes]:
    """`reason` says in words why a plan was not solved. Unless `summary`, the verified tree is included."""
    head = _head(plan, reason)
    if summary or plan.status is not Status.SOLVED:
        return head, b"\n"
    return chain([head.removesuffix(b"}"), b',"tree":'], _tree_json(plan, control), [b"}\n"])


def _tree_json(plan: Plan, control: Control) -> Iterable[bytes]:
    if packed := plan.packed_tree(control):
        from balance_app.balls.formats.packed_json import tree_json  # It loads NumPy.

        return tree_json(packed, control)
    tree = plan.tree(control)
    return [msgspec.json.encode(tree if plan.puzzle.is_plain else written(plan.puzzle.goal, tree))]


def _head(plan: Plan, reason: str) -> bytes:
    """The document without its tree."""
    solved = plan.status is Status.SOLVED
    puzzle = plan.puzzle
    kept = PLAIN_RULES if puzzle.is_plain else ("balls", "goal")
    document = _Written(
        version=_version_for(puzzle),
        puzzle={rule: getattr(puzzle, rule) for rule in kept} | puzzle.stated,
        method=plan.method,
        given=list(map(str, plan.given)) or UNSET,
        status=plan.status,
        weighings=plan.weighings,
        lower_bound=plan.lower_bound,
        cause=UNSET if solved else _cause(plan),
        reason=UNSET if solved else reason,
        examined=plan.examined,
        fixed=list(map(_Pans.of, plan.fixed.weighings)) if plan.fixed else UNSET,
    )
    return msgspec.json.encode(document)


def _version_for(puzzle: Puzzle) -> int:
    """The lowest that holds the puzzle, so that as many releases as possible read its plan."""
    return _PLAIN_VERSION if puzzle.is_plain else 3 if puzzle.uses_repeat_or_otherwise else 2


def _cause(plan: Plan) -> str:
    """The reason as a fixed word, for programs."""
    if plan.status is Status.IMPOSSIBLE:
        return "inseparable" if plan.lower_bound is None else "too_few_weighings"
    return plan.finding.stopped or "not_found"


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


_Count = Annotated[int, msgspec.Meta(ge=0)]


class _Read(Header, kw_only=True, forbid_unknown_fields=True):
    """Only the puzzle and the tree are needed. A field that is left out claims nothing."""

    puzzle: Puzzle | None = None
    method: Method | None = None
    given: tuple[str, ...] = ()
    status: Status = Status.SOLVED
    weighings: int | None = None
    lower_bound: _Count | None = 0
    cause: str | None = None
    reason: str | None = None
    examined: _Count | None = None
    fixed: list[_Pans] | None = None
    tree: PlainNode | None = None


class _ReadGeneral(_Read, kw_only=True, forbid_unknown_fields=True):
    tree: GeneralNode | None = None


class PlanFile(NamedTuple):
    """A plan as a file states it, not yet verified. `provenance` names its keys on how the plan was found."""

    puzzle: Puzzle
    given: tuple[Result, ...]
    tree: Tree
    claims: Claims
    provenance: tuple[str, ...]


def read_plan(text: str, puzzle: Puzzle | None = None) -> PlanFile:
    """Parse a plan, for `puzzle` if one is given. If the file states another, its claims are left out."""
    plain = decode_json(text, Header).version <= _PLAIN_VERSION and (not puzzle or puzzle.is_plain)
    read = decode_document(text, _Read if plain else _ReadGeneral, PLAN_FORMAT)
    if not (puzzle := puzzle or read.puzzle):
        raise MalformedError("The file does not state its puzzle. Name a puzzle file with --puzzle.")
    if read.tree is None:
        raise MalformedError("The file holds no tree: it is a summary, or its puzzle was not solved.")
    if puzzle.balls > MAX_TREE_BALLS:
        raise LimitError("A whole tree is limited to {balls:,} balls.", balls=MAX_TREE_BALLS)
    given = tuple(map(parse_result, read.given))
    knowledge_after(puzzle, given)  # Contradictory results would leave no case to check.
    unsolved = {"status": read.status is not Status.SOLVED, "cause": read.cause, "reason": read.reason}
    claims = Claims(
        weighings=read.weighings,
        lower_bound=read.lower_bound,
        unsolved_by=next((key for key, stated in unsolved.items() if stated), None),
        fixed=None if read.fixed is None else [each.pans for each in read.fixed],
    )
    provenance = tuple(key for key in ("method", "examined") if getattr(read, key) is not None)
    if read.puzzle not in (None, puzzle):
        claims, provenance = Claims(fixed=claims.fixed), ("puzzle", *provenance)
    return PlanFile(puzzle, given, read_tree(puzzle, read.tree), claims, provenance)


def written(goal: Goal, tree: Tree | None) -> dict[str, Any] | None:
    """The tree as versions 2 and 3 write it. A plain puzzle's tree needs no conversion."""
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
