"""What the solver or the verifier found about weights or bags, and why it is so."""

from collections.abc import Iterable

from balance_app.search import Control, Status
from balance_app.text.common import abridged, sentences, stop_sentence
from balance_app.text.language import N_, _, ngettext
from balance_app.text.weights.statement import coins_sentence, cost_phrase, listed, loss_sentence
from balance_app.weights import (
    BagsPuzzle,
    Document,
    Fake,
    Fault,
    Flaw,
    Least,
    Pans,
    Proof,
    Puzzle,
    Reach,
    Result,
    WeightsPuzzle,
    read_document,
    verify,
)
from balance_app.weights.model.numbers import runs_text
from balance_app.weights.solvers.bounds import (
    bag_sets,
    largest_bound,
    least_take,
    mass_to_reach,
    masses_needed,
    most_masses,
    moving_bags,
)

_FLAWS = {
    Flaw.NOT_ALLOWED: N_("The rules of the puzzle do not allow the numbers {numbers}."),
    Flaw.MISSED_LOAD: N_("The weights {numbers} fail on a load of {value:,} g."),
    Flaw.SAME_READING: N_("If you take {numbers}, two cases give the same reading, {value:+,} g."),
    Flaw.WRONG_BOUND: N_("Its own answer needs only {value:,}, so its “lower_bound” is wrong."),
    Flaw.WRONG_STATUS: N_("Its “status” does not fit its answer."),
    Flaw.WRONG_SETS: N_("Its “sets” repeat a set, leave out its own answer, or differ in size."),
    Flaw.WRONG_REACH: N_("Its “reach” is not what the weights {numbers} reach."),
}


def headline(result: Result) -> str:
    """The answer, and how much of it is proved."""
    puzzle, bound = result.puzzle, result.lower_bound
    if bound is None:
        return _("It cannot be done under these rules.")
    if result.status is Status.IMPOSSIBLE:
        cannot = _("It cannot be done with {cost}.").format(cost=cost_phrase(puzzle, result.most or 0))
        if result.numbers is None or result.cost is None:
            return cannot
        can = (
            _("It needs {cost}, such as {numbers}.")
            if result.cost == bound
            else _("One way, which may not be the best, is {numbers} ({cost}).")
        )
        return sentences(
            cannot, can.format(cost=cost_phrase(puzzle, result.cost), numbers=listed(result.numbers))
        )
    stopped = stop_sentence(result.stopped) if result.stopped else ""
    at_least = _("Any answer needs at least {cost}.").format(cost=cost_phrase(puzzle, bound))
    if result.numbers is None or result.cost is None:
        return sentences(stopped, _("No answer was found, but there may be one."), at_least)
    answer = (
        _("Use {cost}: {numbers} g.")
        if isinstance(puzzle, WeightsPuzzle)
        else _("Take {numbers} from the bags in turn: {cost}.")
        if puzzle.least is Least.TOTAL
        else _("Take {numbers} from the bags in turn: at most {cost}.")
    ).format(cost=cost_phrase(puzzle, result.cost), numbers=listed(result.numbers))
    if result.optimal:
        return sentences(answer, _("That is the fewest possible."), stopped, _sets_sentence(result))
    best = _("That is the best that was found.")
    return sentences(answer, best, at_least, stopped, _sets_sentence(result))


def _sets_sentence(result: Result) -> str:
    if result.sets is None:
        return ""
    count = len(result.sets)
    if result.sets_complete:
        template = ngettext("There is only {count:,} such set.", "There are {count:,} such sets.", count)
    else:
        template = ngettext(
            "{count:,} such set was found; there may be more.",
            "{count:,} such sets were found; there may be more.",
            count,
        )
    return template.format(count=count)


def reason_lines(result: Result) -> list[str]:
    """Why the numbers work, and why less cannot."""
    puzzle = result.puzzle
    numbers = result.numbers if result.status is Status.SOLVED else None
    if isinstance(puzzle, WeightsPuzzle):
        lines = [*_why_not_fewer_weights(puzzle, result), *_why_weights_work(puzzle, numbers or ())]
    else:
        lines = [
            _(
                "There is only one reading, so each of the {cases:,} cases needs a reading of its own. "
                "If two shared one, you could not tell which had happened."
            ).format(cases=puzzle.case_count),
            _why_takes_work(puzzle, numbers) if numbers else "",
            _why_not_fewer_coins(puzzle, result),
        ]
    return list(filter(None, lines))


def _searched(puzzle: Puzzle, bound: int | None) -> str:
    if bound is None:
        return _("A search ruled out every choice that the rules allow.")
    template = _("A search ruled out every choice with {cost} or fewer.")
    return template.format(cost=cost_phrase(puzzle, bound - 1))


