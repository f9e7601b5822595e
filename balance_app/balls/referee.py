"""The rules of play: what some weighings have shown, which answers are legal, and whether one is proved."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from balance_app.balls.model.answers import answer_choices, fits, pointing
from balance_app.balls.model.ballset import BallSet
from balance_app.balls.model.case import NO_FAKE, Case, Goal
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.possibility import random_placing
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.solvers.engines import family_for
from balance_app.errors import IllegalError
from balance_app.outcomes import Outcome, Reading, Shown

_CHANCE_OF_A_LIE = 1 / 3


def knowledge_after(puzzle: Puzzle, results: Iterable[Result] = ()) -> Knowledge:
    """What is known after `results`. Raises `IllegalError` if they break the rules or contradict."""
    knowledge: Knowledge = family_for(puzzle).knowledge.start(puzzle)
    earlier: list[Result] = []
    for result in results:
        knowledge = learn(knowledge, result, earlier)
        earlier.append(result)
    return knowledge


def learn(knowledge: Knowledge, result: Result, earlier: Iterable[Result]) -> Knowledge:
    """Add one result to `knowledge`, which the `earlier` results led to."""
    knowledge.check_weighing(result.weighing)
    if isinstance(result.outcome, Reading) != knowledge.puzzle.digital:
        raise IllegalError("“{result}” is not something that this balance or scale can show.", result=result)
    learnt = knowledge.after(*result)
    if learnt.case_count:
        return learnt
    if not (clash := _clashing(knowledge.puzzle, result, list(earlier))):
        raise IllegalError("“{result}” cannot happen in this puzzle.", result=result)
    raise IllegalError(
        "“{result}” cannot be true together with {earlier}. Check those weighings.",
        result=result,
        earlier=", ".join(f"“{other}”" for other in clash),
    )


def _clashing(puzzle: Puzzle, result: Result, earlier: list[Result]) -> list[Result]:
    """Earlier results that contradict `result`, none of which can be left out."""
    needed: list[Result] = []
    known = knowledge_after(puzzle).after(*result)
    while known.case_count:
        # With lies a result counts each time that it is added, so only those before it are tried again.
        earlier = earlier[: _ruling_out_all(known, earlier) + 1]
        needed.insert(0, earlier.pop())
        known = known.after(*needed[0])
    return needed


def _ruling_out_all(knowledge: Knowledge, results: list[Result]) -> int:
    """The index of the result that rules out the last case, when they are added in order."""
    return next(
        index for index, each in enumerate(results) if not (knowledge := knowledge.after(*each)).case_count
    )


def random_case(puzzle: Puzzle, random: Random) -> Case:
    """Every case is equally likely. A seed must always give the same case, so neither way can be dropped."""
    if not puzzle.is_plain:
        return puzzle.case(*random_placing(puzzle.disjoint_hidings, random))
    if puzzle.maybe_none and random.randrange(puzzle.cases) == 0:
        return NO_FAKE
    fakes = random.sample(range(1, puzzle.balls + 1), puzzle.most_fakes)
    return Case(tuple(sorted(fakes)), random.choice(puzzle.directions))


def lies_told(case: Case, results: Iterable[Result]) -> list[int]:
    """The indices of the results that are false if this case is the truth."""
    return [index for index, (weighing, shown) in enumerate(results) if weighing.outcome_for(case) != shown]


def shown_for(puzzle: Puzzle, truth: Case, earlier: Sequence[Result], weighing: Weighing) -> Shown:
    """What the instrument shows for a hidden case. Its lies seem random, but the same game repeats them."""
    honest = weighing.outcome_for(truth)
    if len(lies_told(truth, earlier)) < puzzle.lies:
        random = Random(f"{truth.by_ball} {list(map(str, earlier))} {weighing}")
        if random.random() < _CHANCE_OF_A_LIE:
            return random.choice([outcome for outcome in Outcome if outcome != honest])
    return honest


def check_case(puzzle: Puzzle, case: Case, *, as_answer: bool = False) -> None:
    """Raise `IllegalError` unless the case may be hidden in this puzzle or, `as_answer`, be given as one."""
    if as_answer:
        check_answer(puzzle, case)
        return
    _check_all_fakes(puzzle, case, needs_direction=True)
    if case != puzzle.case(case.by_ball, case.label) or not knowledge_after(puzzle).allows(case):
        raise IllegalError("The rules of this puzzle do not allow that case.")


def check_answer(puzzle: Puzzle, answer: Case) -> None:
    """Raise `IllegalError` unless this has the form of an answer to the puzzle. It need not be right."""
    if puzzle.goal.finds_all:
        _check_all_fakes(puzzle, answer, needs_direction=puzzle.goal is Goal.NAME)
        about = Goal.EXACT if puzzle.goal is Goal.EXACT else None
        proper = answer == Case(answer.fakes, answer.direction, answer.differences, about=about)
    elif puzzle.goal.points:
        _check_suspects(puzzle, BallSet(named := answer.fakes + answer.genuine))
        _check_order(named, answer)
        if len(named) < puzzle.how_many:
            raise IllegalError("Name at least this many balls: {count:,}.", count=puzzle.how_many)
        proper = answer == pointing(puzzle, named)
    else:
        proper = answer in answer_choices(puzzle)
    if not proper:
        raise IllegalError("That is not an answer to what this puzzle asks.")


def check_fakes(puzzle: Puzzle, fakes: BallSet) -> None:
    """Raise `IllegalError` unless these are suspects, and as many as the fakes may be, and at least one."""
    if not fakes or len(fakes) not in puzzle.fake_counts:
        if puzzle.fakes != puzzle.most_fakes:
            raise IllegalError(
                "This puzzle cannot have so many fakes, or so few: {count:,}.", count=len(fakes)
            )
        if puzzle.most_fakes > 1:
            raise IllegalError("Name as many balls as there are fakes: {fakes}.", fakes=puzzle.fakes)
        raise IllegalError("Name one ball.")
    _check_suspects(puzzle, fakes)


def _check_all_fakes(puzzle: Puzzle, case: Case, *, needs_direction: bool) -> None:
    """For a case or an answer that lists every fake."""
    if case.fakes or 0 not in puzzle.fake_counts:
        check_fakes(puzzle, BallSet(case.fakes))
    _check_order(case.fakes, case)
    unsaid = needs_direction and case.fakes and not (case.heavy or case.light)
    if unsaid or case.direction not in (None, *(puzzle.directions if case.fakes else ())):
        raise IllegalError("Say heavy or light, as the rules of this puzzle allow.")


def _check_suspects(puzzle: Puzzle, balls: BallSet) -> None:
    if balls - puzzle.suspects:
        raise IllegalError("Only balls 1 to {last} can be fake.", last=puzzle.balls)


def _check_order(named: tuple[int, ...], case: Case) -> None:
    if tuple(BallSet(named)) != named or len(case.differences) not in (0, len(case.fakes)):
        raise IllegalError("The fakes must be listed once each, in rising order.")


class Verdict(Enum):
    """What an answer turned out to be worth."""

    PROVED = auto()
    LUCKY = auto()
    """Right, though another case was still possible."""
    UNPROVED = auto()
    """Possible but not proved, and nobody knows the truth."""
    WRONG = auto()
    """Possible as far as the weighings went, but not the truth."""
    RULED_OUT = auto()


@dataclass(frozen=True)
class Ruling:
    answer: Case
    verdict: Verdict
    other: Case | None
    """A possible case for which the answer is wrong: the truth, if the answer really is wrong."""
    supposed: bool = False
    """Whether an adversary chose `other`, which later weighings may then rule out."""

    @property
    def revealed(self) -> Case | None:
        """The case to point out on the balance."""
        if self.verdict in (Verdict.PROVED, Verdict.LUCKY):
            return self.answer
        return None if self.supposed else self.other


def rule_on(knowledge: Knowledge, answer: Case, truth: Case | None, *, adversary: bool = False) -> Ruling:
    """Judge an answer as proved, lucky or wrong. With no `truth`, an `adversary` picks a case to beat it."""
    rival = knowledge.rival(answer)
    if rival is None:
        return Ruling(answer, Verdict.PROVED, None)
    if not knowledge.admits(answer):
        return Ruling(answer, Verdict.RULED_OUT, truth or rival, adversary and not knowledge.solved)
    if truth is None:
        return Ruling(answer, Verdict.WRONG if adversary else Verdict.UNPROVED, rival, adversary)
    if fits(answer, truth):
        return Ruling(answer, Verdict.LUCKY, rival)
    return Ruling(answer, Verdict.WRONG, truth)
