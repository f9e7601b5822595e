"""Where the weights stand for each load, or which case gives each reading, as a table."""

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate, chain, compress, islice
from math import comb, gcd
from typing import NamedTuple

from msgspec.structs import replace

from balance_app.export.subject import Table
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.common import sentences
from balance_app.text.weights.statement import case_phrase
from balance_app.weights import BagCase, BagsPuzzle, Pans, Puzzle, WeightsPuzzle, reach
from balance_app.weights.model.numbers import merged, runs_text
from balance_app.weights.model.reach import Sides, balanced_masses, gaps, placing, readings

_MOST_MASS = 300_000
"""Of the weights together, where every mass that they balance is worked out."""
_MOST_HEAVY_WEIGHTS = 10
"""Where they are heavier, so that their sums are few enough to list."""
_MOST_WORK, _BITS_A_STEP, _STEPS_TO_READ = 5 * 10**9, 10_000, 20
"""In bits that are shifted. Any step costs some, and reading off the masses costs some steps."""
_MOST_SHARING = 4


def first_loads(puzzle: WeightsPuzzle, count: int) -> WeightsPuzzle:
    runs = merged(range(load, load + 1) for load in islice(puzzle.each_load(), count))
    return replace(puzzle, loads=runs_text(runs))


def deciding_weights(puzzle: WeightsPuzzle, weights: Sequence[int]) -> Sequence[int] | None:
    """Weights that are light enough to work with and do as well on these loads; `None` if none are known."""
    if _is_quick(puzzle, weights):
        return weights
    rising = sorted(weights)
    for most in 4 * puzzle.heaviest, 30 * puzzle.heaviest, _MOST_MASS:
        light = rising[: sum(total <= most for total in accumulate(rising))]
        if _is_quick(puzzle, light) and not gaps(puzzle, light):
            return light
    return None


