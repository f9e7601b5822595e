"""The one way in for a plan as text, whether it was typed or is this program's own export."""

from itertools import product
from typing import NamedTuple

from balance_app.balls import Puzzle, TypedPlan, knowledge_after, read_strategy
from balance_app.balls.check import Checked, check_cut_tree, check_exported, check_tree, check_typed
from balance_app.balls.draft import draft_of
from balance_app.balls.reading.lines import states_the_puzzle
from balance_app.balls.reading.places import places_of
from balance_app.balls.reading.typed_plan import check_typed_size
from balance_app.balls.reading.unfolding import Unfolded
from balance_app.balls.reading.words import TextLine
from balance_app.errors import IllegalError, InputError, LimitError, MalformedError, UnsupportedError
from balance_app.export.balls.read_back import ReadBack, letters_in, read_back
from balance_app.files import json_format, without_fence
from balance_app.search import Control
from balance_app.text.balls.checking import report_sentence
from balance_app.text.balls.phrasebook import without_groups
from balance_app.text.balls.statement import puzzle_statement
from balance_app.text.language import LANGUAGES
from balance_app.text.wording import Noun, worded


class CheckedText(NamedTuple):
    typed: TypedPlan
    checked: Checked


def check_plan_text(
    text: str, rules: Puzzle, balls: int | None = None, *, at_least: int = 0, control: Control
) -> CheckedText:
    """The arguments are those of `read_strategy`. Raises `InputError` where there is no verdict."""
    check_typed_size(text)
    if json_format(text := without_fence(text)) is not None:
        return _check_json(text, control)
    text = without_groups(text, rules)
    refusals: list[InputError] = []
    # The reader of typed plans has the words for the exports of a plain puzzle, and of no other.
    namings = [] if rules.is_plain else [{}, *filter(None, [letters_in(text, rules)])]
    for labels, language in product(namings, LANGUAGES):
        try:
            with worded(language=language):
                own = read_back(text, rules, labels, control)
        except MalformedError as error:
            refusals.append(error)
            continue
        if own:
            return _check_export(own, rules, labels, control)
    try:
        typed = read_strategy(
            _without_statement(text, rules), rules, balls, at_least=at_least, control=control
        )
        return CheckedText(typed, check_typed(typed, control))
    except (MalformedError, UnsupportedError) as error:
        # The reader that got further knows better what is amiss.
        raise max([*refusals, error], key=lambda each: places_of(each)[:1]) from None


def can_be_entered(refusal: InputError, text: str) -> bool:
    """Whether the text may be a solution in words, whose weighings the user could enter one at a time."""
    return not isinstance(refusal, LimitError) and json_format(without_fence(text)) is None


def is_about_the_statement(refusal: InputError, text: str) -> bool:
    """Whether what was not understood is this program's statement of some other puzzle."""
    lines = text.splitlines()
    return any(states_the_puzzle(TextLine(line, lines[line - 1])) for line, *_ in places_of(refusal)[:1])


def _check_json(text: str, control: Control) -> CheckedText:
    checked = check_exported(text, control)
    if (plan := checked.plan) is None:
        raise IllegalError("{fault}", fault=report_sentence(checked.report))
    draft = Unfolded(draft_of(plan.tree(control)))
    return CheckedText(TypedPlan(plan.puzzle, (), {}, given=plan.given, tree=draft), checked)


def _check_export(own: ReadBack, puzzle: Puzzle, labels: dict[int, str], control: Control) -> CheckedText:
    knowledge_after(puzzle, own.given)  # Refuses results that are illegal or contradict each other.
    if own.continues:
        checked = check_cut_tree(puzzle, own.tree, own.given, control)
    else:
        checked = check_tree(puzzle, own.tree, own.given, own.claimed_weighings, control)
    fixed = tuple((tuple(each.left), tuple(each.right)) for each in own.fixed)
    draft, unchecked = Unfolded(draft_of(own.tree)), tuple(own.unchecked)
    return CheckedText(
        TypedPlan(puzzle, fixed, labels, given=own.given, tree=draft, unchecked=unchecked), checked
    )


def _without_statement(text: str, rules: Puzzle) -> str:
    """`text` with this program's statement of the rules blanked out, if the reader has no words for it."""
    for language, noun in product(() if rules.is_plain else LANGUAGES, Noun):
        with worded(language=language, noun=noun):
            statement = puzzle_statement(rules)
        text = text.replace(statement, " " * len(statement))
    return text
