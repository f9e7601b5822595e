"""Why a plan makes a weighing: what counting says of it, and the idea behind it where it has one."""

from collections.abc import Sequence

from balance_app.balls import BallSet, Knowledge, Mark, Method, Outcome, Plan, Result, Weighing
from balance_app.balls.coach.bins import demand_of
from balance_app.balls.model.classes import Classes
from balance_app.balls.model.information import entropy, patterns
from balance_app.balls.solvers.one_fake.exhaustive import Exhaustive
from balance_app.text.balls.cases import listed_balls
from balance_app.text.balls.plans import weighing_phrase
from balance_app.text.common import abridged, sentences
from balance_app.text.language import _, ngettext
from balance_app.text.wording import wording

_MOST_WEIGHINGS_COUNTED = 20


def reasons(plan: Plan, known: Knowledge, results: Sequence[Result], weighing: Weighing) -> list[str]:
    """For the `weighing` that a solved plan makes after `results`, which include any that were given."""
    left = (plan.weighings or 0) + len(plan.given) - len(results) - 1
    counted = sentences(_counting(known, weighing, left), _other_sizes(known, weighing, left))
    return [
        *filter(None, [counted, *ideas(known, results, weighing).values(), _method(plan, known, weighing)])
    ]


def _counting(known: Knowledge, weighing: Weighing, left: int) -> str:
    """`left` is the most weighings that the plan makes after this one."""
    puzzle, after = known.puzzle, list(known.branches(weighing).values())
    if all(each.solved for each in after):
        return _("Each outcome fits only one answer, so whatever happens, you then know it.")
    finish = ngettext(
        "This plan needs at most one more weighing.",
        "This plan needs at most {count:,} more weighings.",
        left,
    ).format(count=left)
    if puzzle.goal.points:
        done = sum(each.solved for each in after)
        template = ngettext(
            "One outcome already makes enough balls certain.",
            "{count} outcomes already make enough balls certain.",
            done,
        )
        return sentences(
            template.format(count=done) if done else _("It narrows down where the fakes can be."), finish
        )
    most = max(each.answer_count for each in after)
    if most == known.answer_count and not puzzle.lies:
        return sentences(_("It narrows down where the fakes can be."), finish)
    of_cases = known.answer_count == known.case_count
    template = (
        _("Whatever happens, at most {count:,} cases are left")
        if of_cases
        else _("Whatever happens, at most {count:,} answers are left")
    )
    worst = template.format(count=most)
    if puzzle.digital:
        readings = _("The scale can give {count:,} different readings.").format(count=len(after))
        return sentences(readings, _("{cases}.").format(cases=worst), finish)
    if left > _MOST_WEIGHINGS_COUNTED or (puzzle.pan or puzzle.uses or not puzzle.goal.finds_all):
        return sentences(_("{cases}.").format(cases=worst), finish)
    if puzzle.lies:
        template = ngettext(
            "{worst}. With the lies that may still come, that makes at most {demand:,} possibilities, "
            "and one more weighing can settle up to {room:,}.",
            "{worst}. With the lies that may still come, that makes at most {demand:,} possibilities, "
            "and {count} more weighings can settle up to {room:,}.",
            left,
        )
        demand = max(demand_of(each, left) or 0 for each in after)
        return template.format(worst=worst, demand=demand, count=left, room=patterns(left))
    template = ngettext(
        "{worst}, and one more weighing can settle up to {room:,}.",
        "{worst}, and {count} more weighings can settle up to {room:,}.",
        left,
    )
    return template.format(worst=worst, count=left, room=patterns(left))


