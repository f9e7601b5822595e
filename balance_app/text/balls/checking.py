"""What came of checking a plan, in words."""

from collections.abc import Sequence
from typing import assert_never

from balance_app.balls import Report
from balance_app.balls.check import Checked
from balance_app.balls.model.tree import Path
from balance_app.balls.verify.faults import (
    BadAnswer,
    BadBall,
    CalledUnsolved,
    Confused,
    FalseClaim,
    FalseRemark,
    IllegalWeighing,
    OpenBranch,
    Overloaded,
    Overused,
    UnevenPans,
    Unfinished,
    WrongAnswer,
    WrongBound,
    WrongConclusions,
    WrongDepth,
    WrongFixedList,
    WrongInstrument,
)
from balance_app.text.balls.cases import case_phrase
from balance_app.text.common import abridged, weighings
from balance_app.text.instruments import outcome_name
from balance_app.text.language import _, ngettext
from balance_app.text.wording import wording

_MOST_LISTED = 12


def path_phrase(path: Path) -> str:
    return " → ".join(map(outcome_name, path))


def report_sentence(report: Report) -> str:
    """The verdict, followed by a line for each open branch or wrong conclusion."""
    match report.fault:
        case Unfinished() as unfinished:
            return _unfinished_text(unfinished, report.cases)
        case WrongConclusions(wrong):
            template = _("It says “{words}”, but here it can be that {truth}.")
            return listing(
                ngettext(
                    "The plan is wrong: {count:,} conclusion does not follow.",
                    "The plan is wrong: {count:,} conclusions do not follow.",
                    len(wrong),
                ).format(count=len(wrong)),
                [
                    _at(path, template.format(words=abridged(said.words), truth=case_phrase(truth)))
                    for path, said, truth in wrong
                ],
            )
        case None:
            return ngettext(
                "The plan always works: it is right in the only case, within {weighings}.",
                "The plan always works: it is right in all {cases:,} cases, within {weighings}.",
                report.cases,
            ).format(cases=report.cases, weighings=weighings(report.worst))
        case fault:
            return _("The plan is wrong. {fault}").format(fault=_at(report.path, _fault_sentence(fault)))


def _unfinished_text(unfinished: Unfinished, cases: int) -> str:
    branches = unfinished.branches
    headline = ngettext(
        "The plan is sound so far, but unfinished: it covers {covered:,} of {cases:,} cases, "
        "and {count:,} branch is open.",
        "The plan is sound so far, but unfinished: it covers {covered:,} of {cases:,} cases, "
        "and {count:,} branches are open.",
        len(branches),
    ).format(
        covered=max(0, cases - sum(branch.cases for branch in branches)), cases=cases, count=len(branches)
    )
    lines = [_at(branch.path, _open_sentence(branch)) for branch in branches]
    return listing(headline, lines)


def _open_sentence(branch: OpenBranch) -> str:
    if branch.confused.second is None:
        return confusion_sentence(branch.confused)
    first, second = case_phrase(branch.confused.first), case_phrase(branch.confused.second)
    template = _("{cases:,} cases are still open, such as that {first} and that {second}.")
    return template.format(cases=branch.cases, first=first, second=second)


def _at(path: Path, sentence: str) -> str:
    return (
        _("After {path}: {sentence}").format(path=path_phrase(path), sentence=sentence) if path else sentence
    )


def listing(headline: str, lines: Sequence[str]) -> str:
    more = len(lines) - _MOST_LISTED
    rest = [_("… and {count:,} more.").format(count=more)] if more > 0 else []
    return "\n  ".join([headline, *lines[:_MOST_LISTED], *rest])


def unchecked_lines(checked: Checked) -> list[str]:
    """What a file claims that replaying its plan can neither prove nor refute."""
    lines = []
    if checked.unproved_bound and checked.plan:
        template = _(
            "Not checked: the file says that it needs at least {claimed}. "
            "Counting the answers shows only that it needs at least {proved}."
        )
        lines.append(
            template.format(claimed=weighings(checked.unproved_bound), proved=checked.plan.lower_bound)
        )
    if checked.unchecked_keys:
        template = _("Not checked: how the plan was found ({keys}).")
        lines.append(template.format(keys=", ".join(checked.unchecked_keys)))
    return lines


def confusion_sentence(confused: Confused) -> str:
    if confused.second is None:
        template = _("When {truth}, it cannot be sure of enough balls.")
        return template.format(truth=case_phrase(confused.first))
    return _("It gives the same outcomes when {first} as when {second}.").format(
        first=case_phrase(confused.first), second=case_phrase(confused.second)
    )


def _fault_sentence(fault: IllegalWeighing | Confused | WrongAnswer | BadAnswer | FalseClaim) -> str:
    if isinstance(fault, IllegalWeighing):
        return _illegal_sentence(fault)
    match fault:
        case Confused():
            return confusion_sentence(fault)
        case WrongAnswer(truth, answer):
            if answer is None:
                return _("It has no answer when {truth}.").format(truth=case_phrase(truth))
            return _("When {truth}, it says that {answer}.").format(
                truth=case_phrase(truth), answer=case_phrase(answer)
            )
        case BadAnswer(number):
            template = _("After weighing {number} it has an answer that the puzzle does not allow.")
            return template.format(number=number)
        case _:
            return _claim_sentence(fault)


def _illegal_sentence(fault: IllegalWeighing) -> str:
    match fault:
        case UnevenPans(number, left, right):
            return _(
                "Weighing {number} needs equally many balls on both pans, and at least one: "
                "the left has {left:,} and the right has {right:,}."
            ).format(number=number, left=left, right=right)
        case Overloaded(number, limit):
            template = _("Weighing {number} has too many balls: a pan holds at most {limit:,}.")
            return template.format(number=number, limit=limit)
        case BadBall(number, ball, repeated):
            if repeated:
                return _("Weighing {number} uses ball {ball} twice.").format(
                    number=number, ball=wording().label(ball)
                )
            template = _("Weighing {number} uses ball {ball}, which the puzzle does not have.")
            return template.format(number=number, ball=wording().label(ball))
        case Overused(number, ball, limit):
            template = _("Weighing {number} uses ball {ball} once too often: a ball may be in only {limit}.")
            return template.format(number=number, ball=wording().label(ball), limit=weighings(limit))
        case WrongInstrument(number):
            return _("Weighing {number} cannot be made on this puzzle's kind of scale.").format(number=number)
    assert_never(fault)


def _claim_sentence(fault: FalseClaim) -> str:
    match fault:
        case FalseRemark(words):
            return _("It finds the fake, but it says “{words}”, and that is not so.").format(
                words=abridged(words)
            )
        case CalledUnsolved(key):
            return _("Its “{key}” says that the puzzle was not solved, but its tree solves it.").format(
                key=key
            )
        case WrongFixedList(number):
            return _("Its “fixed” list and its tree differ at weighing {number}.").format(number=number)
        case WrongBound(claimed, actual):
            if claimed is None:
                return _("It claims that no number of weighings is enough, but its tree solves the puzzle.")
            return _(
                "It says that at least {claimed} must be made, but its own tree takes only {actual}."
            ).format(claimed=weighings(claimed), actual=weighings(actual))
        case WrongDepth(claimed, actual):
            return _("It says that it takes {claimed}, but at worst it takes {actual}.").format(
                claimed=weighings(claimed), actual=weighings(actual)
            )
