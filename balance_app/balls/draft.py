"""A branching plan that may be unfinished, and copying one of its branches to another that is like it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case, Direction
from balance_app.balls.model.classes import Classes
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.tree import Path, Tree
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.plans.strategy import Strategy
from balance_app.outcomes import Outcome, Shown

Draft = Mapping[Path, Weighing]
"""The weighing that is made after each path of outcomes."""

_MOST_MATCHINGS = 5_000

_Terms = set[tuple[int, tuple[int, ...]]]
"""Kinds of case. Each is 1 for heavy or -1 for light, and the number of the group that each fake is in."""


@dataclass(frozen=True, eq=False)
class DraftStrategy(Strategy):
    """Follows a draft that is complete."""

    draft: Draft

    def weighing(self, knowledge: Knowledge, path: Path) -> Weighing | None:
        return self.draft.get(path)


def nodes_of(tree: Tree) -> Iterator[tuple[tuple[Result, ...], Weighing | Case]]:
    """Each weighing and answer, with the results that lead to it."""
    pending: list[tuple[tuple[Result, ...], Tree]] = [((), tree)]
    while pending:
        results, node = pending.pop()
        if isinstance(node, Case):
            yield results, node
        else:
            yield results, (weighing := Weighing(node.left, node.right))
            pending += (((*results, Result(weighing, shown)), below) for shown, below in node.below.items())


def draft_of(tree: Tree) -> dict[Path, Weighing]:
    weighings = ((results, node) for results, node in nodes_of(tree) if isinstance(node, Weighing))
    return {tuple(result.outcome for result in results): weighing for results, weighing in weighings}


def opposite(outcome: Shown) -> Outcome:
    """The tilt the other way. Balanced stays balanced."""
    return Outcome(Outcome.RIGHT_HEAVY - outcome)


def knowledge_at(start: Knowledge, draft: Draft, path: Path) -> Knowledge:
    for depth, outcome in enumerate(path):
        start = start.after(draft[path[:depth]], outcome)
    return start


@dataclass(frozen=True)
class Likeness:
    """What turns one position into another: balls that change places, and perhaps heavy for light."""

    moves: Mapping[int, int] = field(default_factory=dict)
    flipped: bool = False

    def copy(self, draft: Draft, source: Path, target: Path) -> Draft:
        """The weighings at and below `source`, as they must be at `target`."""
        copied = {}
        for path, weighing in draft.items():
            if path[: len(source)] == source:
                below = path[len(source) :]
                pans = (self.moved(pan) for pan in (weighing.left, weighing.right))
                copied[(*target, *(map(opposite, below) if self.flipped else below))] = Weighing(*pans)
        return copied

    def then(self, other: "Likeness") -> "Likeness":
        """The same as applying this one and then `other`."""
        moves = {ball: other.moves.get(image, image) for ball, image in self.moves.items()}
        return Likeness({**other.moves, **moves}, self.flipped != other.flipped)

    def moved(self, balls: BallSet) -> BallSet:
        return BallSet(self.moves.get(ball, ball) for ball in balls) if self.moves else balls


def mirrored(start: Knowledge, draft: Draft, path: Path) -> Draft | None:
    """The weighings at and below `path`, copied from its twin: the opposite tilt of the same weighing.

    `None` if the twin has no weighing, or if the two positions are not mirror images.
    """
    if not path or path[-1] not in (Outcome.LEFT_HEAVY, Outcome.RIGHT_HEAVY) or start.puzzle.digital:
        return None
    twin = (*path[:-1], opposite(path[-1]))
    if twin not in draft or any(path[:depth] not in draft for depth in range(len(path))):
        return None
    like = likeness(knowledge_at(start, draft, twin), knowledge_at(start, draft, path))
    return like.copy(draft, twin, path) if like else None


def likeness(source: Knowledge, target: Knowledge) -> Likeness | None:
    """A way to turn the cases of `source` into those of `target` that moves few balls, if one is found."""
    if not source.puzzle.is_plain or not 0 < source.case_count == target.case_count:
        return None
    (groups, terms), (images, wanted) = _grouped(source), _grouped(target)
    if len(groups) != len(images):
        return None
    found = []
    for sign in (1, -1) if source.puzzle.fake is Direction.EITHER else (1,):
        signed = {(sign * way, members) for way, members in terms}
        roles = [_role(group, groups, signed) for group in range(len(groups))]
        image_roles = [_role(image, images, wanted) for image in range(len(images))]
        choices = [[image for image, other in enumerate(image_roles) if other == role] for role in roles]
        for order in islice(_matchings(choices, ()), _MOST_MATCHINGS):
            if {(way, tuple(sorted(order[each] for each in members))) for way, members in signed} == wanted:
                found.append(Likeness(_moves(groups, [images[image] for image in order]), sign < 0))
                break
    return min(found, key=lambda like: len(like.moves), default=None)


def _grouped(knowledge: Knowledge) -> tuple[list[BallSet], _Terms]:
    """The suspects in groups of interchangeable balls, and the cases in terms of those groups."""
    if isinstance(knowledge, Classes):
        classes = (knowledge.either, (1, -1)), (knowledge.heavy, (1,)), (knowledge.light, (-1,))
        present = [(balls, ways) for balls, ways in classes if balls]
        terms: _Terms = {(way, (group,)) for group, (_, ways) in enumerate(present) for way in ways}
        return [balls for balls, _ in present], terms | ({(0, ())} if knowledge.maybe_none else set())
    from balance_app.balls.solvers.several.caseset import CaseSet

    assert isinstance(knowledge, CaseSet)
    return list(map(BallSet, knowledge.kinds)), set(knowledge.shape.terms)


def _role(group: int, groups: list[BallSet], terms: _Terms) -> object:
    """A group's size and the part that it takes in the cases. Only groups with equal roles can match."""
    return len(groups[group]), sorted(
        (way, members.count(group), sorted(len(groups[other]) for other in members))
        for way, members in terms
        if group in members
    )


def _matchings(choices: list[list[int]], chosen: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Every way to go on from `chosen`, taking one item from each list of `choices` and none twice."""
    if len(chosen) == len(choices):
        yield chosen
        return
    for choice in choices[len(chosen)]:
        if choice not in chosen:
            yield from _matchings(choices, (*chosen, choice))


def _moves(groups: list[BallSet], images: list[BallSet]) -> dict[int, int]:
    """A permutation of the balls that turns each group into its image. Balls that stay are left out."""
    moves: dict[int, int] = {}
    for group, image in zip(groups, images, strict=True):
        moves.update(zip(group - image, image - group, strict=True))
    # Genuine balls that become suspects give their places to the suspects that become genuine.
    arrivals = set(moves.values())
    return moves | dict(zip(sorted(arrivals - moves.keys()), sorted(moves.keys() - arrivals), strict=True))
