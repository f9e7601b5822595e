"""A player's own tree. Several weighings may have been tried in one position, and the first counts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from balance_app.balls.draft import Draft
from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.tree import Path
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.errors import IllegalError, LimitError

MOST_WEIGHINGS = 3_000
MOST_DEPTH = 100


class Variation(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    """A weighing made `after` an outcome of the one above, and `then` all that was tried below it."""

    left: BallSet
    right: BallSet
    after: int | None = None
    advised: bool = False
    """Whether the solver chose it."""
    then: tuple["Variation", ...] = ()

    @property
    def weighing(self) -> Weighing:
        return Weighing(self.left, self.right)


OwnTree = tuple[Variation, ...]
"""The weighings that were tried at the start, with the one that counts first."""


def merged(own_tree: OwnTree, added: OwnTree, *, in_front: bool) -> OwnTree:
    """Both trees in one. Where they differ, the `added` weighings count only if they go `in_front`."""
    if not (own_tree and added):
        return own_tree or added
    known, new = ({(each.after, each.weighing): each for each in tree} for tree in (own_tree, added))
    return tuple(
        replace(known[key], then=merged(known[key].then, new[key].then, in_front=in_front))
        if key in known and key in new
        else each
        for key, each in (new | known if in_front else known | new).items()
    )


def line(results: Sequence[Result], below: OwnTree, *, advised: bool = False) -> OwnTree:
    """The tree that leads through `results` to the one `below`."""
    for weighing, outcome in reversed(results):
        then = tuple(replace(each, after=int(outcome)) for each in below)
        below = (Variation(weighing.left, weighing.right, None, advised, then),)
    return below


def without(
    own_tree: OwnTree, results: Sequence[Result], weighing: Weighing, after: int | None = None
) -> OwnTree:
    """`own_tree` less the `weighing` that was made after `results`, and all below it."""
    if not results:
        return tuple(each for each in own_tree if (each.after, each.weighing) != (after, weighing))
    (first, outcome), *rest = results
    return tuple(
        replace(each, then=without(each.then, rest, weighing, outcome))
        if (each.after, each.weighing) == (after, first)
        else each
        for each in own_tree
    )


def own_tree_of(draft: Draft, top: Path = (), *, advised: bool = False) -> OwnTree:
    """The part of a draft that starts at `top`, as a player's tree."""
    below = defaultdict(list)
    for path in filter(None, draft):
        below[path[:-1]].append(path)

    def grow(path: Path) -> Variation:
        _check_size(len(draft), len(path))
        then = tuple(map(grow, sorted(below[path])))
        return Variation(
            draft[path].left, draft[path].right, int(path[-1]) if path != top else None, advised, then
        )

    return (grow(top),) if top in draft else ()


def main_lines(own_tree: OwnTree) -> OwnTree:
    """The tree with only the weighings that count: the first of those tried at each position."""
    firsts = {variation.after: variation for variation in reversed(own_tree)}
    return tuple(replace(each, then=main_lines(each.then)) for each in reversed(firsts.values()))


def has_advised(own_tree: OwnTree) -> bool:
    return any(variation.advised or has_advised(variation.then) for variation in own_tree)


def without_advised(own_tree: OwnTree) -> OwnTree:
    """The tree less the solver's weighings, but for those that lead to one of the player's."""
    pruned = (replace(each, then=without_advised(each.then)) for each in own_tree)
    return tuple(each for each in pruned if each.then or not each.advised)


def tried_after(own_tree: OwnTree, results: Sequence[Result]) -> int:
    """How many weighings the tree has at and below the position after `results`."""
    here = list(own_tree)
    for weighing, outcome in results:
        here = [
            below
            for each in here
            if each.weighing == weighing
            for below in each.then
            if below.after == outcome
        ]
    return sum(1 for _way in _every_way(tuple(here)))


def check_own_tree(puzzle: Puzzle, own_tree: OwnTree) -> None:
    """Raise `InputError` if the tree is too deep, or has a weighing that the rules forbid."""
    for way in _every_way(own_tree):
        _check_size(0, len(way) - 1)
        puzzle.check_weighing(way[-1].weighing)
        for ball in way[-1].left | way[-1].right if puzzle.uses else ():
            if sum(ball in each.left or ball in each.right for each in way) > (puzzle.uses or 0):
                raise IllegalError("Ball {ball} has been weighed as often as the rules allow.", ball=ball)


def _every_way(own_tree: OwnTree) -> Iterator[tuple[Variation, ...]]:
    """For each variation, the variations from the top down to it."""
    waiting: list[tuple[Variation, ...]] = [(variation,) for variation in own_tree]
    while waiting:
        yield (way := waiting.pop())
        waiting += ((*way, each) for each in way[-1].then)


def _check_size(weighings: int, depth: int) -> None:
    if weighings > MOST_WEIGHINGS or depth >= MOST_DEPTH:
        raise too_large()


def too_large() -> LimitError:
    return LimitError(
        "My tree takes at most {weighings:,} weighings at once, and {depth} on a branch.",
        weighings=MOST_WEIGHINGS,
        depth=MOST_DEPTH,
    )
