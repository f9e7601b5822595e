"""A plan as a solution to post: in numbered steps, or as the sizes of its groups."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby

from balance_app.balls import Case, Direction, Mark, Outcome, Plan, Result, Weighing
from balance_app.balls.model.case import NO_FAKE
from balance_app.balls.model.descriptions import is_sorting
from balance_app.balls.model.tree import Path
from balance_app.balls.plans.group_sizes import divisions
from balance_app.balls.plans.steps import AsInStep, Continuation, LastPair, Step, numbered_steps
from balance_app.errors import UnsupportedError
from balance_app.search import Control
from balance_app.text.balls.cases import answer_phrase, case_phrase, listed_balls
from balance_app.text.balls.reasons import ideas
from balance_app.text.common import columns, sentences
from balance_app.text.language import N_, _

_WIDTH = 100
_INDENT = "  "
_SWAPPED = N_(
    "Note: “swapped” keeps the weighings; read light for heavy, lighter for heavier, and vice versa."
)
_IN_PLACE_OF = N_("Note: “in place of” pairs them in the order written, and holds all the way to the answer.")


def words_lines(
    plan: Plan,
    control: Control | None = None,
    *,
    as_list: bool = False,
) -> list[str]:
    """The plan as numbered steps. A step starts at the margin, and what belongs to it is indented.

    `as_list` gives each outcome a line of its own.
    """
    if plan.puzzle.digital:
        raise UnsupportedError(
            "Words cannot tell a plan for a digital scale. Choose the tree style.", field="style"
        )
    writer, control = _StepWriter(as_list), control or Control()
    if plan.fixed:
        plan.tree(control)  # Verifies it.
        table = plan.fixed.decoding_table(plan.start, control)
        return list(writer.fixed_lines(plan.fixed.weighings, table))
    steps = numbered_steps(plan, control)
    lines = [line for step in steps for line in writer.step_lines(step, opening=not plan.given)]
    likenesses = [
        then for step in steps for then in step.continuations.values() if isinstance(then, AsInStep)
    ]
    if any(not likeness.old for likeness in likenesses):
        lines.append(_(_SWAPPED))
    if any(likeness.old for likeness in likenesses):
        lines.append(_(_IN_PLACE_OF))
    return lines


def sizes_lines(plan: Plan, control: Control | None = None) -> list[str]:
    """Such as 9(3,3,3) → 3(1,1,1). An arrow leads to the largest group, and any other size starts a line."""
    untold, lines, size = divisions(plan, control), list[str](), 0
    while untold:
        goes_on = size in untold
        size = size if goes_on else max(untold)
        pan, aside = untold.pop(size)
        division = f"{size}({pan},{pan},{aside})" if aside else f"{size}({pan},{pan})"
        if goes_on and len(longer := f"{lines[-1]} → {division}") <= _WIDTH:
            lines[-1] = longer
        else:
            lines.append(division)
        size = max(pan, aside)
    note = _("Note: weigh the first two groups, then divide the one with the fake as shown for its size.")
    return [*lines, note]


class _StepWriter:
    def __init__(self, as_list: bool) -> None:
        self._as_list = as_list
        self._ideas_told: set[str] = set()

    def step_lines(self, step: Step, opening: bool) -> Iterator[str]:
        """`opening` is whether the first step comes before anything is known."""
        untold = (opening and step.number == 1) or is_sorting(step.knowledge.puzzle)
        suspects = "" if untold else self._suspects(step)
        opener = [sentences(_step(step.number), suspects), self._weigh(step.weighing)]
        yield from [sentences(*opener)] if self._as_list else _filled(opener, "")
        for kind, idea in ideas(step.knowledge, step.results, step.weighing).items():
            if kind not in self._ideas_told:
                self._ideas_told.add(kind)
                yield _INDENT + idea
        # A last pair has an "if" of its own, so it shares no line with another outcome.
        for paired, group in groupby(step.continuations.items(), lambda item: isinstance(item[1], LastPair)):
            said = [self._branch(step, outcome, continuation) for outcome, continuation in group]
            yield from self._indented(said, apart=paired)

    def _indented(self, said: Iterable[str], *, apart: bool = False) -> Iterator[str]:
        return (_INDENT + sentence for sentence in said) if apart or self._as_list else _filled(said, _INDENT)

    def fixed_lines(self, weighings: Sequence[Weighing], table: Mapping[Path, Case]) -> Iterator[str]:
        for number, weighing in enumerate(weighings, 1):
            yield sentences(_step(number), self._weigh(weighing))
        yield _("What the outcomes mean (> left heavy, = balanced, < right heavy):")
        rows = (
            _("If {outcomes}, {answer}.").format(
                outcomes=" ".join(outcome.symbol for outcome in pattern),
                answer=answer_phrase(table[pattern], partial(results_of, weighings, pattern)),
            )
            for pattern in sorted(table)
        )
        yield from self._indented(rows)

    def _weigh(self, weighing: Weighing) -> str:
        return _("Weigh {left} against {right}.").format(**self._pans(weighing))

    def _suspects(self, step: Step) -> str:
        marks = step.knowledge.marks()
        templates = {
            Mark.EITHER: _("{balls} may be heavy or light"),
            Mark.HEAVY: _("{balls} may be heavy"),
            Mark.LIGHT: _("{balls} may be light"),
        }
        clauses = [
            text.format(balls=listed_balls(marks[mark])) for mark, text in templates.items() if marks[mark]
        ]
        if step.knowledge.allows(NO_FAKE):
            clauses.append(_("there may be no fake"))
        return _("Now {suspects}.").format(suspects=_("; ").join(clauses))

    def _branch(self, step: Step, outcome: Outcome, continuation: Continuation) -> str:
        if isinstance(continuation, Case):
            sequel = answer_phrase(continuation, lambda: (*step.results, Result(step.weighing, outcome)))
        else:
            sequel = self._continuation(continuation)
        return (
            _("If the left is heavier, {sequel}."),
            _("If they balance, {sequel}."),
            _("If the right is heavier, {sequel}."),
        )[outcome].format(sequel=sequel)

    def _continuation(self, continuation: Continuation) -> str:
        match continuation:
            case int():
                return _("go to step {number}").format(number=continuation)
            case Case():
                return case_phrase(continuation)
            case LastPair(weighing, direction, if_level):
                template = (
                    _("weigh {left} against {right}: the heavier is fake")
                    if direction is Direction.HEAVY
                    else _("weigh {left} against {right}: the lighter is fake")
                )
                pair = template.format(**self._pans(weighing))
                if if_level is None:
                    return pair
                return _("{pair}; if equal, {answer}").format(pair=pair, answer=self._continuation(if_level))
            case AsInStep(number, old, new, mutual):
                if not old:
                    template = _("do as in step {number}, with heavy and light swapped")
                elif mutual:
                    template = _("do as in step {number}, with {new} in place of {old} and vice versa")
                else:
                    template = _("do as in step {number}, with {new} in place of {old}")
                return template.format(number=number, old=listed_balls(old), new=listed_balls(new))

    def _pans(self, weighing: Weighing) -> dict[str, str]:
        return {"left": listed_balls(weighing.left), "right": listed_balls(weighing.right)}


def results_of(weighings: Sequence[Weighing], pattern: Path) -> list[Result]:
    """Of a fixed plan that gave this pattern of outcomes."""
    return list(map(Result, weighings, pattern))


def _step(number: int) -> str:
    return _("Step {number}.").format(number=number)


def _filled(said: Iterable[str], margin: str) -> Iterator[str]:
    """As many sentences to a line as fit. None is broken, and lines after the first are indented."""
    line = ""
    for sentence in said:
        if line and columns(margin + sentences(line, sentence)) > _WIDTH:
            yield margin + line
            line, margin = "", _INDENT
        line = sentences(line, sentence)
    yield margin + line
