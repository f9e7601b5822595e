"""How a typed plan was read, in words."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice

from balance_app.balls import Node, Weighing, knowledge_after
from balance_app.balls.check import Checked
from balance_app.balls.draft import DraftStrategy
from balance_app.balls.plans.nodes import PlanNode, StrategyNode
from balance_app.balls.reading.places import TextSpan, places_of
from balance_app.balls.reading.positions import is_legal
from balance_app.balls.reading.typed_plan import TypedPlan
from balance_app.errors import InputError
from balance_app.text.balls.checking import listing, path_phrase, report_sentence
from balance_app.text.balls.nodes import NodeWording
from balance_app.text.balls.plans import against, cases_left, given_sentence
from balance_app.text.balls.statement import puzzle_statement
from balance_app.text.common import abridged, weighings
from balance_app.text.language import _, error_sentence
from balance_app.text.tree_lines import after_branch, tree_lines
from balance_app.text.wording import worded, wording

_MOST_REMARKS = 4
_MOST_TREE_LINES = 150


def examples() -> dict[str, str]:
    """A plan in each form, under the name of the form. Each states its own puzzle."""
    return {
        _("A fixed plan"): _("7 balls, one heavy\n1 2 3 v 4 5 6\n1 4 v 2 5"),
        _("Branches, indented"): _(
            "7 balls, one heavy\nWeigh 1 2 3 against 4 5 6.\n  If left is heavier, weigh 1 against 2.\n"
            "    If they balance, 3 is the fake.\n  If right is heavier, similarly.\n  Otherwise it's 7."
        ),
        _("Signs for the outcomes"): _("7 balls, one heavy\n1 2 v 3 4\n  >: 1 v 2\n  =: 5 v 6\n  <: 3 v 4"),
        _("Numbered cases"): _(
            "7 balls, one heavy\nWeigh AB against CD.\nCase 1: they balance. Weigh E against F.\n"
            "Case 1a: they balance. G is heavy.\nCase 2: they don't balance. Weigh AC against BD."
        ),
        _("Numbered steps"): _(
            "7 balls, one heavy\nStep 1. Weigh 1 2 against 3 4.\n"
            "  If they balance, go to step 2. Otherwise go to step 3.\nStep 2. Weigh 5 against 6.\n"
            "Step 3. Weigh 1 against 3."
        ),
        _("Sizes of groups"): _("7 balls, one heavy\n7(3,3,1) → 3(1,1,1)"),
        _("Going on from a result"): _("7 balls, one heavy\n1 2 3 > 4 5 6\n1 v 2"),
    }


def in_its_labels(typed: TypedPlan) -> AbstractContextManager[None]:
    """Sentences then name the balls as the plan does. A ball whose number is a label gets another number."""
    displaced = (int(label) for label in typed.labels.values() if label.isdecimal())
    return worded(labels={ball: typed.label(ball) for ball in (*typed.labels, *displaced)})


def typed_plan_lines(typed: TypedPlan) -> list[str]:
    """The puzzle that a typed plan was taken to be for, so that a slip in it shows."""
    lines = [_("Title: {title}").format(title=abridged(typed.title))] if typed.title else []
    lines.append(puzzle_statement(typed.puzzle))
    if wording().labels:
        names = abridged(" ".join(typed.labels.values()), 200)
        lines.append(_("The plan names these balls: {balls}.").format(balls=names))
    for result in typed.given:
        lines.append(given_sentence(result))
    return lines


def tree_as_read(typed: TypedPlan) -> list[str]:
    """A line for each weighing. What the last ones find is left out, but an open branch is shown."""
    brief = NodeWording(brief=True)
    if typed.is_fixed:
        lines: Iterable[str] = (
            f"{number}. {against(*brief.pans(Weighing(*pans)))}"
            for number, pans in enumerate(typed.weighings, 1)
        )
    else:
        start = Node(DraftStrategy(typed.draft), knowledge_after(typed.puzzle, typed.given))
        lines = tree_lines(_rows_as_read(StrategyNode(start, typed.given), brief))
    shown = list(islice(lines, _MOST_TREE_LINES + 1))
    return shown[:_MOST_TREE_LINES] + ["…"] * (len(shown) > _MOST_TREE_LINES)


def _rows_as_read(
    node: PlanNode, node_wording: NodeWording, level: int = 0, last: bool = True
) -> Iterator[tuple[int, str, bool]]:
    branch, text, _pans = node_wording.words(node)
    if node.is_leaf and node.answer is None:
        text = "? " + cases_left(node.knowledge.case_count)
    yield level, after_branch(branch, text), last
    children = node.children() if node.weighing and is_legal(node.knowledge.puzzle, node.weighing) else []
    if any(child.answer is None for child in children):
        for child in children:
            yield from _rows_as_read(child, node_wording, level + 1, child is children[-1])


def reading_lines(typed: TypedPlan) -> list[str]:
    """What the reader added to the text, and what it passed over."""
    tree, lines = typed.tree, []
    for path, model in islice(tree.filled.items(), _MOST_REMARKS):
        template = _("Filled in the branch “{branch}” as the mirror image of “{model}”.")
        lines.append(template.format(branch=path_phrase(path), model=path_phrase(model)))
    if (more := len(tree.filled) - _MOST_REMARKS) > 0:
        lines.append(_("… and {count:,} more.").format(count=more))
    for size, larger in islice(tree.implied.items(), _MOST_REMARKS):
        template = _("Filled in: a group of {size:,} is divided in the same way as one of {larger:,}.")
        lines.append(template.format(size=size, larger=larger))
    for place in tree.unreached[:_MOST_REMARKS]:
        template = _("Line {line}: the branch “{words}” can never be reached.")
        lines.append(template.format(line=place.line, words=place.brief))
    return lines + passed_over([*typed.unchecked, *filter(None, [typed.closing])])


def passed_over(places: Sequence[TextSpan]) -> list[str]:
    """A line for each of the first few passages that were not checked."""
    template = _("Not checked, on line {line}: “{words}”")
    lines = [template.format(line=place.line, words=place.brief) for place in places[:_MOST_REMARKS]]
    more = len(places) - len(lines)
    return [*lines, _("… and {count:,} more.").format(count=more)] if more else lines


def typed_verdict(checked: Checked) -> str:
    """The verdict, and how a plan that works compares with the best."""
    lines = [report_sentence(checked.report)]
    if checked.enough is not None:
        template = _("It is slower than it need be: another plan takes only {weighings}.")
        lines.append(template.format(weighings=weighings(checked.enough)))
    return "\n".join(lines + passed_over(checked.unproved))


def unread_text(error: InputError) -> str:
    """The error, and the other places where words were not understood."""
    template = _("Line {line}, column {column}: “{words}”")
    others = [
        template.format(line=each.line, column=each.column, words=each.brief) for each in places_of(error)[1:]
    ]
    return "\n".join([listing(error_sentence(error), others), *advice_lines(error)])


def advice_lines(error: InputError) -> list[str]:
    """A readable sentence like the one that was not understood, if that was nearly understood."""
    if not isinstance(kinds := error.values.get("kinds"), set):
        return []
    form = next((form for marks, form in readable_forms().items() if kinds & set(marks.split())), None)
    if not form and kinds & {"NUMBER", "LETTERS"}:
        return []
    advice = _("You could write it like this: “{form}”") if form else _("If this is a note, start it with #.")
    return [advice.format(form=form)]


def readable_forms() -> dict[str, str]:
    """Sentences that the reader understands, each under the kinds of unread word for which it is advised."""
    return {
        "LIKE FLIPPED": _("If right is heavier, similarly."),
        "WEIGH_IT WEIGH_THEM": _("If they balance, weigh 7 against 8."),
        "FAKE IS_IT THE_HEAVY THE_LIGHT WHICHEVER": _(
            "The heavier one is the fake; if they balance, it's 3."
        ),
        "IF ELSE BALANCED TILTED HEAVY LIGHT DOWN UP": _("If left is heavier, weigh 1 against 2."),
        "WEIGH VERSUS SPLIT GROUPS": _("Weigh 1 2 3 against 4 5 6."),
    }
