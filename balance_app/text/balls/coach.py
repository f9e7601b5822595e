"""What the coach and the referee say."""

from collections.abc import Sequence

from balance_app.balls import BallSet, Case, Goal, Knowledge, Mark, Plan, Puzzle, Result
from balance_app.balls.coach.bins import demand_of
from balance_app.balls.coach.grading import Grade, Review
from balance_app.balls.coach.prospects import Risk
from balance_app.balls.model.information import patterns
from balance_app.balls.plans.proof import TooManyAnswers
from balance_app.balls.referee import Ruling, Verdict, lies_told
from balance_app.search import Status
from balance_app.text.balls.cases import ball_name, case_phrase
from balance_app.text.balls.plans import each_case_is_a_ball
from balance_app.text.balls.proofs import proof_sentence
from balance_app.text.common import sentences, weighings
from balance_app.text.instruments import outcome_name
from balance_app.text.language import _
from balance_app.text.wording import wording


def shortfall_sentence(lost: Plan) -> str:
    """Why no win is certain: by counting or, where counting does not explain it, by the real reason."""
    known, left, proof = lost.start, lost.most_weighings, lost.proof
    reason = proof_sentence(proof) if proof else ""
    if known.puzzle.goal.points:
        if left == 0:
            return _("You cannot be sure of enough balls, and no weighing is left.")
        return sentences(_("You cannot be sure of enough balls yet."), reason)
    count, of_cases = known.answer_count, known.case_count == known.answer_count
    remain = (_("{count:,} cases remain") if of_cases else _("{count:,} answers remain")).format(count=count)
    if left == 0:
        return _("{remain}, and no weighing is left.").format(remain=remain)
    if left is not None and isinstance(proof, TooManyAnswers):
        template = _("{remain}, and {weighings} can separate only {room:,}.")
        return template.format(remain=remain, weighings=weighings(left), room=patterns(left))
    if left is not None and (demand := demand_of(known, left)) and demand > patterns(left):
        template = _(
            "{remain}. With the lies they need {demand:,} patterns of outcomes, "
            "and {weighings} can give only {room:,}."
        )
        return template.format(remain=remain, demand=demand, weighings=weighings(left), room=patterns(left))
    if known.puzzle.digital or known.puzzle.lies:
        return sentences(_("{cases}.").format(cases=remain), reason)
    return sentences(
        _("Only {remain}, but no weighing can split them well enough.").format(remain=remain), reason
    )


def grade_sentence(grade: Grade, risk: Risk, held: bool | None, allowed: int) -> str:
    """A verdict on the move, and then on the luck. Only a win that was `held` can be lost by a mistake."""
    if held is False and not grade.certain:
        if sum(map(bool, grade.split)) == 1:
            return _("This weighing was wasted: you could have known its outcome.")
        return _("From there, this weighing was as quick as any.") if grade.sound else ""
    if grade.safe:
        worst = risk.prospect.start
        if worst.solved:
            return _("Good: every outcome would have given the answer.")
        if not worst.puzzle.is_plain:
            return _("Good: whatever the outcome, a win would have stayed certain.")
        most = _("Good: no outcome could leave more than {count:,}, so a win is still certain.")
        return most.format(count=worst.answer_count)
    if grade.safe is None or risk.prospect.status is not Status.IMPOSSIBLE:
        return (
            _luck_after(grade, allowed)
            if grade.certain is not None
            else _("The solver cannot tell whether a win is still certain.")
        )
    if not held:
        unproved = sentences(shortfall_sentence(risk.prospect), _no_sure_win(allowed))
        return unproved if risk.outcome == grade.outcome else _luck_after(grade, allowed)
    mistake = (
        _("A mistake. Suppose that it had shown “{outcome}”:")
        if risk.outcome != grade.outcome
        else _("A mistake:")
    )
    return sentences(
        mistake.format(outcome=outcome_name(risk.outcome)),
        shortfall_sentence(risk.prospect),
        _luck_after(grade, allowed),
    )


def _no_sure_win(allowed: int) -> str:
    return _("You can no longer be sure to finish in {weighings}.").format(weighings=weighings(allowed))


def _luck_after(grade: Grade, allowed: int) -> str:
    if grade.certain is None:
        return ""
    if not grade.certain:
        return _no_sure_win(allowed)
    return _("You were lucky: a win is certain now.") if grade.safe is False else _("A win is still certain.")


def bits_tell(puzzle: Puzzle) -> bool:
    """A lie can hide a good weighing's gain, and a goal of pointing has no one answer to measure."""
    return not (puzzle.lies or puzzle.goal.points)


