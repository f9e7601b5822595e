"""Ball puzzles, weighings, answers and plans in words."""

from collections.abc import Sequence
from dataclasses import replace

from balance_app.balls import (
    Case,
    Goal,
    Knowledge,
    Mark,
    Method,
    Plan,
    Puzzle,
    Result,
    Weighing,
)
from balance_app.balls.model.descriptions import is_sorting
from balance_app.balls.referee import lies_told
from balance_app.search import Status
from balance_app.text.balls.cases import ball_list, case_phrase, listed_balls
from balance_app.text.balls.proofs import proof_lines, proof_sentence
from balance_app.text.balls.statement import puzzle_statement
from balance_app.text.common import abridged, sentences, stop_sentence, weighings, weighings_to_make
from balance_app.text.instruments import outcome_name
from balance_app.text.language import N_, _, ngettext, pgettext
from balance_app.text.wording import wording

PRESET_TITLES = {
    "classic": N_("Classic: 12 balls"),
    "nine_heavy": N_("9 balls, one heavy"),
    "eight_or_none": N_("8 balls, one light or none"),
    "twelve_or_none": N_("12 balls, maybe no fake"),
    "thirteen": N_("13 balls"),
    "thirteen_find": N_("13 balls, only find the fake"),
    "thirteen_genuine": N_("13 balls and a genuine one"),
    "fourteen_find_genuine": N_("14 balls and a genuine one, only find"),
    "small_pans": N_("20 balls, 3 to a pan"),
    "thirty_nine": N_("39 balls"),
    "hundred_twenty": N_("120 balls"),
    "two_in_seven": N_("7 balls, two heavy"),
    "two_in_thirteen": N_("13 balls, two heavy"),
    "lying_balance": N_("9 balls and a balance that may lie once"),
    "weighed_twice": N_("19 balls, each weighed at most twice"),
    "up_to_two": N_("6 balls, up to two heavy"),
    "all_alike": N_("Are 10 balls all alike?"),
    "one_genuine": N_("4 light among 100: point to a genuine one"),
    "which_way": N_("101 balls: is the fake heavy or light?"),
    "digital": N_("5 balls on a digital scale"),
    "heavy_and_light": N_("9 balls, one heavy and one light"),
    "three_pairs": N_("Three pairs, one heavy in each"),
    "gold_and_silver": N_("13 that may be heavy, 12 that may be light"),
    "neighbours": N_("10 in a row, two light neighbours"),
    "sort_five": N_("Sort 5 balls by mass"),
    "ring": N_("10 in a ring: are the two fakes neighbours?"),
    "labels": N_("Are the labels 1 to 4 g right?"),
}


def method_name(method: Method) -> str:
    return {
        Method.OPTIMAL: _("Optimal"),
        Method.EXHAUSTIVE: _("Exhaustive"),
        Method.DIRECT: _("Direct"),
        Method.FIXED: _("Fixed plan"),
    }[method]


def method_summary(method: Method) -> str:
    return {
        Method.OPTIMAL: _("Finds the fewest weighings, and proves that fewer cannot work."),
        Method.EXHAUSTIVE: _("Tries every weighing at each step, and takes the one that tells most."),
        Method.DIRECT: _("Puts a third of the suspects on each pan, with no search."),
        Method.FIXED: _("Chooses every weighing in advance, before any outcome is known."),
    }[method]


def mark_name(mark: Mark) -> str:
    return {
        Mark.EITHER: _("may be either"),
        Mark.HEAVY: _("may be heavy"),
        Mark.LIGHT: _("may be light"),
        Mark.GENUINE: _("genuine"),
    }[mark]


def against(left: str, right: str) -> str:
    """Two lists of balls as a weighing. With nothing on the `right`, it is one on a digital scale."""
    if left and not right:
        return _("{balls} on the scale").format(balls=left)
    return _("{left} against {right}").format(left=left, right=right)


