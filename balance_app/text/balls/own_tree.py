"""A player's own tree in words."""

from balance_app.balls.coach.survey import Appraisal, Completion, OwnBranch
from balance_app.search import Status
from balance_app.text.balls.checking import path_phrase
from balance_app.text.balls.coach import shortfall_sentence
from balance_app.text.balls.game import excess_sentence
from balance_app.text.balls.plans import cases_left
from balance_app.text.common import sentences, weighings
from balance_app.text.language import _, ngettext


def standing_phrase(branch: OwnBranch) -> str:
    """Whether a branch is finished, too late or open. It starts with a sign, so as not to rely on colour."""
    if branch.completion is Completion.FINISHED:
        return "✓ " + _("finished")
    if branch.completion is Completion.LATE:
        return "✗ " + _("too late")
    if branch.knowledge.puzzle.lies:
        return "? " + _open_branches(branch)
    return "? " + ngettext("{count:,} case open", "{count:,} cases open", branch.open_cases).format(
        count=branch.open_cases
    )


def _open_branches(branch: OwnBranch) -> str:
    """For a puzzle with lies, where a case goes down several branches and so cannot be counted as open."""
    count = len(branch.open_ends)
    return ngettext("{count:,} branch open", "{count:,} branches open", count).format(count=count)


def coverage_sentence(root: OwnBranch, allowed: int | None) -> str:
    """How much of the tree is done, and whether it can still be finished in the weighings `allowed`."""
    if root.variation is None and root.is_open:
        return _("Every weighing that you make grows this tree. Give each outcome its own next weighing.")
    cases = root.knowledge.case_count
    covered = _("{covered:,} of {cases:,} cases covered.").format(
        covered=cases - root.open_cases, cases=cases
    )
    if root.knowledge.puzzle.lies:
        covered = _("{cases}.").format(cases=_open_branches(root))
    if root.completion is not Completion.LATE:
        return sentences(covered, _("No mistake so far."))
    if allowed is None:
        return covered
    return sentences(
        covered, _("It cannot now be finished in {weighings}.").format(weighings=weighings(allowed))
    )


def branch_sentences(branch: OwnBranch) -> str:
    """Why a branch is finished, open or too late."""
    if branch.completion is Completion.FINISHED:
        return _("This branch is finished: each of its cases gets its answer in time.")
    end = next(each for each in branch.walk() if not each.below and each.completion is branch.completion)
    reason = _end_sentences(end)
    if end is branch:
        return reason
    return sentences(_("After “{branch}”:").format(branch=path_phrase(end.path)), reason)


def _end_sentences(end: OwnBranch) -> str:
    prospect = end.prospect
    if prospect is None:
        return _("The answer comes only after {weighings}.").format(weighings=weighings(len(end.results)))
    if prospect.status is Status.IMPOSSIBLE:
        return sentences(
            shortfall_sentence(prospect), _("Change an earlier weighing.") if end.results else ""
        )
    remaining = _("{cases}.").format(cases=cases_left(end.knowledge.case_count))
    if prospect.status is Status.SOLVED:
        return sentences(remaining, _("This branch can still be finished in time."))
    return sentences(remaining, _("The solver cannot tell whether this branch can be finished in time."))


def appraisal_sentences(root: OwnBranch, appraisal: Appraisal, allowed: int | None, *, fewest: bool) -> str:
    """A complete tree beside the solver's. `fewest` says that the solver's worst case is proved the least."""
    assert appraisal.plan.weighings is not None
    own = _(
        "Complete: it finds the answer in all {cases:,} cases. "
        "It takes {worst} at worst and {mean:.2f} on average."
    ).format(cases=root.knowledge.case_count, worst=weighings(appraisal.plan.weighings), mean=appraisal.mean)
    if fewest:
        best = _("The solver takes {worst} at worst, the fewest possible, and {mean:.2f} on average.")
    else:
        best = _("The solver takes {worst} at worst and {mean:.2f} on average.")
    worst = appraisal.solver_worst
    made = [branch.variation.advised for branch in root.walk() if branch.variation]
    help_given = _("The solver chose {advised:,} of your tree's {count:,} weighings.")
    return sentences(
        own,
        best.format(worst=worst, mean=appraisal.solver_mean) if worst is not None else "",
        excess_sentence(appraisal.plan.weighings, allowed, None) if allowed != worst else "",
        help_given.format(advised=sum(made), count=len(made)) if any(made) else "",
    )
