"""The questions about a text that could not be read, and the verdict on the tree that was entered."""

from collections.abc import Sequence

from balance_app.balls import Outcome, Reading, Result
from balance_app.balls.coach.survey import OwnBranch, PostVerdict
from balance_app.text.balls.checking import confusion_sentence
from balance_app.text.balls.plans import weighing_phrase
from balance_app.text.common import sentences, weighings
from balance_app.text.instruments import outcome_name
from balance_app.text.language import _, ngettext

_MOST_RESULTS_TOLD = 4


def question(branch: OwnBranch, *, was_read: bool, mirror: bool) -> str:
    """What to enter at this position. `mirror` is whether the opposite tilt is done, and looks alike."""
    if branch.weighing:
        template = (
            _("This was read from the text: {weighing}.") if was_read else _("Here the tree has {weighing}.")
        )
        said = template.format(weighing=weighing_phrase(branch.weighing, brief=True))
        return sentences(said, _("If the text weighs something else, enter that instead."))
    if branch.knowledge.solved:
        return _("Only one answer is left here, so this branch needs no more weighings.")
    if not branch.results:
        return _("What does the text weigh first? Drag the balls onto the pans, or type them below.")
    asked = _("After {results}, what does the text weigh next?").format(
        results=_results_phrase(branch.results)
    )
    return sentences(asked, _("If it says “the same the other way round”, press Mirror.") if mirror else "")


def _results_phrase(results: Sequence[Result]) -> str:
    told = ["…"] * (len(results) > _MOST_RESULTS_TOLD) + list(
        map(_result_phrase, results[-_MOST_RESULTS_TOLD:])
    )
    return _(", and then ").join(told)


def _result_phrase(result: Result) -> str:
    weighing = weighing_phrase(result.weighing, brief=True)
    if isinstance(result.outcome, Reading):
        return _("{weighing} gives “{reading}”").format(
            weighing=weighing, reading=outcome_name(result.outcome)
        )
    return {
        Outcome.LEFT_HEAVY: _("{weighing} goes down on the left"),
        Outcome.BALANCED: _("{weighing} balances"),
        Outcome.RIGHT_HEAVY: _("{weighing} goes down on the right"),
    }[result.outcome].format(weighing=weighing)


def progress_sentence(root: OwnBranch) -> str:
    count = len(root.open_ends)
    return ngettext(
        "This is the text's tree. Yours is kept. {count:,} branch is open.",
        "This is the text's tree. Yours is kept. {count:,} branches are open.",
        count,
    ).format(count=count)


def verdict_headline(verdict: PostVerdict) -> str:
    if verdict.failure:
        return _("The weighings in this tree do not always work")
    return (
        _("The weighings in this tree always work")
        if verdict.works
        else _("The weighings in this tree take too long")
    )


def verdict_sentences(verdict: PostVerdict) -> str:
    scope = _("The text's words were not checked, so compare its answers with those in the tree.")
    if not verdict.failure:
        found = ngettext(
            "It finds the answer in the only case, within {weighings}.",
            "It finds the answer in all {cases:,} cases, within {weighings}.",
            verdict.cases,
        ).format(cases=verdict.cases, weighings=weighings(verdict.worst))
        limit = _("The puzzle allows only {weighings}.").format(weighings=weighings(verdict.allowed or 0))
        return sentences(found, "" if verdict.works else limit, scope)
    end, confused = verdict.failure
    template = (
        _("After {results}, no weighing is left.")
        if verdict.allowed is not None and len(end.results) >= verdict.allowed
        else _("After {results}, it stops.")
    )
    where = template.format(results=_results_phrase(end.results)) if end.results else ""
    partly = _("It does always find which ball is fake, but not always whether that is heavy or light.")
    return sentences(confusion_sentence(confused), where, partly if verdict.finds_the_fakes else "", scope)


def read_sentence(count: int) -> str:
    if not count:
        return _("No weighing could be read from this text for certain.")
    return ngettext(
        "{count:,} weighing was read from the shaded part, and is marked in the tree.",
        "{count:,} weighings were read from the shaded part, and are marked in the tree.",
        count,
    ).format(count=count)