def _why_not_fewer_weights(puzzle: WeightsPuzzle, result: Result) -> list[str]:
    bound = result.lower_bound
    if result.proof is Proof.SEARCH:
        return [_searched(puzzle, bound)]
    if result.proof is Proof.STONE or bound is None:
        template = (
            _("The pieces must balance {mass:,} g or more, and the whole stone weighs only {total:,} g.")
            if not puzzle.spare
            else _(
                "When the heaviest pieces are lost, {mass:,} g of the stone’s {total:,} g must be left. "
                "Even pieces of 1 g are too heavy for that."
            )
            if bound is None
            else _(
                "When the heaviest pieces are lost, {mass:,} g of the stone’s {total:,} g must be left. "
                "With fewer than {bound:,} pieces, too much is lost."
            )
        )
        return [template.format(mass=mass_to_reach(puzzle), total=puzzle.total, bound=bound)]
    if result.proof is Proof.GROWTH:
        template = _(
            "A weight can be at most 1 g more than the lighter ones that are sure to be left, or a load is "
            "missed. "
            "Growing that fast, {cost} cannot reach {load:,} g."
        )
        return [template.format(cost=cost_phrase(puzzle, bound - 1), load=puzzle.runs[0][-1])]
    return counting_lines(puzzle, bound)


def counting_lines(puzzle: WeightsPuzzle, bound: int) -> list[str]:
    """Why fewer than `bound` weights have too few ways to stand."""
    enough = bound - puzzle.spare
    if puzzle.per_pan:
        places = _(
            "Count the ways to stand the weights, with at most {count} on a pan. Each way balances one load "
            "at most."
        )
    elif puzzle.pans is Pans.BOTH:
        places = _(
            "Each weight has three places: opposite the load, beside it, or off the balance. "
            "Leaving them all off weighs nothing, so take that way away. The other ways come in pairs with "
            "left and right swapped, and each pair weighs only one load, so halve them."
        )
    else:
        places = _(
            "Each weight has two places: opposite the load, or off the balance. One way leaves the pan empty."
        )
    counts = [_ways_sentence(puzzle, weights) for weights in (enough - 1, enough) if weights]
    needed = (
        ngettext(
            "One mass can tell a load from the loads on either side, so {loads:,} loads need only {count:,} "
            "mass.",
            "One mass can tell a load from the loads on either side, so {loads:,} loads need only {count:,} "
            "masses.",
            masses_needed(puzzle),
        )
        if puzzle.infer
        else ngettext(
            "There is {count:,} load to balance.", "There are {count:,} loads to balance.", puzzle.load_count
        )
    ).format(loads=puzzle.load_count, count=masses_needed(puzzle))
    spare = _("That takes at least {enough} even after you lose {count}, so you need at least {bound}.")
    spare = spare.format(enough=cost_phrase(puzzle, enough), count=puzzle.spare, bound=bound)
    return [places.format(count=puzzle.per_pan), sentences(needed, *counts, spare if puzzle.spare else "")]


def _ways_sentence(puzzle: WeightsPuzzle, weights: int) -> str:
    count, both = most_masses(puzzle, weights), puzzle.pans is Pans.BOTH
    if puzzle.per_pan:
        template = _("With {cost} you can balance at most {count:,}.")
    elif both:
        template = _(
            "With {cost} there are {ways:,} ways, which balance at most ({ways:,} − 1) ÷ 2 = {count:,}."
        )
    else:
        template = _("With {cost} there are {ways:,} ways, which balance at most {ways:,} − 1 = {count:,}.")
    return template.format(cost=cost_phrase(puzzle, weights), ways=(2 + both) ** weights, count=count)


def _why_spares_work(puzzle: WeightsPuzzle, weights: tuple[int, ...], base: int) -> str:
    def sure(count: int) -> int:
        """What the lightest `count` weigh after the worst loss."""
        return sum(weights[: max(0, count - puzzle.spare)])

    if puzzle.per_pan or any(weight > (base - 1) * sure(at) + 1 for at, weight in enumerate(weights)):
        return _("Every possible loss was checked, and the weights that are left always work.")
    return _(
        "Whatever is lost, the lighter weights that are left can fill the gap below each heavier one. At "
        "least {sum:,} g is left, so they balance every load up to that."
    ).format(sum=sure(len(weights)))


def _why_weights_work(puzzle: WeightsPuzzle, weights: tuple[int, ...]) -> list[str]:
    base = 3 if puzzle.pans is Pans.BOTH else 2
    if weights and puzzle.spare:
        return [_why_spares_work(puzzle, weights, base)]
    if len(weights) < 2 or puzzle.per_pan:
        return []
    unit = weights[0]
    if weights != tuple(unit * base**power for power in range(len(weights))):
        if any(weight > (base - 1) * sum(weights[:at]) + 1 for at, weight in enumerate(weights)):
            return []
        return [
            _(
                "No weight is so heavy that the lighter ones cannot fill the gap below it, so they balance "
                "every load up to {sum:,} g."
            ).format(sum=sum(weights))
        ]
    works = (
        _(
            "Each weight is three times the last. Added, taken away or left off, they make every multiple "
            "of {unit:,} g up to {sum:,} g."
        )
        if base == 3
        else _(
            "Each weight is twice the last. Added or left off, they make every multiple of {unit:,} g up to "
            "{sum:,} g."
        )
    )
    if unit == 1:
        works = (
            _(
                "Each weight is three times the last. Added, taken away or left off, they make every load "
                "up to {sum:,} g."
            )
            if base == 3
            else _("Each weight is twice the last. Added or left off, they make every load up to {sum:,} g.")
        )
    same = _(
        "Counting in threes like this is called base three. It also finds the fake ball: there each weighing "
        "has three results, as here each weight has three places."
    )
    return [works.format(unit=unit, sum=sum(weights)), same if base == 3 else ""]