def _is_quick(puzzle: WeightsPuzzle, weights: Sequence[int]) -> bool:
    """Whether `gaps`, which cannot be cancelled, takes under a second or so."""
    count, piles = len(weights), min(puzzle.per_pan or 0, len(weights)) + 1
    steps = comb(count, min(puzzle.spare, count // 2)) * (count * piles**2 + _STEPS_TO_READ)
    return sum(weights) <= _MOST_MASS and steps * (sum(weights) + _BITS_A_STEP) <= _MOST_WORK


def rule_step(puzzle: WeightsPuzzle, weights: Sequence[int]) -> int | None:
    """If one simple rule balances every multiple of some mass, up to the weights' total: that mass."""
    step, lighter = gcd(*weights), 0
    for weight in sorted(weights):
        if weight > step + lighter * (2 if puzzle.pans is Pans.BOTH else 1):
            return None
        lighter += weight
    return step if weights and (puzzle.per_pan or len(weights)) >= len(weights) else None


def rule_lines(puzzle: WeightsPuzzle, weights: Sequence[int]) -> list[str]:
    if not (step := rule_step(puzzle, weights)):
        return []
    job = (
        _("To balance any load up to {total:,} g, take the weights in turn, heaviest first.")
        if step == 1
        else _(
            "To balance any multiple of {step:,} g up to {total:,} g, "
            "take the weights in turn, heaviest first."
        )
    )
    rule = _(
        "If the pans differ by more than all the weights still to come, put this one on the lighter pan. "
        "Otherwise leave it off."
    )
    mass = min(puzzle.heaviest, sum(weights)) * 5 // 7 // step * step or step
    return [
        sentences(job.format(step=step, total=sum(weights)), rule),
        balance_sentence(mass, placings(puzzle, weights)),
    ]


def _by_rule(weights: Sequence[int], mass: int) -> Sides | None:
    sides, to_come = [0] * len(weights), sum(weights)
    for at in sorted(range(len(weights)), key=weights.__getitem__, reverse=True):
        to_come -= weights[at]
        if abs(mass) > to_come:
            sides[at] = 1 if mass > 0 else -1
            mass -= sides[at] * weights[at]
    return None if mass else tuple(sides)


class Placings(NamedTuple):
    masses: Sequence[int]
    """All that can be balanced, rising from 0."""
    sides: Callable[[int], Sides | None]
    weights: Sequence[int]

    def pans(self, mass: int) -> tuple[list[int], list[int]] | None:
        """The weights beside the load, and those opposite it, heaviest first."""
        if self.masses[bisect(self.masses, mass) - 1] != mass or (sides := self.sides(mass)) is None:
            return None
        placed = sorted(zip(self.weights, sides, strict=True), reverse=True)
        return [each for each, side in placed if side < 0], [each for each, side in placed if side > 0]


def placings(puzzle: WeightsPuzzle, weights: Sequence[int]) -> Placings | None:
    """`None` if the weights are too many and too heavy to work with."""
    puzzle = replace(puzzle, spare=0, total=None)
    if step := rule_step(puzzle, weights):
        return Placings(range(0, sum(weights) + 1, step), partial(_by_rule, weights), weights)
    if sum(weights) > _MOST_MASS and len(weights) <= _MOST_HEAVY_WEIGHTS:
        runs = reach(puzzle, weights).runs
        return Placings([0, *chain(*runs)], partial(placing, puzzle, weights), weights)
    if (light := deciding_weights(puzzle, weights)) is None:
        return None
    flags = f"{balanced_masses(puzzle, light):b}"[::-1]
    masses = [mass for mass, flag in enumerate(flags) if flag == "1"]
    return Placings(masses, partial(placing, puzzle, light), light)


def added(masses: Iterable[int]) -> str:
    return " + ".join(map(str, masses))


def balance_sentence(load: int, placed: Placings | None) -> str:
    """Nothing if the load cannot be balanced."""
    if not (pans := placed and placed.pans(load)):
        return ""
    template = _("A load of {load:,} g balances like this: {left} = {right}.")
    return template.format(load=load, left=added([load, *pans[0]]), right=added(pans[1]))


def table(puzzle: Puzzle, numbers: Sequence[int], most: int, control: Control) -> tuple[Table | None, str]:
    """At most `most` rows, and a sentence that says what is left out, if anything is."""
    if isinstance(puzzle, BagsPuzzle):
        found = readings(puzzle, numbers)
        rows: list[list[str | int]] = [
            [reading, _cases_text(cases)] for reading, cases in islice(found.items(), most)
        ]
        part = _("The table has only the first {shown:,} of the {count:,} readings.")
        cut = part.format(shown=most, count=len(found)) if len(found) > most else ""
        return Table([_("Reading (g)"), _("What it means")], rows), cut
    shown = first_loads(puzzle, most)
    if not (placed := placings(shown, numbers)):
        return None, _("There is no table, because these weights are too many and too heavy to list.")
    part = _("The table has only the first {shown:,} of the {count:,} loads.")
    cut = part.format(shown=most, count=puzzle.load_count) if puzzle.load_count > most else ""
    return _load_table(puzzle, shown.each_load(), placed, control), cut


def _cases_text(cases: Sequence[BagCase]) -> str:
    named = _("; or ").join(map(case_phrase, cases[:_MOST_SHARING]))
    return f"{'✗ ' * (len(cases) > 1)}{named}{' …' * (len(cases) > _MOST_SHARING)}"


def _load_table(puzzle: WeightsPuzzle, loads: Iterable[int], placed: Placings, control: Control) -> Table:
    header = [_("Load (g)"), _("Beside the load"), _("On the other pan"), _("If it does not balance")]
    rows: list[list[str | int]] = []
    for load in loads:
        control.tick()
        if pans := placed.pans(load):
            rows.append([load, *(pan[0] if len(pan) == 1 else added(pan) or "–" for pan in pans), ""])
        elif puzzle.infer:
            rows.append([load, "–", "–", _bracket(load, placed)])
        else:
            rows.append([load, "–", "✗ " + _("cannot be balanced"), ""])
    kept = [True, puzzle.pans is Pans.BOTH, True, puzzle.infer]
    return Table([*compress(header, kept)], [[*compress(row, kept)] for row in rows])


def _bracket(load: int, placed: Placings) -> str:
    """The nearest masses that can be balanced, each as the weights that make it."""

    def made(mass: int) -> str:
        beside, opposite = placed.pans(mass) or ([], [])
        terms = " − ".join([added(opposite), *map(str, beside)])
        return f"{mass} ({terms})" if terms != str(mass) else terms

    above = bisect(placed.masses, load)
    heavier = _("heavier than {mass}").format(mass=made(placed.masses[above - 1])) if above > 1 else ""
    lighter = (_("lighter than {mass}").format(mass=made(mass)) for mass in placed.masses[above : above + 1])
    return _(", ").join(filter(None, [heavier, *lighter]))
