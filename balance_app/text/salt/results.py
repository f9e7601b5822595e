"""What a salt search or the verifier found, in words."""

from collections.abc import Iterator, Sequence

from balance_app.salt import (
    Document,
    Exhaustion,
    Flaw,
    Numbering,
    Obstacle,
    Rules,
    SaltFault,
    SaltResult,
    Solution,
    SolutionNumber,
)
from balance_app.search import StopCause
from balance_app.text.common import sentences, spaced, stop_sentence
from balance_app.text.language import N_, _, ngettext
from balance_app.text.salt.ways import Way
from balance_app.text.salt.weighings import (
    levels_sentence,
    mass_text,
    puzzle_text,
    rules_sentence,
)

_FLAWS = {
    Flaw.MISSING_WEIGHT: N_("It uses a weight that the puzzle does not have."),
    Flaw.MISSING_HEAP: N_("It uses a heap that is not on the table."),
    Flaw.WRONG_SOURCE: N_(
        "It must pour either from heaps on the table or from the puzzle’s bag, not from both or neither."
    ),
    Flaw.UNBALANCED: N_("The pans do not balance."),
    Flaw.WRONG_POUR: N_(
        "It must either share all of a heap between the pans, or pour part of a heap into one pan."
    ),
    Flaw.BREAKS_SPLIT_RULES: N_("The split rules do not allow it."),
    Flaw.WRONG_GROUPS: N_("The heaps poured together at the end are not those asked for."),
    Flaw.WRONG_COUNT: N_("It does not take the number of weighings that the file states."),
    Flaw.WRONG_CLAIM: N_(
        "It does not fit what the file says of the result (“status”) or of the number of weighings."
    ),
    Flaw.WRONG_SOLUTION_COUNT: N_(
        "Its “solution_count” is not the number of different solutions that it lists."
    ),
}


def result_text(result: SaltResult) -> str:
    """How the search ended, and what it proved."""
    never = _("No solution under {rules}, in any number of weighings.").format(rules=_rules_name(result))
    match result.reason:
        case None:
            return sentences(_solved_sentence(result), _count_sentence(result))
        case StopCause() as cause:
            return sentences(stop_sentence(cause), _proved_so_far(result))
        case Obstacle() as obstacle:
            return spaced(sentences(never, _obstacle_text(obstacle, result.puzzle.unit)))
        case Exhaustion.TREE:
            ended = _("Every way of weighing was tried to its end, and none makes the heaps asked for.")
            return sentences(never, ended, _free_rules_sentence(result))
        case Exhaustion.WEIGHINGS:
            return sentences(_not_within(result), _free_rules_sentence(result))


def result_lines(result: SaltResult, levels: Sequence[int] | None = None) -> list[str]:
    """The puzzle, its rules, the result and the size of the tree."""
    size = [levels_sentence(levels)] if levels else []
    return [puzzle_text(result.puzzle), rules_sentence(result.puzzle.rules), result_text(result), *size]


def number_phrase(numbered: SolutionNumber) -> str:
    return _("solution {number:,} of {total:,}").format(number=numbered.number, total=numbered.total)


def family_sentence(family: range) -> str:
    """Nothing for a solution that can be made in only one order."""
    template = _("Solutions {first:,}–{last:,} make the same weighings in different orders.")
    return template.format(first=family[0], last=family[-1]) if family[1:] else ""


def chosen_text(result: SaltResult, solution: Solution) -> str:
    """Where one solution stands among the others, if that is known."""
    if numbered := result.numbering.of(solution.steps):
        which = _("This is {solution}.").format(solution=number_phrase(numbered))
        return sentences(which, family_sentence(numbered.family))
    return (
        _("This solution takes more weighings than are needed.")
        if len(solution.steps) > result.lower_bound
        else ""
    )


def orders_sentence(numbering: Numbering) -> str:
    """Nothing unless some solutions differ only in order."""
    total, count = len(numbering.solutions), len(numbering.families)
    template = ngettext(
        "Apart from the order of the weighings, there is {count:,} solution.",
        "Apart from the order of the weighings, there are {count:,} different solutions.",
        count,
    )
    return template.format(count=count) if count < total else ""


def hint_text(result: SaltResult) -> str:
    """Why a search that began at the player's position has no hint to give."""
    lost = "" if isinstance(result.reason, StopCause) else _("The bowls cannot be filled from here.")
    return sentences(lost, result_text(result))


def report(result: SaltResult, *, summary: bool = False, levels: Sequence[int] | None = None) -> str:
    """The puzzle, the result and the recipes."""
    lines = result_lines(result, levels)
    lines.insert(2, "")
    for recipe in () if summary else recipes(result):
        lines += ["", *recipe]
    return "\n".join(lines) + "\n"


