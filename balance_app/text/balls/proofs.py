"""Why some number of weighings is not enough, for a student to follow."""

from msgspec.structs import asdict

from balance_app.balls.model.information import patterns
from balance_app.balls.plans.proof import (
    DirectionShows,
    Exhausted,
    FirstWeighing,
    Hopeless,
    Inseparable,
    NoFixedPlan,
    NoGoodFirstWeighing,
    OutOfReach,
    PansTooSmall,
    Proof,
    TooFewPatterns,
    TooHardInPart,
    TooManyAnswers,
    TooManyToPointTo,
    TooManyUnweighed,
    UnevenCodes,
)
from balance_app.text.balls.cases import case_phrase, listed_balls, two_labels_sentence
from balance_app.text.common import sentences, weighings
from balance_app.text.language import _


def proof_sentence(proof: Proof) -> str:
    if isinstance(proof, Inseparable):
        if proof.first.label != proof.second.label and proof.first.by_ball == proof.second.by_ball:
            return two_labels_sentence(proof.first, proof.second.label)
        return _("Every possible weighing shows the same when {first} as when {second}.").format(
            first=case_phrase(proof.first), second=case_phrase(proof.second)
        )
    if isinstance(proof, Hopeless):
        if proof.case is None:
            return _("However the balls are weighed, their uses can run out before an answer is certain.")
        return _("Whatever is weighed, no answer can be certain when {case}.").format(
            case=case_phrase(proof.case)
        )
    if proof.weighings is None:
        return _("A complete search found no fixed plan that stays within the uses of the balls.")
    if not proof.weighings:
        return _("More than one answer is still possible, so a weighing is needed.")
    return _("{weighings} cannot be enough: {argument}").format(
        weighings=weighings(proof.weighings), argument=_argument(proof)
    )


def proof_lines(proof: Proof) -> list[str]:
    """The sentence, followed by the table of first weighings where the proof has one."""
    lines = [proof_sentence(proof)]
    if isinstance(proof, NoGoodFirstWeighing):
        lines.append(
            _("Answers left by each first weighing (left heavy / balanced / right heavy):")
            if proof.complete
            else _("Answers left by the most even first weighings (left heavy / balanced / right heavy):")
        )
        lines += map(_row_line, proof.rows)
    return lines


def _argument(proof: Proof) -> str:
    assert not isinstance(proof, Inseparable | Hopeless)
    match proof:
        case TooManyAnswers(answers, count):
            return _(
                "there are {answers:,} possible answers and only {patterns:,} patterns of outcomes."
            ).format(answers=answers, patterns=patterns(count))
        case TooFewPatterns():
            return _too_few_patterns(proof)
        case DirectionShows(answers, count):
            return _(
                "any tilt shows the direction, so all but one of the {answers:,} possible answers need two "
                "patterns of outcomes. That makes {needed:,}, and there are only {patterns:,}."
            ).format(answers=answers, needed=2 * answers - 1, patterns=patterns(count))
        case NoGoodFirstWeighing(count, rows):
            return _(
                "every first weighing can leave {least:,} answers or more, and the weighings after it "
                "can tell only {patterns:,} apart."
            ).format(least=min(max(row.answers) for row in rows), patterns=patterns(count - 1))
        case OutOfReach():
            return _out_of_reach(proof)
        case TooManyUnweighed(count, first, answers):
            return _(
                "the pans hold so few balls that {answers:,} answers can still be left after {first}, "
                "and the rest can tell only {patterns:,} apart."
            ).format(answers=answers, first=weighings(first), patterns=patterns(count - first))
        case TooManyToPointTo(_balls, count, outcomes):
            return _(
                "there are only {patterns:,} patterns of outcomes, so a plan can point to at most "
                "{patterns:,} different balls, and those could all be genuine."
            ).format(patterns=outcomes**count)
        case TooHardInPart(balls=part):
            return _(
                "suppose that you were told that only balls {balls} can be fake. That could only help, "
                "and a complete search shows that even then no plan is that short."
            ).format(balls=listed_balls(part))
        case Exhausted():
            return _("a complete search of every way to weigh found no plan that short.")
        case _:
            return _fixed_argument(proof)


def _fixed_argument(proof: NoFixedPlan | UnevenCodes | PansTooSmall) -> str:
    match proof:
        case NoFixedPlan():
            return _("a complete search of every fixed plan found none that short.")
        case UnevenCodes():
            return _(
                "in a fixed plan the balls would need all the ways of standing on the pans but one. "
                "All of them together keep the pans even, so with one missing some weighing is uneven."
            )
        case PansTooSmall(needed=needed, room=room):
            return _(
                "to give each ball its own pattern, a fixed plan must put balls on the pans {needed:,} "
                "times in all, and the pans have only {room:,} places."
            ).format(needed=needed, room=room)


def _too_few_patterns(proof: TooFewPatterns) -> str:
    if proof.each > 1:
        template = _(
            "with the lies, each of the {answers:,} possible answers can come with {each:,} patterns of "
            "outcomes. That makes {needed:,}, and there are only {patterns:,}."
        )
    else:
        template = _(
            "no weighing can have more than {outcomes:,} outcomes, so there are only {patterns:,} patterns "
            "for {answers:,} possible answers."
        )
    needed, patterns = proof.answers * proof.each, proof.outcomes**proof.weighings
    return template.format(needed=needed, patterns=patterns, **asdict(proof))


def _out_of_reach(proof: OutOfReach) -> str:
    terms = (f"{most:,}" if times == 1 else f"{times:,} × {most:,}" for most, times in proof.capacities)
    argument = _(
        "a weighing can take only as many suspects as fit evenly on the pans, and as the later weighings "
        "can tell apart if it tilts. If the pans keep balancing, that clears at most {loads} = {cleared:,} "
        "of the {suspects:,} suspects."
    ).format(loads=" + ".join(terms), cleared=proof.cleared, suspects=proof.suspects)
    return sentences(
        argument, _("Only one may stay unweighed.") if proof.unweighed else _("None may stay unweighed.")
    )


def _row_line(row: FirstWeighing) -> str:
    size = (row.suspects + row.genuine) // 2
    if row.genuine:
        pans = _("{size:,} a pan, with {genuine:,} genuine").format(size=size, genuine=row.genuine)
    else:
        pans = _("{size:,} a pan").format(size=size)
    return "  " + _("{pans}: {split}").format(pans=pans, split=" / ".join(f"{n:,}" for n in row.answers))