def weighing_phrase(weighing: Weighing, *, brief: bool = False) -> str:
    left, right = ball_list(weighing.left), ball_list(weighing.right)
    return against(abridged(left, 60), abridged(right, 60)) if brief else against(left, right)


def weighing_heading(number: int, weighing: Weighing, *, brief: bool = False) -> str:
    """As one says it aloud. A tree has no room for that in every language."""
    return _("Weighing {number}: {weighing}").format(
        number=number, weighing=pans_phrase(weighing, brief=brief)
    )


def pans_phrase(weighing: Weighing, *, brief: bool = False) -> str:
    if weighing.on_platter:
        return weighing_phrase(weighing, brief=brief)
    left, right = (listed_balls(pan) for pan in (weighing.left, weighing.right))
    template = pgettext("said aloud", "{left} against {right}")
    return (
        template.format(left=abridged(left, 60), right=abridged(right, 60))
        if brief
        else template.format(left=left, right=right)
    )


def suspects_left(knowledge: Knowledge) -> str:
    """Where each case is one ball, it speaks of balls and not of cases."""
    if not (each_case_is_a_ball(knowledge.puzzle) and knowledge.case_count > 1):
        return cases_left(knowledge.case_count)
    return _("the fake is one of {count:,} balls").format(count=knowledge.case_count)


def each_case_is_a_ball(puzzle: Puzzle) -> bool:
    return puzzle.fake_counts == (1,) and len(puzzle.differences) == 1 and puzzle.goal.finds_all


def cases_left(count: int) -> str:
    return ngettext("{count:,} case left", "{count:,} cases left", count).format(count=count)


def answer_sentence(answer: Case) -> str:
    return _("Answer: {case}.").format(case=case_phrase(answer))


def lies_sentence(case: Case, results: Sequence[Result]) -> str:
    """Which weighings lied and how, if this case is the truth."""
    told = [
        _("Weighing {number} lied: it showed “{shown}”, and should have shown “{true}”.").format(
            number=index + 1,
            shown=outcome_name(results[index].outcome),
            true=outcome_name(results[index].weighing.outcome_for(case)),
        )
        for index in lies_told(case, results)
    ]
    return sentences(*told) or _("The balance did not lie.")


def given_sentence(result: Result) -> str:
    left, right = (ball_list(pan) for pan in (result.weighing.left, result.weighing.right))
    symbol = result.outcome.symbol
    shown = f"{symbol} {right}" if right else _("reads {reading}").format(reading=symbol)
    return _("Given: {result}").format(result=f"{left} {shown}")


def knowledge_sentence(knowledge: Knowledge) -> str:
    if is_sorting(knowledge.puzzle):
        template = ngettext(
            "{count:,} order is still possible.", "{count:,} orders are still possible.", knowledge.case_count
        )
        return template.format(count=knowledge.case_count)
    marks = (
        _("{mark}: {balls}").format(mark=mark_name(mark), balls=ball_list(balls))
        for mark, balls in knowledge.marks().items()
        if balls
    )
    template = _("{cases}, {bits:.2f} bits ({marks}).") if wording().bits else _("{cases} ({marks}).")
    return template.format(
        cases=cases_left(knowledge.case_count), bits=knowledge.bits, marks=_("; ").join(marks)
    )


def has_gap(plan: Plan) -> bool:
    """Whether a method that seeks the fewest weighings has a plan that is not proved to take them."""
    seeks_fewest = plan.method in (Method.OPTIMAL, Method.FIXED)
    return seeks_fewest and plan.status is Status.SOLVED and not plan.optimal


def headline_within(plan: Plan, allowed: int | None, *, searching: bool = False) -> str:
    """The plan's headline, after a sentence that the weighings `allowed` are too few, if that is proved."""
    limited = replace(plan, most_weighings=allowed)
    headline = plan_headline(plan, searching=searching)
    if limited.status is not Status.IMPOSSIBLE or plan.status is Status.IMPOSSIBLE:
        return headline
    if plan.optimal and plan.weighings:
        headline = _("It needs {weighings}.").format(weighings=weighings(plan.weighings))
    return sentences(plan_headline(limited), headline)


