"""The hints that come before the move itself."""

from balance_app.balls import Knowledge, Mark, Plan, Weighing
from balance_app.balls.model.descriptions import is_sorting
from balance_app.balls.model.information import patterns
from balance_app.text.balls.coach import shortfall_sentence
from balance_app.text.balls.reasons import makeweights, mixes_heavy_and_light
from balance_app.text.common import sentences
from balance_app.text.language import _, ngettext


def go_back_hint(lost: Plan, slip: int | None) -> str:
    """`slip` is the index of the weighing to make again, if a win was ever certain."""
    if slip is None:
        return sentences(shortfall_sentence(lost), _("Only luck can win in the weighings allowed."))
    return sentences(shortfall_sentence(lost), _("Go back to weighing {number}.").format(number=slip + 1))


def nudge(knowledge: Knowledge, left: int) -> str:
    """`left` counts the weighings after the coming one."""
    puzzle = knowledge.puzzle
    if knowledge.solved:
        if puzzle.goal.points:
            return _("Look at the marks: enough balls are certain now.")
        if not puzzle.goal.finds_all:
            return _("Look at the marks: every case that is left gives the same answer.")
        return _("Look at the marks: only one answer fits all your weighings.")
    worn = _("Remember that each ball may be weighed only so many times.") if puzzle.uses and left else ""
    return sentences(_aim(knowledge, left), worn)


def _aim(knowledge: Knowledge, left: int) -> str:
    """By counting only where counting is a guide."""
    puzzle = knowledge.puzzle
    if puzzle.goal.points:
        return _("You need not find every fake. Try to become sure of some balls, whatever happens.")
    if not left:
        return _("This is the last weighing, so each outcome must leave a single answer.")
    if puzzle.lies:
        return _(
            "The cases in which the balance has not yet lied are the hardest to rule out. Split those first."
        )
    if not puzzle.goal.finds_all:
        return _("You need not find the fakes. Only cases with different answers have to be told apart.")
    if puzzle.digital:
        return _("The scale gives a number. Choose a load that can give many different numbers.")
    if patterns(min(left, knowledge.answer_count.bit_length())) >= knowledge.answer_count:
        return _("Think of the outcome that would leave the most cases, and make that as few as you can.")
    template = _("After this weighing, {left} more can separate only {room:,}. So no outcome may leave more.")
    return template.format(left=left, room=patterns(left))


def idea(knowledge: Knowledge, weighing: Weighing) -> str:
    """How the solver's weighing works, without naming its balls."""
    marks = knowledge.marks()
    if knowledge.puzzle.digital or is_sorting(knowledge.puzzle):
        return _size_sentence(knowledge, weighing)
    aside = len(knowledge.puzzle.all_balls - marks[Mark.GENUINE] - weighing.left - weighing.right)
    unweighed = ngettext(
        "Keep {count:,} suspect off the pans.", "Keep {count:,} suspects off the pans.", aside
    )
    mixed = mixes_heavy_and_light(knowledge, weighing)
    return sentences(
        _size_sentence(knowledge, weighing),
        unweighed.format(count=aside) if aside else "",
        _("A ball known to be genuine can even up the pans.") if makeweights(knowledge, weighing) else "",
        _("Put a ball that may be heavy beside one that may be light.") if mixed else "",
    )


def _size_sentence(knowledge: Knowledge, weighing: Weighing) -> str:
    puzzle, count = knowledge.puzzle, len(weighing.left)
    if puzzle.digital:
        template = ngettext("Put {count:,} ball on the scale.", "Put {count:,} balls on the scale.", count)
    elif puzzle.lies or not puzzle.goal.finds_all:
        template = ngettext("Put {count:,} ball on each pan.", "Put {count:,} balls on each pan.", count)
    else:
        sizes = (f"{position.answer_count:,}" for position in knowledge.branches(weighing).values())
        return _("Aim to split what is left into {sizes}.").format(sizes=" + ".join(sizes))
    return template.format(count=count)
