"""A plan for a shape. Equal shapes share one plan, which names real balls only when it is read."""

from collections.abc import Callable, Sequence
from itertools import accumulate, chain

import msgspec

from balance_app.balls.model.case import Case
from balance_app.balls.model.kinds import KindLoad
from balance_app.balls.solvers.several.shape import DIRECTIONS, Branch, Shape


class ShapeFork(msgspec.Struct, gc=False):
    left: Sequence[int]
    right: Sequence[int]
    branches: "Sequence[ShapePlan | None]"
    depth: int


class Borrowed(msgspec.Struct, gc=False):
    """The plan of another shape, whose place `i` is our `places[i]`."""

    places: Sequence[int]
    plan: "ShapePlan"


ShapePlan = ShapeFork | Borrowed | Case


def depth_of(plan: ShapePlan | None) -> int:
    if isinstance(plan, Borrowed):
        return depth_of(plan.plan)
    return plan.depth if isinstance(plan, ShapeFork) else 0


def answer_of(solved: Shape) -> Case:
    return Case(tuple(range(solved.suspects)), None if solved.paired else DIRECTIONS[solved.terms[0][0]])


def pans_of(shape: Shape, load: KindLoad) -> tuple[list[int], list[int]]:
    """The places that a load puts on the pans: the first of each kind, so that they form runs."""
    parts = _parts(shape, load)
    left, right = list(chain(*parts[::3])), list(chain(*parts[1::3]))
    spare = range(shape.suspects, shape.suspects + abs(len(left) - len(right)))
    min(left, right, key=len).extend(spare)
    return left, right


def fork_of(
    shape: Shape, load: KindLoad, branches: list[Branch | None], plan_for: Callable[[Shape], ShapePlan]
) -> ShapeFork:
    """Weigh `load`, then follow the plan for the shape that is left."""
    parts = _parts(shape, load)
    borrowed = [
        branch and Borrowed(_places(shape, parts, branch), plan_for(branch.shape)) for branch in branches
    ]
    return ShapeFork(*pans_of(shape, load), borrowed, 1 + max(map(depth_of, borrowed)))


def _parts(shape: Shape, load: KindLoad) -> list[range]:
    ends = list(accumulate(shape.part_sizes(load)))
    return list(map(range, [0, *ends], ends))


def _places(shape: Shape, parts: list[range], branch: Branch) -> list[int]:
    suspects = [place for kind in branch.parts for part in kind for place in parts[part]]
    genuine = sorted(set(range(shape.suspects + shape.spare)).difference(suspects))
    return suspects + genuine[: branch.shape.spare]