def plan_headline(plan: Plan, *, searching: bool = False) -> str:
    """How the search ended, or how it stands, in one line. It says "the fewest" only where that is proved."""
    if plan.status is Status.IMPOSSIBLE:
        if plan.lower_bound is None or plan.most_weighings is None:
            return _("Impossible in any number of weighings.")
        return _("Impossible in {weighings}.").format(weighings=weighings(plan.most_weighings))
    assert plan.lower_bound is not None
    if plan.weighings is None:
        return _("Stopped without a plan; at least {needed:,} needed.").format(needed=plan.lower_bound)
    more = ngettext("{count:,} more weighing", "{count:,} more weighings", plan.weighings)
    taken = more.format(count=plan.weighings) if plan.given else weighings_to_make(plan.weighings)
    if plan.method is None:
        taken = _("This plan takes {weighings}").format(weighings=taken)
    if plan.optimal:
        finds = plan.method and plan.weighings and plan.puzzle.goal in (Goal.NAME, Goal.FIND)
        template = _fewest_to_find() if finds else _("{weighings}, the fewest possible.")
        return template.format(weighings=taken)
    if searching:
        template = _("{weighings}; at least {needed:,} needed. Still looking for a shorter plan…")
    elif has_gap(plan):
        template = _("{weighings}; at least {needed:,} needed. The fewest is not proved.")
    else:
        template = _("{weighings}; at least {needed:,} needed.")
    return template.format(weighings=taken, needed=plan.lower_bound)


def following_sentence(followed: Plan, best: Plan) -> str:
    """For a player who has begun on a plan that the search has since bettered."""
    if not followed.weighings or followed.weighings == best.weighings:
        return ""
    template = _(
        "You are following an earlier plan, which takes {weighings}. Go back to see the shorter one."
    )
    return template.format(weighings=weighings(followed.weighings))


def _fewest_to_find() -> str:
    """The headline of a shortest plan to find a fake, for which Chinese schools have a set phrase."""
    return pgettext("to find the fake", "{weighings}, the fewest possible.")


def headline_says(headline: str, count: int) -> bool:
    """Whether `headline` is that of a solver's plan from the start that takes `count` weighings."""
    return headline.removeprefix(_fewest_to_find().partition("{")[0]).startswith(weighings_to_make(count))


def plan_reason(plan: Plan) -> str:
    """Why fewer weighings fail, or why the search stopped."""
    if plan.status is not Status.STOPPED:
        return proof_sentence(plan.proof) if plan.proof else ""
    stopped, found = plan.finding.stopped, plan.finding.weighings
    parts = [stop_sentence(stopped)] if stopped else []
    if found is not None:
        template = _(
            "The best plan that this method found takes {weighings}. A shorter one is not ruled out."
        )
        parts.append(template.format(weighings=weighings(found)))
    return sentences(*parts)


def plan_summary(plan: Plan) -> list[str]:
    """Lines that state the puzzle, what is known, the result and the reason for it."""
    lines = [puzzle_statement(plan.puzzle)]
    if plan.given:
        lines += [given_sentence(result) for result in plan.given]
        lines.append(knowledge_sentence(plan.start))
    lines.append(plan_headline(plan))
    if plan.proof and plan.status is not Status.STOPPED:
        lines += proof_lines(plan.proof)
    if plan.status is Status.STOPPED:
        lines.append(plan_reason(plan))
    if plan.method is Method.EXHAUSTIVE:
        lines.append(_("Weighings examined: {count:,}.").format(count=plan.examined))
    if plan.status is Status.SOLVED and (plan.given or plan.start.solved):
        lines.append(next_step_sentence(plan))
    return lines


def next_step_sentence(plan: Plan) -> str:
    if plan.status is not Status.SOLVED:
        return ""
    if weighing := plan.root.weighing:
        return _("Weigh {weighing} next.").format(weighing=weighing_phrase(weighing))
    return answer_sentence(plan.start.answer())