def bits_sentence(grade: Grade) -> str:
    if not wording().bits:
        return ""
    if grade.best_is_proved:
        figures = _(
            "It told you {received:.2f} bits. "
            "On average it tells {expected:.2f}, and the best weighing {best:.2f}."
        )
    else:
        figures = _(
            "It told you {received:.2f} bits. "
            "On average it tells {expected:.2f}, and the best one found {best:.2f}."
        )
    return figures.format(expected=grade.expected, received=grade.received, best=grade.best)


def review_lines(
    review: Review,
    allowed: int,
    ruling: Ruling | None = None,
    *,
    adversary: bool = False,
    by_bits: bool = True,
) -> list[str]:
    lines = [_skill_sentence(review)]
    if adversary:
        lines.append(_("Luck played no part against the adversary."))
    elif by_bits:
        lines.append(_luck_sentence(review.luck))
    if review.slip is not None:
        template = _("After weighing {number} you could no longer be sure to finish in {weighings}.")
        lines.append(template.format(number=review.slip + 1, weighings=weighings(allowed)))
    elif review.flawless:
        lines.append(_("Every weighing kept a win certain."))
    if ruling and ruling.verdict in (Verdict.LUCKY, Verdict.UNPROVED):
        lines.append(_("The answer was a guess, not a proof."))
    elif ruling and ruling.verdict is not Verdict.PROVED:
        lines.append(_("The answer was wrong."))
    return lines


def _skill_sentence(review: Review) -> str:
    chosen, unjudged = len(review.own), review.own.count(None)
    if not chosen:
        return _("Skill: none to judge, since every weighing came from the solver.")
    own = _("Skill: {sound} of your {count} weighings were as good as any.")
    if review.own in ((True,), (False,)):
        own = (
            _("Skill: your weighing was as good as any.")
            if review.own[0]
            else _("Skill: supposing the worst, another weighing was quicker than yours.")
        )
    return sentences(
        own.format(sound=review.own.count(True), count=chosen),
        _("The solver could not judge {count}.").format(count=unjudged) if unjudged else "",
        _("The solver chose the other {count}.").format(count=review.advised) if review.advised else "",
    )


def _luck_sentence(bits: float) -> str:
    if not wording().bits and round(bits, 2):
        return _("Luck was on your side.") if bits > 0 else _("Luck was against you.")
    if round(bits, 2) == 0:
        return _("Luck: the outcomes told you just as much as expected.")
    if bits > 0:
        return _("Luck: the outcomes told you {bits:.2f} bits more than expected.").format(bits=bits)
    return _("Luck: the outcomes told you {bits:.2f} bits less than expected.").format(bits=-bits)


def ruling_sentence(ruling: Ruling, known: Knowledge, results: Sequence[Result] = ()) -> str:
    answer, other = case_phrase(ruling.answer), case_phrase(ruling.other) if ruling.other else ""
    if ruling.verdict is Verdict.RULED_OUT:
        return sentences(_why_ruled_out(ruling.answer, known, results), _what_is_left(known, other))
    if ruling.supposed:
        return _("That is only a guess: it could still be “{other}”. Weigh again to be sure.").format(
            other=other
        )
    return {
        Verdict.PROVED: _("Right, and proved: {answer}."),
        Verdict.LUCKY: _(
            "Right, but a lucky guess: {answer}. From your weighings it could also be “{other}”."
        ),
        Verdict.UNPROVED: _("You cannot be sure of “{answer}” yet. It could also be “{other}”."),
        Verdict.WRONG: _("Wrong. In fact it is “{other}”, which your weighings had not ruled out."),
    }[ruling.verdict].format(answer=answer, other=other)


def _why_ruled_out(answer: Case, known: Knowledge, results: Sequence[Result]) -> str:
    # Only an answer that gives every ball's mass decides what each weighing shows.
    if known.puzzle.goal is Goal.EXACT and not known.puzzle.lies and (against := lies_told(answer, results)):
        return _("Wrong: if that were so, weighing {number} would have shown “{outcome}”.").format(
            number=against[0] + 1, outcome=outcome_name(results[against[0]].weighing.outcome_for(answer))
        )
    if genuine := BallSet(answer.fakes) & known.marks()[Mark.GENUINE]:
        return _("Wrong: your weighings show that {case}.").format(
            case=case_phrase(Case((), genuine=tuple(genuine)))
        )
    return _("Wrong: your weighings rule out “{answer}”.").format(answer=case_phrase(answer))


def _what_is_left(known: Knowledge, other: str) -> str:
    if not known.solved or known.puzzle.goal.points:
        return _("It could be “{other}”.").format(other=other)
    if each_case_is_a_ball(known.puzzle):
        return _("The fake must be ball {ball}.").format(ball=ball_name(known.answer().fakes[0]))
    return _("It must be “{answer}”.").format(answer=case_phrase(known.answer()))
