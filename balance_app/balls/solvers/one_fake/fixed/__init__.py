"""Fixed plans: every weighing is chosen before the first is made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from balance_app.balls.model.case import Case, Direction
from balance_app.balls.model.classes import Classes
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.tree import Fork, Path, Tree
from balance_app.balls.model.weighing import Outcome, Weighing
from balance_app.balls.plans.finding import Bound, Finding
from balance_app.balls.plans.proof import PansTooSmall, UnevenCodes
from balance_app.balls.plans.strategy import Strategy
from balance_app.balls.solvers.one_fake.fixed.codes import Code, construct, fewest_placings
from balance_app.balls.solvers.one_fake.fixed.packing import pack
from balance_app.balls.solvers.one_fake.reach import lower_bound
from balance_app.errors import LimitError
from balance_app.search import Control, StoppedError

MAX_FIXED_BALLS = 3_300
MAX_FIXED_WEIGHINGS = 300
# For any puzzle but a plain one with one fake, where a search takes the place of the construction.
MAX_SEARCHED_BALLS = 30
MAX_SEARCHED_CASES = 1_024
MAX_SEARCHED_CASES_WITH_LIES = 60


@dataclass(frozen=True)
class FixedStrategy(Strategy):
    weighings: tuple[Weighing, ...]

    def weighing(self, knowledge: Knowledge, path: Path) -> Weighing | None:
        return self.weighings[len(path)] if len(path) < len(self.weighings) else None

    def decoding_table(self, start: Knowledge, control: Control | None = None) -> dict[Path, Case]:
        """What each pattern of outcomes means, ball by ball. A missing pattern cannot occur."""
        control = control or Control()
        if not start.puzzle.is_plain:
            return dict(_leaves(super().unfold(start, control), ()))
        table: dict[Path, Case] = {}
        for case in start.cases():
            control.tick()
            pattern = tuple(weighing.outcome_for(case) for weighing in self.weighings)
            # Only a ball that is never weighed shares a pattern, with its own other direction.
            table[pattern] = Case(case.fakes) if pattern in table else case
        return table

    def unfold(self, start: Knowledge, control: Control) -> Tree:
        if not start.puzzle.is_plain:
            return super().unfold(start, control)
        pans = [(tuple(weighing.left), tuple(weighing.right)) for weighing in self.weighings]
        table = self.decoding_table(start, control)

        def grow(patterns: list[Path], level: int) -> Tree:
            if level == len(pans):
                return table[patterns[0]]
            control.tick()
            groups = ([pattern for pattern in patterns if pattern[level] is outcome] for outcome in Outcome)
            return Fork(*pans[level], *(grow(group, level + 1) if group else None for group in groups))

        return grow(list(table), 0)


def _leaves(tree: Tree, path: Path) -> Iterator[tuple[Path, Case]]:
    if isinstance(tree, Case):
        yield path, tree
    else:
        for outcome, below in tree.below.items():
            yield from _leaves(below, (*path, outcome))


def check_size(puzzle: Puzzle) -> None:
    if puzzle.balls > MAX_FIXED_BALLS:
        raise LimitError(
            "The limit for a fixed plan is {limit:,} balls. Use fewer, or a plan that is not fixed.",
            limit=MAX_FIXED_BALLS,
        )


def check_searched_size(puzzle: Puzzle) -> None:
    most = MAX_SEARCHED_CASES_WITH_LIES if puzzle.lies else MAX_SEARCHED_CASES
    if puzzle.balls > MAX_SEARCHED_BALLS or puzzle.cases > most:
        raise LimitError(
            "Under these rules the limit for a fixed plan is {balls} balls and {cases:,} cases. "
            "Use fewer, or a plan that is not fixed.",
            balls=MAX_SEARCHED_BALLS,
            cases=most,
        )


def search(start: Classes, control: Control, most_weighings: int | None) -> Finding:
    puzzle, adaptive = start.puzzle, lower_bound(start)
    if adaptive.weighings is None:
        return Finding(adaptive)
    if not adaptive.weighings:
        return Finding(adaptive, FixedStrategy(()), 0)
    bound = _fixed_bound(puzzle, adaptive)
    assert bound.weighings
    try:
        codes = next(filter(None, (_codes(puzzle, length, control) for length in count(bound.weighings))))
    except StoppedError as stop:
        return Finding(adaptive, stopped=stop.cause)
    weighings = _weighings(puzzle, codes)
    return Finding(bound, FixedStrategy(weighings), len(weighings))


def _fixed_bound(puzzle: Puzzle, bound: Bound) -> Bound:
    """Raise the `bound` for plans that may react to outcomes, which no fixed plan can beat."""
    assert bound.weighings
    for length in count(bound.weighings):
        if length > MAX_FIXED_WEIGHINGS:
            raise LimitError(
                "A fixed plan would need more than {limit} weighings, which is the limit. "
                "Allow more balls on a pan.",
                limit=MAX_FIXED_WEIGHINGS,
            )
        needed, room = fewest_placings(puzzle, length), 2 * puzzle.pan_size * length
        one_sided_and_none = puzzle.fake is not Direction.EITHER and puzzle.maybe_none
        if one_sided_and_none and not puzzle.genuine and puzzle.balls == 3**length - 2:
            bound = Bound(length + 1, UnevenCodes(length))
        elif needed > room:
            bound = Bound(length + 1, PansTooSmall(length, needed, room))
        else:
            break
    return bound


def _codes(puzzle: Puzzle, length: int, control: Control) -> list[Code] | None:
    # The construction spreads balls over all 3**length codes, so it suits only pans that hold about a third.
    if 3 ** (length - 2) <= 2 * puzzle.balls:
        codes = construct(puzzle, length)
        if all(
            max(column.count(1), column.count(-1)) <= puzzle.pan_size for column in zip(*codes, strict=True)
        ):
            return codes
    return pack(puzzle, length, control)


def _weighings(puzzle: Puzzle, codes: Sequence[Code]) -> tuple[Weighing, ...]:
    """Number the balls so that the first weighing is two runs, and even each pair of pans with ballast."""
    in_order = sorted(codes, key=lambda code: [(1, -1, 0).index(side) for side in code])
    weighings = []
    for column in zip(*in_order, strict=True):
        left, right = ([ball for ball, side in enumerate(column, 1) if side == pan] for pan in (1, -1))
        ballast = range(puzzle.balls + 1, puzzle.balls + 1 + abs(len(left) - len(right)))
        min(left, right, key=len).extend(ballast)
        if left:
            weighings.append(Weighing(left, right))
    return tuple(weighings)
