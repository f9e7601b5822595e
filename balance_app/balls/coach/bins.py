"""Sorting the answers into a bin for each outcome of a weighing. Each bin must fit the weighings left."""

from collections.abc import Sequence
from typing import NamedTuple

from balance_app.balls.model.answers import answer_choices, answer_to
from balance_app.balls.model.case import Case
from balance_app.balls.model.information import patterns
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.referee import lies_told
from balance_app.outcomes import Shown

MOST_LISTED = 30

_MOST_CASES_READ = 1_000
_MOST_WEIGHINGS_COUNTED = 30


class Bin(NamedTuple):
    """The answers that an outcome would leave or, where the goal is to point, the cases.

    They are `listed` where they are few in all the bins.
    """

    outcome: Shown
    size: int
    listed: tuple[Case, ...]
    cases: int
    solved: bool
    demand: int | None = None
    """With lies: the patterns of outcomes that its answers need, in the weighings left."""
    false: tuple[tuple[int, ...], ...] = ()
    """With lies, for each case listed: the indices of the outcomes that it makes false."""


class Sorting(NamedTuple):
    """A weighing's bins. `left` is the weighings allowed after it, and `shown` its outcome once made."""

    puzzle: Puzzle
    bins: tuple[Bin, ...]
    total: int
    """How many things are sorted. With lies, or many cases to an answer, one can be in several bins."""
    counts_cases: bool
    """Whether each thing in a bin is one case. Otherwise some stand for several."""
    ready: bool
    """Whether the pans can be weighed as they are."""
    left: int | None
    shown: Shown | None
    pooled: bool = False
    """Whether the pans are empty, so that nothing is sorted yet."""
    judged: bool = True
    """Whether the player may be told which bins are too full."""

    @property
    def room(self) -> int | None:
        """The most answers that the weighings left can separate.

        `None` if that is far beyond any bin, or if counting answers does not give it.
        """
        puzzle, left = self.puzzle, self.left
        if left is None or puzzle.goal.points or (left and (puzzle.digital or puzzle.lies)):
            return None
        if left > sum(each.size for each in self.bins).bit_length():
            return None
        binding = puzzle.goal.finds_all or patterns(left) < len(answer_choices(puzzle))
        return patterns(left) if binding else None

    @property
    def overfull(self) -> list[Bin]:
        """The bins that counting proves to hold too much for the weighings left."""
        room, left = self.room, self.left
        if left is None or not (self.ready and self.judged):
            return []
        if not left:
            return [each for each in self.bins if each.size and not each.solved]
        if room is None:
            return [each for each in self.bins if each.demand and each.demand > patterns(left)]
        return [each for each in self.bins if each.size > room]


def sort_answers(
    knowledge: Knowledge,
    pans: Weighing,
    left: int | None,
    shown: Shown | None,
    *,
    ready: bool,
    listing: bool,
    earlier: Sequence[Result] = (),
) -> Sorting:
    """Sort what is still possible by what the `pans` would show. The `earlier` results led to `knowledge`."""
    puzzle, left = knowledge.puzzle, None if left is None or left < 0 else left
    counts_cases = knowledge.case_count == held_by(knowledge)
    listing = listing and held_by(knowledge) <= MOST_LISTED
    if not (puzzle.goal.finds_all or puzzle.goal.points):
        # Listing the one answer left would give it away, and finding it is for the player to do.
        listing &= not (knowledge if shown is None else knowledge.after(pans, shown)).solved
    bins = []
    for outcome, cases in zip(knowledge.outcomes(pans), knowledge.split(pans), strict=True):
        if puzzle.is_plain and counts_cases and not listing:
            bins.append(Bin(outcome, cases, (), cases, cases == 1))
            continue
        after, results = knowledge.after(pans, outcome), (*earlier, Result(pans, outcome))
        listed = _listed(after) if listing and after.case_count else {}
        lying = puzzle.lies and ready and counts_cases
        false = tuple(tuple(lies_told(cases[0], results)) for cases in listed.values()) if lying else ()
        demand = demand_of(after, left) if left else None
        bins.append(
            Bin(outcome, held_by(after), tuple(listed), after.case_count, after.solved, demand, false)
        )
    return Sorting(
        puzzle,
        tuple(bins),
        held_by(knowledge),
        counts_cases,
        ready,
        left,
        shown,
        not (pans.left or pans.right),
    )


def held_by(knowledge: Knowledge) -> int:
    """How many things there are to sort: the answers or, where the goal is to point, the cases."""
    return knowledge.case_count if knowledge.puzzle.goal.points else knowledge.answer_count


def demand_of(knowledge: Knowledge, weighings: int) -> int | None:
    """With lies, the patterns of outcomes that the answers need: one for each way to tell the lies left."""
    puzzle = knowledge.puzzle
    if not puzzle.lies or puzzle.goal.points or weighings > _MOST_WEIGHINGS_COUNTED:
        return None
    # NumPy is slow to load, and the classic puzzle does without it.
    from balance_app.balls.solvers.general.knowledge import GeneralKnowledge
    from balance_app.balls.solvers.general.shape import patterns_within

    assert isinstance(knowledge, GeneralKnowledge)
    (group_of, sizes), lies_left = knowledge.shape.answers, knowledge.shape.terms.lies_left
    by_answer = dict(sorted(zip(group_of.tolist(), lies_left.tolist(), strict=True)))
    return sum(int(sizes[group]) * patterns_within(weighings, lies) for group, lies in by_answer.items())


def _listed(knowledge: Knowledge) -> dict[Case, list[Case]]:
    """The things to show in a bin, each with its cases where those are few enough to list."""
    puzzle = knowledge.puzzle
    if not (puzzle.goal.finds_all or puzzle.goal.points) and knowledge.case_count > knowledge.answer_count:
        return {answer: [] for answer in answer_choices(puzzle) if knowledge.admits(answer)}
    if knowledge.case_count > _MOST_CASES_READ:
        return {}
    alike: dict[Case, list[Case]] = {}
    for case in sorted(knowledge.cases(), key=_order):
        alike.setdefault(case if puzzle.goal.points else answer_to(puzzle, case), []).append(case)
    # The only case of an answer tells more: which way the fake that is sought would differ.
    return {
        cases[0] if len(cases) == 1 and puzzle.goal.finds_all else answer: cases
        for answer, cases in alike.items()
    }


def _order(case: Case) -> tuple[object, ...]:
    return not case.fakes, case.fakes, case.direction or "", case.differences
