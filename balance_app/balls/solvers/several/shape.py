"""A position with alike balls counted and not named, so that equal positions are searched once.

The suspects are in kinds (see `model/kinds.py`). A *term* such as "heavy; one of kind 0 and two of kind 3"
stands for every case that fits it, so millions of cases are a few terms.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from math import comb, prod
from typing import NamedTuple

from balance_app.balls.model.case import Direction, Goal
from balance_app.balls.model.information import Split
from balance_app.balls.model.kinds import KindLoad
from balance_app.balls.model.puzzle import Puzzle
from balance_app.outcomes import Outcome

SIGNS = {Direction.HEAVY: 1, Direction.LIGHT: -1}
DIRECTIONS = {sign: direction for direction, sign in SIGNS.items()}

Term = tuple[int, tuple[int, ...]]
"""1 for heavy or -1 for light, and the kind of each fake in rising order."""

_FEW_GROUPS = 10
_MOST_TERMS_TO_REFINE = 2000
_MOST_TIES_TO_BREAK = 8


class Branch(NamedTuple):
    """The shape that an outcome leaves. `parts` lists the old parts that make up each of its kinds."""

    shape: "Shape"
    parts: list[list[int]]


@dataclass(frozen=True)
class Shape:
    """A position without its ball numbers.

    Where single balls matter they have *places*: kind by kind from 0, and then the spare balls.
    """

    sizes: tuple[int, ...]
    """The balls of each kind. Genuine balls belong to no kind."""
    terms: tuple[Term, ...]
    spare: int
    """The genuine balls at hand, counted only as far as a weighing could use them."""
    pan: int
    paired: bool
    """Whether each answer stands for a heavy and a light case. It does, for the goal `find`, until a tilt."""

    @classmethod
    def start(cls, puzzle: Puzzle) -> "Shape":
        terms = tuple((SIGNS[direction], (0,) * puzzle.most_fakes) for direction in puzzle.directions)
        pan = min(puzzle.pan_size, puzzle.balls)
        paired = puzzle.goal is Goal.FIND and len(terms) == 2
        return cls((puzzle.balls,), terms, min(puzzle.genuine, pan), pan, paired)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # The prover looks each shape up many times, and a shape can have thousands of terms.
        return hash((self.sizes, self.terms, self.spare, self.pan, self.paired))

    @cached_property
    def suspects(self) -> int:
        return sum(self.sizes)

    @property
    def fake_count(self) -> int:
        return len(self.terms[0][1])

    @cached_property
    def weights(self) -> list[int]:
        """The cases in each term."""
        return [
            prod(comb(self.sizes[kind], count) for kind, count in tally(kinds)) for _, kinds in self.terms
        ]

    @cached_property
    def cases(self) -> int:
        return sum(self.weights)

    @property
    def answers(self) -> int:
        return self.cases // 2 if self.paired else self.cases

    @property
    def leaves(self) -> int:
        """The fewest leaves that a plan can have. Only if the balance never tips can two cases share one."""
        return self.cases - self.paired

    def cases_per_ball(self, sign: int) -> list[int]:
        """For one ball of each kind, the cases of this direction in which it is fake."""
        totals = [0] * len(self.sizes)
        for (term_sign, kinds), weight in zip(self.terms, self.weights, strict=True):
            if term_sign == sign:
                for kind in kinds:
                    totals[kind] += weight
        return [total // size for total, size in zip(totals, self.sizes, strict=True)]

    @cached_property
    def likelihoods(self) -> list[int]:
        """For one ball of each kind, the cases in which it is fake."""
        return list(map(int.__add__, self.cases_per_ball(1), self.cases_per_ball(-1)))

    def split(self, load: KindLoad) -> Split:
        return tuple(sum(terms.values()) for terms in self._cut(load))

    def branch(self, load: KindLoad, outcome: Outcome) -> Branch:
        return self._simplified(load, outcome, self._cut(load)[outcome])

    def branches(self, load: KindLoad) -> list[Branch | None]:
        """What each outcome leaves; `None` where it cannot occur."""
        cut = self._cut(load)
        return [
            self._simplified(load, outcome, cut[outcome]) if cut[outcome] else None for outcome in Outcome
        ]

    def part_sizes(self, load: KindLoad) -> list[int]:
        return [
            part
            for size, left, right in zip(self.sizes, *load, strict=True)
            for part in (left, right, size - left - right)
        ]

    def _cut(self, load: KindLoad) -> list[dict[Term, int]]:
        """For each outcome, the terms over the parts that give it, each with its number of cases."""
        by_outcome: list[dict[Term, int]] = [{}, {}, {}]
        for sign, kinds in self.terms:
            spreads: Sequence[_Spread] = [(0, (), 1)]
            for kind, count in tally(kinds):
                options = _spreads(kind, count, self.sizes[kind], load.left[kind], load.right[kind])
                spreads = [(s + t, p + q, v * w) for s, p, v in spreads for t, q, w in options]
            for surplus, parts, ways in spreads:
                tilt = sign * surplus
                by_outcome[(tilt <= 0) + (tilt < 0)][sign, parts] = ways
        return by_outcome

    def _simplified(self, load: KindLoad, outcome: Outcome, terms: dict[Term, int]) -> Branch:
        """Drop the parts that are now genuine, join those that are alike, and put the new kinds in order."""
        part_sizes = self.part_sizes(load)
        groups = _interchangeable(part_sizes, terms)
        sizes = [sum(part_sizes[part] for part in group) for group in groups]
        joined = _renumbered(terms, groups)
        order = _standard_order(sizes, joined)
        suspects = sum(sizes)
        shape = Shape(
            tuple(sizes[kind] for kind in order),
            tuple(sorted(_renumbered(joined, [[kind] for kind in order]))),
            min(self.spare + self.suspects - suspects, self.pan, suspects),
            min(self.pan, suspects),
            self.paired and outcome is Outcome.BALANCED,
        )
        return Branch(shape, [groups[kind] for kind in order])


@lru_cache(maxsize=1 << 15)
def tally(kinds: tuple[int, ...]) -> list[tuple[int, int]]:
    """Each kind in a term, with the number of its fakes."""
    return [(kind, len(list(run))) for kind, run in groupby(kinds)]


_Spread = tuple[int, tuple[int, ...], int]
"""One way to share fakes among parts: the left pan's lead in fakes, each fake's part, and the cases."""


@lru_cache(maxsize=1 << 14)
def _spreads(kind: int, count: int, size: int, left: int, right: int) -> list[_Spread]:
    spreads = []
    for on_left in range(count + 1):
        for on_right in range(count - on_left + 1):
            off = count - on_left - on_right
            if ways := comb(left, on_left) * comb(right, on_right) * comb(size - left - right, off):
                parts = (3 * kind,) * on_left + (3 * kind + 1,) * on_right + (3 * kind + 2,) * off
                spreads.append((on_left - on_right, parts, ways))
    return spreads


def _renumbered(terms: Iterable[Term], groups: list[list[int]]) -> set[Term]:
    """The terms, with every kind replaced by the number of its group."""
    number = {old: new for new, group in enumerate(groups) for old in group}.__getitem__
    return {(sign, tuple(sorted(map(number, kinds)))) for sign, kinds in terms}


def _interchangeable(sizes: Sequence[int], terms: Mapping[Term, int]) -> list[list[int]]:
    """Group the kinds whose balls can be swapped. `terms` gives the cases in each term.

    A kind that is in no term is genuine, and is left out.
    """
    holding: dict[int, list[Term]] = defaultdict(list)
    for term in terms:
        for kind in term[1]:
            holding[kind].append(term)

    def can_replace(old: int, new: int) -> bool:
        """Whether a case stays possible whenever one of its fakes moves from `old` to `new`."""
        for sign, kinds in holding[old]:
            if kinds.count(new) < sizes[new]:
                changed = list(kinds)
                changed[kinds.index(old)] = new
                if (sign, tuple(sorted(changed))) not in terms:
                    return False
        return True

    # Between two balls that are fake equally often, a replacement that works one way also works back.
    by_cases: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for kind in sorted(holding):
        per_ball = sum(map(terms.__getitem__, holding[kind])) // sizes[kind]
        groups = by_cases[per_ball]
        leaders = (
            groups.keys()
            if len(groups) < _FEW_GROUPS
            else groups.keys() & _possible_replacements(kind, holding)
        )
        leader = next((leader for leader in leaders if can_replace(kind, leader)), kind)
        groups.setdefault(leader, []).append(kind)
    return [group for groups in by_cases.values() for group in groups.values()]


def _possible_replacements(kind: int, holding: Mapping[int, list[Term]]) -> set[int]:
    """A few kinds, including all that can replace this one: those must be fake with the same partners."""
    partners = list(holding[kind][0][1])
    partners.remove(kind)
    terms_of_rarest = min((holding[partner] for partner in partners), key=len)
    return {met for _, kinds in terms_of_rarest for met in kinds}


def _standard_order(sizes: Sequence[int], terms: Collection[Term]) -> list[int]:
    """An order of the kinds that seldom depends on their numbers. Where it does, only time is lost."""
    signatures = list(sizes)
    if len(terms) <= _MOST_TERMS_TO_REFINE:
        for _ in range(_MOST_TIES_TO_BREAK):
            signatures = _refined(signatures, terms)
            tied = [signature for signature, kinds in Counter(signatures).items() if kinds > 1]
            if not tied:
                break
            signatures[signatures.index(min(tied))] += 1  # Single out one kind, and see what follows.
    return sorted(range(len(sizes)), key=lambda kind: (-sizes[kind], signatures[kind]))


def _refined(signatures: list[int], terms: Collection[Term]) -> list[int]:
    """Mix into each kind's signature those of its partners, until that tells no more kinds apart."""
    before, distinct = 0, len(set(signatures))
    while before < distinct < len(signatures):
        of_partners = [0] * len(signatures)
        for sign, kinds in terms:
            # Squared, because the hash of a tuple is nearly linear and sums of it would collide.
            signature = hash((sign, sum(map(signatures.__getitem__, kinds)))) ** 2
            for kind in kinds:
                of_partners[kind] += signature
        signatures = list(map(hash, zip(signatures, of_partners, strict=True)))
        before, distinct = distinct, len(set(signatures))
    return signatures
