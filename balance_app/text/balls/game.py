"""The running commentary on a game of balls."""

from collections.abc import Sequence

from balance_app.balls import BallSet, Case, Direction, Knowledge, Puzzle, Result, Weighing
from balance_app.balls.referee import Ruling, Verdict, lies_told
from balance_app.errors import IllegalError
from balance_app.text.balls.cases import ball_list, case_phrase
from balance_app.text.balls.plans import lies_sentence, suspects_left
from balance_app.text.balls.statement import puzzle_statement
from balance_app.text.common import abridged, sentences, stage_phrase, weighings, weighings_made
from balance_app.text.language import _, error_sentence, ngettext

_MOST_CASES_SPELT_OUT = 30
_MOST_SINGLE_FAKES_GROUPED = 1_000


def task_statement(puzzle: Puzzle, allowed: int | None, title: str = "") -> str:
    limit = _("You have {weighings}.").format(weighings=weighings(allowed)) if allowed else ""
    task = sentences(puzzle_statement(puzzle), limit)
    return _("{title} — {task}").format(title=title, task=task) if title else task


def position_line(knowledge: Knowledge, made: int, allowed: int | None, ruling: Ruling | None) -> str:
    if ruling and ruling.verdict is Verdict.PROVED and allowed is not None and made > allowed:
        return _("You took {weighings}").format(weighings=weighings(made))
    if ruling or knowledge.solved:
        return progress_phrase(knowledge, made, ruling)
    return " · ".join((stage_phrase(made, allowed), suspects_left(knowledge)))


def progress_phrase(knowledge: Knowledge, made: int, ruling: Ruling | None) -> str:
    """Only an answer that is right and proved makes a game solved."""
    if ruling is None and not knowledge.solved:
        return weighings_made(made)
    if ruling is None:
        template = _("Ready to answer after {weighings}")
    else:
        template = {
            Verdict.PROVED: _("Solved in {weighings}"),
            Verdict.LUCKY: _("Guessed right after {weighings}"),
            Verdict.UNPROVED: _("Not proved after {weighings}"),
        }.get(ruling.verdict, _("Wrong answer after {weighings}"))
    return template.format(weighings=weighings(made))


def excess_sentence(made: int, allowed: int | None, enough: int | None) -> str:
    """For a game that took more weighings than were `allowed`. The solver takes `enough`."""
    if allowed is None or made <= allowed:
        return ""
    if enough is not None and enough <= allowed:
        return _("It can be done in {weighings}.").format(weighings=weighings(enough))
    return _("That is more than the {weighings} allowed.").format(weighings=weighings(allowed))


def why_not_weighable(knowledge: Knowledge, pans: Weighing) -> str:
    """Empty if the pans are ready to weigh."""
    if knowledge.puzzle.digital and not pans.left:
        return _("Put some balls on the scale first.")
    try:
        knowledge.check_weighing(pans)
    except IllegalError as error:
        return error_sentence(error)
    return ""


def false_phrase(false: Sequence[int]) -> str:
    """`false` has the indices of the weighings that lied."""
    if not false:
        return _("the balance has not lied")
    template = ngettext("weighing {numbers} lied", "weighings {numbers} lied", len(false))
    return template.format(numbers=_(", ").join(str(index + 1) for index in false))


def lie_lines(knowledge: Knowledge, results: Sequence[Result]) -> list[str]:
    """Which outcomes each case would make false. Single fakes that agree in that share a line."""
    single = knowledge.puzzle.fake_counts == (1,) and not knowledge.puzzle.has_amounts
    if knowledge.case_count > (_MOST_SINGLE_FAKES_GROUPED if single else _MOST_CASES_SPELT_OUT):
        return []
    groups: dict[tuple[tuple[int, ...], object], list[Case]] = {}
    for case in knowledge.cases():
        groups.setdefault((tuple(lies_told(case, results)), case.direction if single else case), []).append(
            case
        )
    return [
        _("If {case}: {false}").format(case=_one_of(cases), false=false_phrase(false))
        for (false, _alike), cases in sorted(
            groups.items(), key=lambda group: (len(group[0][0]), group[0][0])
        )
    ]


def _one_of(cases: list[Case]) -> str:
    balls = BallSet(ball for case in cases for ball in case.fakes)
    if len(cases) == 1 or len(balls) == 1:
        return case_phrase(cases[0])
    heavy = cases[0].direction is Direction.HEAVY
    template = _("one of balls {balls} is heavy") if heavy else _("one of balls {balls} is light")
    return template.format(balls=abridged(ball_list(balls), 80))


def truth_sentence(knowledge: Knowledge, results: Sequence[Result], truth: Case | None) -> str:
    """What a right answer leaves untold: the whole case where it asks for less, and the lies."""
    puzzle = knowledge.puzzle
    if truth is None and knowledge.case_count == 1:
        truth = next(knowledge.cases())
    if truth is None or puzzle.is_plain:
        return ""
    whole = "" if puzzle.goal.finds_all else _("In fact, {case}.").format(case=case_phrase(truth))
    return sentences(whole, lies_sentence(truth, results) if puzzle.lies else "")
