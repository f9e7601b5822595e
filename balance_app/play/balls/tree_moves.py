"""What a player can do with their own tree, worked out from its survey."""

from balance_app.balls import Knowledge, Outcome
from balance_app.balls.coach.survey import Completion, OwnBranch
from balance_app.balls.draft import Draft, Likeness, mirrored
from balance_app.balls.model.tree import Path
from balance_app.balls.plans.own_tree import own_tree_of
from balance_app.errors import IllegalError
from balance_app.play.analysis import NoAnswerError
from balance_app.play.balls.game import BallGame
from balance_app.play.balls.moves import Graft, Visit
from balance_app.text import _


def way_to(root: OwnBranch, game: BallGame) -> list[OwnBranch]:
    """The branches from the start to the game's position, as far as the tree has them."""
    way, branch = [], root
    for weighing, outcome in (*game.results, (game.pans if game.tilt is None else None, None)):
        way.append(branch := next((other for other in branch.aside if other.weighing == weighing), branch))
        below = [each for each in branch.below if each.results[-1] == (weighing, outcome)]
        if not below:
            break
        (branch,) = below
    return way


def visit(branch: OwnBranch) -> Visit:
    return Visit.of(
        branch.results, branch.weighing, advised=bool(branch.variation and branch.variation.advised)
    )


def next_open(root: OwnBranch, here: OwnBranch) -> OwnBranch | None:
    """The first open end after `here`, going round to the top, and `here` itself last."""
    ends = [branch for branch in root.walk() if branch.is_open or branch is here]
    after = ends.index(here) + 1 if here in ends else 0
    return next((branch for branch in ends[after:] + ends[:after] if branch.is_open), None)


def twins(way: list[OwnBranch], *, late_too: bool = False) -> tuple[OwnBranch, OwnBranch] | None:
    """On or just below the way, the last two opposite tilts of which one is finished and the other is not.

    With `late_too`, one that finds every answer counts as finished however many weighings it takes.
    """
    for branch in reversed(way):
        tilts = [each for each in branch.below if isinstance(each.path[-1], Outcome) and each.path[-1].sign]
        for done, other in zip(tilts, reversed(tilts), strict=True):
            finished = done.completion is Completion.FINISHED is not other.completion
            if done.variation and (finished or (late_too and other.is_open and not done.open_cases)):
                return done, other
    return None


def mirror(root: OwnBranch, done: OwnBranch, other: OwnBranch) -> Graft:
    if not root.knowledge.puzzle.is_plain:
        if (image := _tried_mirror(done, other)) is None:
            raise NoAnswerError(
                _("Mirroring does not finish the other branch, so it needs its own weighings.")
            )
    elif (image := mirrored(root.knowledge, done.draft(), other.path)) is None:
        raise NoAnswerError(_("These two branches are not mirror images, so each needs its own weighings."))
    return Graft.of(
        other.results, own_tree_of(image, other.path, advised=bool(done.variation and done.variation.advised))
    )


def _tried_mirror(done: OwnBranch, other: OwnBranch) -> Draft | None:
    """Swap the pans of the last weighing, or heavy for light, and keep a copy that replays to the end."""
    weighing, known = done.results[-1].weighing, done.knowledge
    # Balls change places with those that are most like them at the other end.
    left, right = (
        sorted(pan, key=lambda ball: (end.chance(ball), end.uses_left(ball) or 0))
        for pan, end in ((weighing.left, known), (weighing.right, other.knowledge))
    )
    swapped = Likeness(dict(zip(left + right, right + left, strict=True)))
    copies = (like.copy(done.draft(), done.path, other.path) for like in (swapped, Likeness(flipped=True)))
    return next((copy for copy in copies if _finishes(other.knowledge, copy, other.path)), None)


def _finishes(knowledge: Knowledge, draft: Draft, path: Path) -> bool:
    if (weighing := draft.get(path)) is None:
        return knowledge.solved
    try:
        knowledge.check_weighing(weighing)
    except IllegalError:
        return False
    return all(
        _finishes(after, draft, (*path, shown)) for shown, after in knowledge.branches(weighing).items()
    )