def recipes(result: SaltResult) -> Iterator[list[str]]:
    """The lines of each solution. Of those that differ only in order, the first."""
    for place, solution in enumerate(result.unlike_solutions, 1):
        family = (
            numbered.family if (numbered := result.numbering.of(solution.steps)) else range(place, place + 1)
        )
        heading = [_("Solution {number}").format(number=family[0])] if len(result.solutions) > 1 else []
        orders = [family_sentence(family)] if family[1:] else []
        yield [*heading, *Way.of(result.puzzle, solution).lines(), *orders]


def verdict_text(document: Document, fault: SaltFault | None) -> str:
    if fault is not None:
        return fault_text(fault)
    count = len(document.solutions or ())
    valid = ngettext(
        "Valid: {count:,} solution was replayed, and it makes the targets.",
        "Valid: {count:,} solutions were replayed, and each makes the targets.",
        count,
    )
    unchecked = [
        (document.lower_bound, _("Not checked: that fewer weighings cannot do it (lower_bound).")),
        (document.solution_count, _("Not checked: that there are no other solutions (solution_count).")),
        (document.levels, _("Not checked: the size of the tree (levels).")),
    ]
    return "\n".join([valid.format(count=count), *(line for claimed, line in unchecked if claimed)])


def fault_text(fault: SaltFault) -> str:
    if fault.solution is None:
        return sentences(_("The file is wrong."), _(_FLAWS[fault.flaw]))
    place = (
        _("Solution {solution} is wrong.")
        if fault.step is None
        else _("Solution {solution} is wrong at weighing {step}.")
    )
    return sentences(place.format(solution=fault.solution, step=fault.step), _(_FLAWS[fault.flaw]))


def _rules_name(result: SaltResult) -> str:
    return _("free rules") if result.puzzle.rules is Rules.FREE else _("split rules")


def _solved_sentence(result: SaltResult) -> str:
    if (count := result.lower_bound) == 0:
        return _("Solved with no weighing at all.")
    return ngettext(
        "Solved in {count} weighing, the fewest possible under {rules}.",
        "Solved in {count} weighings, the fewest possible under {rules}.",
        count,
    ).format(count=count, rules=_rules_name(result))


def _count_sentence(result: SaltResult) -> str:
    count = len(result.solutions)
    template = ngettext(
        "There is {count:,} shortest solution.", "There are {count:,} shortest solutions.", count
    )
    if result.puzzle.rules is Rules.FREE and result.lower_bound > 1:
        template = ngettext(
            "There is {count:,} shortest solution, not counting any "
            "that pour heaps together between weighings.",
            "There are {count:,} shortest solutions, not counting any "
            "that pour heaps together between weighings.",
            count,
        )
    return template.format(count=count) if result.all_shortest else ""


def _not_within(result: SaltResult) -> str:
    count = result.lower_bound - 1
    return ngettext(
        "No solution under {rules} within {count} weighing.",
        "No solution under {rules} within {count} weighings.",
        count,
    ).format(count=count, rules=_rules_name(result))


def _proved_so_far(result: SaltResult) -> str:
    if result.solutions:
        listed = ngettext(
            "It had found {count:,} shortest solution; there may be more.",
            "It had found {count:,} shortest solutions; there may be more.",
            len(result.solutions),
        )
        return sentences(listed.format(count=len(result.solutions)), _solved_sentence(result))
    failed = result.lower_bound - 1
    if failed < 1:
        return _("It had not got far enough to prove anything.")
    return ngettext(
        "It had proved that any solution takes more than {count} weighing.",
        "It had proved that any solution takes more than {count} weighings.",
        failed,
    ).format(count=failed)


def _obstacle_text(obstacle: Obstacle, unit: str) -> str:
    if not obstacle.measure:
        return _("With a bag of unknown mass and no weights, there is nothing to measure against.")
    return _(
        "A balance can only add, subtract and halve. So every heap that you can make here is a multiple of "
        "{measure}, or such a multiple halved once or more. {target} is neither."
    ).format(measure=mass_text(obstacle.measure, unit), target=mass_text(obstacle.target, unit))


def _free_rules_sentence(result: SaltResult) -> str:
    if result.free_weighings is None:
        return _("Under free rules it can be done.") if result.free_succeeds else ""
    return ngettext(
        "Under free rules it can be done in {count} weighing.",
        "Under free rules it can be done in {count} weighings.",
        result.free_weighings,
    ).format(count=result.free_weighings)