def _why_takes_work(puzzle: BagsPuzzle, takes: tuple[int, ...]) -> str:
    if puzzle.fake_counts[-1] == 1:
        works = _("The scale is out by 1 g for each coin from the false bag, so the reading names the bag.")
    elif takes == tuple(2**power for power in range(puzzle.bags)):
        works = _(
            "Each bag gives one more coin than all before it together, so the reading, written in base two, "
            "names the false bags."
        )
    else:
        works = _(
            "The scale is out by 1 g for each false coin, and no two sets of bags that could be false give "
            "the same number of coins."
        )
    return sentences(
        works, _("Its sign says whether they are heavy or light.") if puzzle.fake is Fake.EITHER else ""
    )


def _why_not_fewer_coins(puzzle: BagsPuzzle, result: Result) -> str:
    bound = result.lower_bound
    if result.proof is Proof.SEARCH:
        return _searched(puzzle, bound)
    if not moving_bags(puzzle):
        return _("With no coin on the scale, there is nothing to read.")
    by_largest = bound is None or puzzle.least is Least.LARGEST
    if result.proof is Proof.DIFFERENT:
        why = (
            _(
                "Every bag must give a different number of coins, and at least one. The smallest such "
                "numbers are 1 to {last:,}."
            )
            if least_take(puzzle)
            else _(
                "Every bag must give a different number of coins. The smallest such numbers are 0 to "
                "{last:,}."
            )
        )
    elif result.proof is Proof.MIDDLE:
        why = _(
            "In at least {largest:,} cases, one bag takes the false coins past half of all the coins. Their "
            "readings must all differ, so some bag must give at least {largest:,} coins."
        )
    elif by_largest:
        why = _(
            "{sets:,} different readings must spread over {spread:,} g. One case has at most {moving} false "
            "bags that another lacks, so some bag must give at least {largest:,} coins."
        )
    else:
        why = _(
            "{sets:,} different readings must spread over {spread:,} g, and that takes at least {spread:,} "
            "coins."
        )
    sets = bag_sets(puzzle)
    why = why.format(
        last=puzzle.bags - 1 + least_take(puzzle),
        largest=largest_bound(puzzle)[0],
        sets=sets,
        spread=sets - 1,
        moving=moving_bags(puzzle),
    )
    return sentences(why, coins_sentence(puzzle) if bound is None else "")


def _runs(runs: Iterable[range]) -> str:
    return abridged(runs_text(runs, _(", ")), 600)


def reach_lines(reach: Reach) -> list[str]:
    """What given weights balance and, if loads were asked about, which of them fail."""
    reached = (
        ngettext(
            "The weights {weights} g can balance {count:,} load: {loads} g.",
            "The weights {weights} g can balance {count:,} different loads: {loads} g.",
            reach.count,
        )
        if reach.count
        else _("The weights {weights} g cannot be sure to balance any load.")
    )
    lines = [reached.format(weights=listed(reach.weights), count=reach.count, loads=_runs(reach.runs))]
    if reach.failed:
        count = sum(run.stop - run.start for run in reach.failed)
        failed = (
            _("They cannot tell {count:,} of the loads from a neighbour: {loads} g.")
            if reach.puzzle.infer
            else _("They fail on {count:,} of the loads: {loads} g.")
        )
        lines.append(failed.format(count=count, loads=_runs(reach.failed)))
    elif reach.failed is not None:
        lines.append(_("They work for every load that was asked for."))
    return lines


def verify_document(text: str, control: Control) -> tuple[bool, str]:
    """Whether a `balance-weights` file holds, and the verdict."""
    document = read_document(text)
    fault = verify(document, control)
    return fault is None, _valid_text(document) if fault is None else _fault_text(fault)


def _fault_text(fault: Fault) -> str:
    return sentences(
        _("The file is wrong."),
        loss_sentence(fault.lost),
        _(_FLAWS[fault.flaw]).format(numbers=listed(fault.numbers), value=fault.value),
    )


def _valid_text(document: Document) -> str:
    puzzle = document.puzzle
    if document.reach:
        return _("Valid: the weights reach just what the file says.")
    if isinstance(puzzle, BagsPuzzle):
        valid = _("Valid: each of the {count:,} cases has a reading of its own.").format(
            count=puzzle.case_count
        )
    else:
        count = len(document.sets or [document.weights])
        valid = ngettext(
            "Valid: {count:,} set of weights was checked, and it works for every load.",
            "Valid: {count:,} sets of weights were checked, and each works for every load.",
            count,
        ).format(count=count)
    unchecked = [
        (document.lower_bound, _("Not checked: that fewer cannot do it (lower_bound).")),
        (document.sets_complete, _("Not checked: that there are no other sets (sets_complete).")),
    ]
    return "\n".join([valid, *(line for claimed, line in unchecked if claimed)])