def _other_sizes(known: Knowledge, weighing: Weighing, left: int) -> str:
    """Where all suspects are alike, why a ball fewer or more on each pan would be too slow."""
    if not (isinstance(known, Classes) and 0 < left <= _MOST_WEIGHINGS_COUNTED):
        return ""
    alike = [balls for mark, balls in known.marks().items() if balls and mark is not Mark.GENUINE]
    if len(alike) > 1 or (weighing.left | weighing.right) - alike[0]:
        return ""
    suspects, size, told = alike[0], len(weighing.left), []
    for other in size - 1, size + 1:
        if 0 < other <= min(len(suspects) // 2, known.puzzle.pan_size):
            pans = Weighing(suspects.part(0, other), suspects.part(other, other))
            if (most := max(each.answer_count for each in known.branches(pans).values())) > patterns(left):
                template = _("With {size:,} on each pan, {count:,} could be left, which is too many.")
                told.append(template.format(size=other, count=most))
    return sentences(*told)


def ideas(known: Knowledge, results: Sequence[Result], weighing: Weighing) -> dict[str, str]:
    """What is clever about a weighing, by the name of each idea.

    The reader of typed plans knows the first two sentences word for word, since exports have them.
    """
    found = {}
    if spare := makeweights(known, weighing):
        found["makeweight"] = makeweight_template(len(spare)).format(balls=abridged(listed_balls(spare)))
    if moved := _moved(known, results, weighing):
        template = ngettext(
            "Idea: ball {balls} changes pans, so the tilt reverses only if the fake has moved.",
            "Idea: balls {balls} change pans, so the tilt reverses only if the fake has moved.",
            len(moved),
        )
        found["swap"] = template.format(balls=abridged(listed_balls(moved)))
    if known.puzzle.lies and (number := _repeated(results, weighing)):
        found["repeat"] = repeat_template().format(number=number)
    return found


def makeweight_template(balls: int) -> str:
    return ngettext(
        "Idea: ball {balls} is known to be genuine, so it can serve as a makeweight.",
        "Idea: balls {balls} are known to be genuine, so they can serve as makeweights.",
        balls,
    )


def repeat_template() -> str:
    return _("Idea: this repeats weighing {number}, in case the balance lied.")


def makeweights(known: Knowledge, weighing: Weighing) -> BallSet:
    """The genuine balls of a weighing that has some on just one pan of a balance."""
    genuine = known.marks()[Mark.GENUINE]
    left, right = weighing.left & genuine, weighing.right & genuine
    return BallSet() if bool(left) == bool(right) or known.solved or weighing.on_platter else left | right


def mixes_heavy_and_light(known: Knowledge, weighing: Weighing) -> bool:
    marks = known.marks()
    return any(pan & marks[Mark.HEAVY] and pan & marks[Mark.LIGHT] for pan in (weighing.left, weighing.right))


def _moved(known: Knowledge, results: Sequence[Result], weighing: Weighing) -> BallSet:
    """The suspects that change pans after a tilt, in a weighing that mixes those that sank and rose."""
    tilted = results and results[-1].outcome is not Outcome.BALANCED
    if not (tilted and isinstance(known, Classes) and mixes_heavy_and_light(known, weighing)):
        return BallSet()
    before = results[-1].weighing
    return ((weighing.left & before.right) | (weighing.right & before.left)) - known.marks()[Mark.GENUINE]


def _repeated(results: Sequence[Result], weighing: Weighing) -> int:
    """The number of the last weighing that had the same pans, or 0."""
    pans = {weighing.left, weighing.right}
    same = (number for number, (made, _shown) in enumerate(results, 1) if {made.left, made.right} == pans)
    return max(same, default=0)


def _method(plan: Plan, known: Knowledge, weighing: Weighing) -> str:
    if isinstance(strategy := plan.finding.strategy, Exhaustive) and isinstance(known, Classes):
        return _exhaustive(strategy, known, weighing)
    return {
        Method.DIRECT: _("The direct method puts a third of each kind of suspect on each pan."),
        Method.FIXED: _(
            "This weighing was chosen in advance, so it is made whatever the earlier ones showed."
        ),
        None: _("This weighing is from your own plan."),
    }.get(plan.method, "")


def _exhaustive(method: Exhaustive, known: Classes, weighing: Weighing) -> str:
    choice = method.choice(known.counts)
    if choice.stopped_early:
        tried = ngettext(
            "The exhaustive method tried this weighing first, and stopped, "
            "since none can split the cases more evenly.",
            "The exhaustive method tried {count:,} weighings, and stopped at this one, "
            "since none can split the cases more evenly.",
            choice.tried,
        )
    else:
        tried = ngettext(
            "The exhaustive method had only this weighing to try.",
            "The exhaustive method tried all {count:,} weighings, and this one splits the cases most evenly.",
            choice.tried,
        )
    if choice.runner_up is None:
        return tried.format(count=choice.tried)
    other = known.weighing_for(choice.runner_up)
    template = (
        _("It leaves {own}; the runner-up, {other}, leaves {others}.")
        if choice.runner_up_is_proved
        else _("It leaves {own}; another good one, {other}, leaves {others}.")
    )
    compared = template.format(
        own=_split(known, weighing), other=weighing_phrase(other, brief=True), others=_split(known, other)
    )
    return sentences(tried.format(count=choice.tried), compared)


def _split(known: Classes, weighing: Weighing) -> str:
    split = known.split(weighing)
    template = (
        _("{sizes} cases ({bits:.2f} bits learnt on average)") if wording().bits else _("{sizes} cases")
    )
    return template.format(sizes=" / ".join(f"{size:,}" for size in split), bits=entropy(split))
