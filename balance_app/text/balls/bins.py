"""The bins of a weighing, in words."""

from balance_app.balls import Case, Direction, Goal
from balance_app.balls.coach.bins import Bin, Sorting
from balance_app.balls.model.information import patterns
from balance_app.text.balls.cases import case_phrase
from balance_app.text.balls.game import false_phrase
from balance_app.text.balls.plans import each_case_is_a_ball
from balance_app.text.common import abridged, sentences
from balance_app.text.instruments import bin_name
from balance_app.text.language import _, ngettext, pgettext
from balance_app.text.wording import wording


def chip_label(answer: Case) -> str:
    """A few characters. Balls whose masses all differ stand in order of mass."""
    label = wording().label
    match answer.about:
        case Goal.WHICH:
            return abridged(answer.label, 14)
        case Goal.COUNT:
            return f"{answer.count:,}"
        case Goal.DIRECTION | Goal.BALL:
            return {
                Direction.HEAVY: pgettext("answer", "heavy"),
                Direction.LIGHT: pgettext("answer", "light"),
                Direction.EITHER: pgettext("answer", "both"),
                None: pgettext("answer", "genuine"),
            }[answer.direction]
    if not set(answer.differences) <= {1, -1}:
        if 1 < len(set(answer.differences)) == len(answer.fakes) and answer.direction:
            return "<".join(map(label, sorted(answer.fakes, key=answer.by_ball.__getitem__)))
        return " ".join(f"{label(ball)}({difference:+d})" for ball, difference in answer.by_ball.items())
    return ",".join(map(label, answer.fakes)) or "–"


def chip_phrase(held: Bin, answer: Case) -> str:
    if not held.false:
        return case_phrase(answer)
    false = held.false[held.listed.index(answer)]
    return _("If {case}: {false}").format(case=case_phrase(answer), false=false_phrase(false))


def bin_note(sorting: Sorting, held: Bin) -> str:
    """What the size of a bin does not tell."""
    goal = sorting.puzzle.goal
    if not (held.size and sorting.ready):
        return ""
    if held.demand:
        return ngettext(
            "{count:,} possibility with lies", "{count:,} possibilities with lies", held.demand
        ).format(count=held.demand)
    if goal.points:
        return "✓ " + _("you could answer") if held.solved else _("not sure yet")
    if goal.finds_all or sorting.counts_cases:
        return ""
    return ngettext("{count:,} case", "{count:,} cases", held.cases).format(count=held.cases)


def remaining_phrase(sorting: Sorting, count: int) -> str:
    cases = ngettext("{count:,} case", "{count:,} cases", count)
    answers = ngettext("{count:,} answer", "{count:,} answers", count)
    return (cases if sorting.counts_cases else answers).format(count=count)


def pool_phrase(sorting: Sorting) -> str:
    if each_case_is_a_ball(sorting.puzzle) and sorting.total > 1:
        return _("The fake is one of these {count:,} balls").format(count=sorting.total)
    return _("Still possible: {remaining}").format(remaining=remaining_phrase(sorting, sorting.total))


def room_phrase(sorting: Sorting) -> str:
    """Empty where counting sets no limit."""
    lying = sorting.left and any(each.demand for each in sorting.bins)
    if sorting.left is None or (sorting.room is None and not lying):
        return ""
    if not sorting.left:
        return _("the last weighing must leave only 1")
    return ngettext(
        "{count} more weighing can separate only {room:,}",
        "{count} more weighings can separate only {room:,}",
        sorting.left,
    ).format(count=sorting.left, room=patterns(sorting.left))


def sorting_sentence(sorting: Sorting) -> str:
    """What the pans risk, by counting. A bin that fits may still be too hard, so that is no promise."""
    fullest = max(sorting.overfull or sorting.bins, key=lambda each: each.demand or each.size)
    outcome, remaining = bin_name(fullest.outcome), remaining_phrase(sorting, fullest.size)
    if sorting.puzzle.goal.points:
        if sorting.overfull:
            return _("“{outcome}” would leave you unsure, and this is the last weighing.").format(
                outcome=outcome
            )
        possible = [each.solved for each in sorting.bins if each.size]
        template = _("Ready to weigh: you could answer after {count:,} of its {outcomes:,} outcomes.")
        return template.format(count=sum(possible), outcomes=len(possible))
    if not sorting.overfull:
        most = remaining_phrase(sorting, max(each.size for each in sorting.bins))
        return _("Ready to weigh: at most {remaining} will be left.").format(remaining=most)
    if fullest.demand:
        template = _(
            "“{outcome}” would leave {remaining}, or {demand:,} possibilities with lies, and {room}."
        )
    else:
        template = _("“{outcome}” would leave {remaining}, and {room}.")
    risk = template.format(
        outcome=outcome, remaining=remaining, demand=fullest.demand, room=room_phrase(sorting)
    )
    return sentences(risk, _why_room(sorting))


def _why_room(sorting: Sorting) -> str:
    if sorting.left not in (2, 3, 4) or sorting.room != patterns(sorting.left):
        return ""
    product = " × ".join("3" * sorting.left)
    return _("Each has 3 outcomes: {product} = {room}.").format(product=product, room=sorting.room)


def sorting_description(sorting: Sorting) -> str:
    """For a screen reader."""
    if sorting.pooled:
        return pool_phrase(sorting)
    sizes = (
        _("{outcome}: {text}").format(
            outcome=bin_name(each.outcome), text=remaining_phrase(sorting, each.size)
        )
        for each in sorting.bins
    )
    return _("; ").join(filter(None, (*sizes, room_phrase(sorting))))
