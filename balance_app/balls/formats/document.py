"""The `balance-plan` JSON format: writing a plan, and reading one back."""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated, NamedTuple

import msgspec
from msgspec import UNSET, UnsetType

from balance_app.balls.formats.written_tree import GeneralNode, PlainNode, read_tree, written
from balance_app.balls.model.puzzle import PLAIN_RULES, Puzzle
from balance_app.balls.model.tree import Tree
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.plans.plan import MAX_TREE_BALLS, Method, Plan
from balance_app.balls.reading.results import parse_result
from balance_app.balls.referee import knowledge_after
from balance_app.balls.verify.faults import Claims
from balance_app.errors import LimitError, MalformedError
from balance_app.files import Header, decode_document, decode_json
from balance_app.search import Control, Status

PLAN_FORMAT = Header("balance-plan", 2)
_PLAIN_VERSION = 1
"""A plain puzzle's plan is still written in version 1, so that every release reads it."""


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
        version=_PLAIN_VERSION if puzzle.is_plain else PLAN_FORMAT.version,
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


def _cause(plan: Plan) -> str:
    """The reason as a fixed word, for programs."""
    if plan.status is Status.IMPOSSIBLE:
        return "inseparable" if plan.lower_bound is None else "too_few_weighings"
    return plan.finding.stopped or "not_found"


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
