"""What is known in any puzzle."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, combinations, compress, islice, product
from math import log2

import msgspec
import numpy as np

from balance_app.balls.model.answers import answer_to, fits, pointing
from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import Case, Goal
from balance_app.balls.model.information import Split
from balance_app.balls.model.kinds import KindKnowledge, KindLoad, Kinds, joined
from balance_app.balls.model.knowledge import Mark
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.supported_rules import GENERAL
from balance_app.balls.model.weighing import Weighing
from balance_app.balls.solvers.general.outcomes import LoadOutcomes
from balance_app.balls.solvers.general.shape import Shape, Terms, simplify, tables_for
from balance_app.errors import IllegalError
from balance_app.outcomes import Shown

_MOST_TERMS_REMEMBERED = 300
# A tree meets the same few cuttings again and again. Large ones are rare, and too large to keep many.
_small_outcomes = lru_cache(maxsize=4096)(LoadOutcomes)
_large_outcomes = lru_cache(maxsize=4)(LoadOutcomes)


@dataclass(frozen=True)
class GeneralKnowledge(KindKnowledge):
    """The possible cases, held as a shape and the balls of each of its kinds."""

    supported = GENERAL
    puzzle: Puzzle
    shape: Shape
    kinds: Kinds
    used: Mapping[int, int] = field(default_factory=dict, hash=False)
    """How often each ball has been weighed, where that is limited."""

    @classmethod
    def start(cls, puzzle: Puzzle) -> "GeneralKnowledge":
        cls.supported.check(puzzle)
        tables, hidings = tables_for(puzzle), puzzle.disjoint_hidings
        cells = sorted({balls for _, groups in hidings for balls, _ in groups}, key=lambda cell: cell.lowest)
        numbers = {cell: number for number, cell in enumerate(cells)}
        counts = np.zeros((len(hidings), len(cells), len(tables.differences)), np.int16)
        answer_ids = np.zeros(len(hidings), np.int16)
        for term, hiding in enumerate(hidings):
            for balls, differences in hiding.groups:
                counts[term, numbers[balls]] = list(map(differences.count, tables.differences))
            if tables.choices:
                answer_ids[term] = tables.choices.index(
                    answer_to(puzzle, puzzle.case(hiding.sample, hiding.label))
                )
        sizes, uses = list(map(len, cells)), puzzle.uses or 1
        cleared = puzzle.balls - sum(sizes)
        terms = Terms(counts, answer_ids, np.full_like(answer_ids, puzzle.lies))
        spares = [0] * (uses - 1) + [cleared + puzzle.genuine]
        shape, kinds = simplify(tables, sizes, [uses] * len(cells), terms, spares, cleared)
        return cls(puzzle, shape, joined(cells, kinds))

    @property
    def case_count(self) -> int:
        return self.shape.cases

    @property
    def answer_count(self) -> int:
        return self.shape.answer_count

    @cached_property
    def bits(self) -> float:
        """The entropy of the answer. Where the goal is to point, that of the case, until it is solved."""
        if self.puzzle.goal.points:
            return 0.0 if self.solved else log2(self.case_count)
        group_of, sizes = self.shape.answers
        shares = np.bincount(group_of, (self.shape.weights / self.case_count).astype(float))
        return max(0.0, float(shares @ np.log2(sizes / shares)))

    def cases(self) -> Iterator[Case]:
        for term, counts in enumerate(self.shape.terms.counts.tolist()):
            for placed in self._placings(counts):
                yield self._case(term, placed)

    def _placings(self, counts: list[list[int]]) -> Iterator[dict[int, int]]:
        """The cases of one term, as differences by ball. They are lazy, since a term can hold billions."""
        differences = self.shape.tables.differences.tolist()
        wanted = [
            (balls, difference, count)
            for balls, row in zip(self.kinds, counts, strict=True)
            for difference, count in zip(differences, row, strict=True)
            if count
        ]

        def place(placed: dict[int, int], done: int) -> Iterator[dict[int, int]]:
            if done == len(wanted):
                yield placed
                return
            balls, difference, count = wanted[done]
            for chosen in combinations([ball for ball in balls if ball not in placed], count):
                yield from place(placed | dict.fromkeys(chosen, difference), done + 1)

        return place({}, 0)

    def _case(self, term: int, differences: Mapping[int, int]) -> Case:
        choices = self.shape.tables.choices
        return self.puzzle.case(
            differences, choices[self.shape.terms.answer_ids[term]].label if choices else ""
        )

    def sample(self, term: int, kinds: Sequence[Sequence[int]] | None = None) -> Case:
        """The case of a term whose fakes are the first balls of each of the `kinds`."""
        placed: dict[int, int] = {}
        for balls, row in zip(kinds or self.kinds, self.shape.terms.counts[term], strict=True):
            placed.update(zip(balls, self.shape.tables.differences.repeat(row).tolist(), strict=False))
        return self._case(term, placed)

    def allows(self, case: Case) -> bool:
        differences = self.puzzle.differences
        counts = np.zeros(self.shape.terms.counts.shape[1:], int)
        if len(case.differences) not in (0, len(case.fakes)):
            return False
        for ball, difference in case.by_ball.items():
            if ball not in self._kind_of or difference not in differences:
                return False
            counts[self._kind_of[ball], differences.index(difference)] += 1
        terms = np.flatnonzero((self.shape.terms.counts == counts).all(axis=(1, 2))).tolist()
        return any(self._case(term, case.by_ball) == case for term in terms)

    def answer(self) -> Case:
        if not self.puzzle.goal.points:
            return answer_to(self.puzzle, self.sample(0))
        if self.puzzle.goal is Goal.GENUINE:
            return pointing(self.puzzle, self.puzzle.suspects - BallSet(chain(*self.kinds)))
        full = (self.shape.fakes == self.shape.sizes).all(axis=0)
        return pointing(self.puzzle, chain(*compress(self.kinds, full)))

    def witnesses(self, answer: Case) -> Iterator[Case]:
        if self.puzzle.goal.finds_all:
            return self.cases()
        named = {*answer.fakes, *answer.genuine}
        last = [sorted(balls, key=named.__contains__) for balls in self.kinds]
        orders = last, [balls[::-1] for balls in last]
        return (self.sample(term, kinds) for term, kinds in product(range(len(self.shape.weights)), orders))

    def admits(self, answer: Case) -> bool:
        return any(fits(answer, case) for case in self.witnesses(answer))

    def outcomes(self, weighing: Weighing) -> tuple[Shown, ...]:
        return tuple(map(self.puzzle.shown, self._outcomes_of(weighing)[1].outcomes))

    def split(self, weighing: Weighing) -> Split:
        return self._outcomes_of(weighing)[1].split()

    def after(self, weighing: Weighing, outcome: Shown) -> "GeneralKnowledge":
        parts, outcomes_of = self._outcomes_of(weighing)
        used, spares = self.used, None
        if uses := self.puzzle.uses:
            used = Counter(self.used)
            used.update(chain(weighing.left, weighing.right))
            worn = Counter(used[ball] for ball in self.genuine_balls)
            spares = tuple(worn[uses - left] for left in range(1, uses + 1))
        shape, kinds = outcomes_of.after(int(outcome), spares)
        return GeneralKnowledge(self.puzzle, shape, joined(parts, kinds), used)

    def without_uses(self) -> "GeneralKnowledge":
        """The same cases, if balls could be weighed any number of times."""
        return self._eased(msgspec.structs.replace(self.puzzle, uses=None), self.kinds, self.shape.terms)

    def honest(self) -> "GeneralKnowledge":
        """The same cases, if besides that the balance never lied again."""
        terms = self.shape.terms._replace(lies_left=0 * self.shape.terms.lies_left)
        return self._eased(msgspec.structs.replace(self.puzzle, uses=None, lies=0), self.kinds, terms)

    def among(self, balls: Collection[int]) -> "GeneralKnowledge | None":
        """What is known on being told that all other balls are genuine; `None` if that cannot be so.

        The puzzle must have no limit on uses.
        """
        kinds = [[ball for ball in kind if ball in balls] for kind in self.kinds]
        terms = self.shape.terms.only(np.flatnonzero((self.shape.fakes <= list(map(len, kinds))).all(axis=1)))
        return self._eased(self.puzzle, kinds, terms) if len(terms.counts) else None

    def _eased(self, puzzle: Puzzle, parts: Sequence[Sequence[int]], terms: Terms) -> "GeneralKnowledge":
        sizes = list(map(len, parts))
        spares, cleared = [len(puzzle.all_balls) - sum(sizes)], puzzle.balls - sum(sizes)
        shape, kinds = simplify(tables_for(puzzle), sizes, [1] * len(sizes), terms, spares, cleared)
        return GeneralKnowledge(puzzle, shape, joined(parts, kinds))

    def gain(self, weighing: Weighing) -> float:
        following = self.branches(weighing).values()
        cases = sum(after.case_count for after in following)
        return max(0.0, self.bits - sum(after.case_count / cases * after.bits for after in following))

    def received(self, weighing: Weighing, outcome: Shown) -> float:
        return self.bits - self.after(weighing, outcome).bits

    def uses_left(self, ball: int) -> int | None:
        return self.puzzle.uses and self.puzzle.uses - self.used.get(ball, 0)

    def check_weighing(self, weighing: Weighing) -> None:
        super().check_weighing(weighing)
        for ball in chain(weighing.left, weighing.right) if self.puzzle.uses else ():
            if not self.uses_left(ball):
                raise IllegalError("Ball {ball} has been weighed as often as the rules allow.", ball=ball)

    def marks(self) -> dict[Mark, BallSet]:
        held, differences = self.shape.terms.counts.max(axis=0, initial=0), self.shape.tables.differences
        heavy, light = (
            BallSet(chain(*compress(self.kinds, held[:, way].sum(axis=1))))
            for way in (differences > 0, differences < 0)
        )
        return self._marks_for(heavy, light)

    def chance(self, ball: int) -> float:
        if (kind := self._kind_of.get(ball)) is None:
            return 0.0
        return float(self.shape.weights @ self.shape.fakes[:, kind] / self.case_count / len(self.kinds[kind]))

    def weighing_for(self, load: KindLoad) -> Weighing:
        """The load as real balls: the lowest of each kind."""
        left = [ball for balls, count in zip(self.kinds, load.left, strict=True) for ball in balls[:count]]
        right = [
            ball
            for balls, skip, count in zip(self.kinds, *load, strict=True)
            for ball in balls[skip:][:count]
        ]
        return self._evened(left, right, self._kind_of)

    def placed(self, balls: Sequence[int], sides: Sequence[int]) -> Weighing:
        """The weighing with the `balls` on the left where their `sides` are 1, and on the right where -1."""
        left, right = (list(compress(balls, [side == pan for side in sides])) for pan in (1, -1))
        return self._evened(left, right, balls)

    def _evened(self, left: list[int], right: list[int], suspects: Collection[int]) -> Weighing:
        """Even the pans with balls that are not `suspects`: those with the most uses left."""
        if not self.puzzle.digital and (lead := abs(len(left) - len(right))):
            spare = (ball for ball in self.puzzle.all_balls if ball not in suspects)
            best = sorted(spare, key=lambda ball: self.used.get(ball, 0)) if self.used else spare
            min(left, right, key=len).extend(islice(best, lead))
        return Weighing(left, right)

    @property
    def genuine_balls(self) -> list[int]:
        return [ball for ball in self.puzzle.all_balls if ball not in self._kind_of]

    def _outcomes_of(self, weighing: Weighing) -> tuple[list[list[int]], LoadOutcomes]:
        parts, load = self._divided_by(weighing)
        small = (
            min(self.case_count, len(self.shape.weights) * 3**self.puzzle.most_fakes)
            <= _MOST_TERMS_REMEMBERED
        )
        return parts, (_small_outcomes if small else _large_outcomes)(self.shape, load)
