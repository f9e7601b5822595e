"""Choosing a few numbers whose sums do a job: the masses of weights, or the coins to take from some bags."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cached_property
from itertools import chain, combinations
from math import comb
from typing import NamedTuple

import msgspec
from msgspec.structs import force_setattr

from balance_app.errors import IllegalError, LimitError, MalformedError, member
from balance_app.weights.model.numbers import MAX_MASS, merged, parse_runs, runs_text

MAX_SPARE = 3
MAX_WEIGHTS = 1_000
MAX_BAGS = 1_000
MAX_CASES = 100_000
ANY = "any"


class Pans(StrEnum):
    BOTH = auto()
    ONE = auto()
    """No weight may stand beside the load."""


class Fake(StrEnum):
    """How the false coins differ. In every case all of them differ the same way, by 1 g."""

    LIGHT = auto()
    HEAVY = auto()
    EITHER = auto()


class Least(StrEnum):
    TOTAL = auto()
    LARGEST = auto()


class ChoicePuzzle(
    msgspec.Struct, frozen=True, dict=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="kind"
):
    def cost(self, numbers: Sequence[int]) -> int:
        """What is to be made least."""
        raise NotImplementedError


class WeightsPuzzle(ChoicePuzzle, frozen=True, tag="weights"):
    """docs/reference/rules.md explains every rule. `loads` is text such as "1-40" or "3 7 20"."""

    loads: str = "1-40"
    pans: Pans = Pans.BOTH
    infer: bool = False
    per_pan: int | None = None
    spare: int = 0
    total: int | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "pans", member(Pans, self.pans, "pans"))
        runs = merged(parse_runs(self.loads, "loads"))
        if not runs or runs[0].start < 1:
            raise IllegalError("Give the loads as whole numbers from 1 up, such as 1-40.", field="loads")
        force_setattr(self, "loads", runs_text(runs))
        if self.infer and self.load_count < 2:
            raise IllegalError("There is only one load, so there is nothing to work out.", field="infer")
        if self.per_pan is not None and self.per_pan < 1:
            raise IllegalError("A pan must hold at least 1 weight.", field="per_pan")
        if not 0 <= self.spare <= MAX_SPARE:
            raise LimitError("From 0 to {limit} weights may be lost.", field="spare", limit=MAX_SPARE)
        if self.total is not None and not 1 <= self.total <= MAX_MASS:
            raise LimitError("The stone must weigh from 1 to {limit:,}.", field="total", limit=MAX_MASS)

    @cached_property
    def runs(self) -> list[range]:
        return parse_runs(self.loads, "loads")

    @property
    def load_count(self) -> int:
        return sum(run.stop - run.start for run in self.runs)

    @property
    def heaviest(self) -> int:
        return self.runs[-1][-1]

    def each_load(self) -> Iterator[int]:
        return chain(*self.runs)

    def cost(self, numbers: Sequence[int]) -> int:
        return len(numbers)


class BagCase(NamedTuple):
    """The false bags, numbered from 1. `sign` is 1 if their coins are heavy, -1 if light, and 0 with none."""

    bags: tuple[int, ...]
    sign: int

    def reading(self, takes: Sequence[int]) -> int:
        """By how many grams the coins that were taken are out."""
        return self.sign * sum(takes[bag - 1] for bag in self.bags)


class BagsPuzzle(ChoicePuzzle, frozen=True, tag="bags"):
    """`fakes` counts the false bags: a number, a range such as "0-2", or "any". A bag holds `coins`."""

    bags: int = 10
    fake: Fake = Fake.LIGHT
    fakes: int | str = 1
    least: Least = Least.TOTAL
    coins: int | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "fake", member(Fake, self.fake, "fake"))
        force_setattr(self, "least", member(Least, self.least, "least"))
        if not 1 <= self.bags <= MAX_BAGS:
            raise LimitError("There must be from 1 to {limit:,} bags.", field="bags", limit=MAX_BAGS)
        counts = _counts(self.fakes, self.bags)
        if not 1 <= counts[-1] <= self.bags:
            raise IllegalError(
                "The number of false bags must be from 1 to the number of bags.", field="fakes"
            )
        one_spelling = (
            counts[0] if len(counts) == 1 else ANY if len(counts) > self.bags else runs_text([counts])
        )
        force_setattr(self, "fakes", one_spelling)
        if self.coins is not None and not 1 <= self.coins <= MAX_MASS:
            raise LimitError("A bag must hold from 1 to {limit:,} coins.", field="coins", limit=MAX_MASS)
        if self.case_count > MAX_CASES:
            raise LimitError(
                "The limit is {limit:,} cases. Use fewer bags, or fewer false ones.",
                field="fakes",
                limit=MAX_CASES,
            )
        if self.case_count < 2:
            raise IllegalError("Every bag is false, so there is nothing to find out.", field="fakes")

    @cached_property
    def fake_counts(self) -> range:
        return _counts(self.fakes, self.bags)

    @property
    def signs(self) -> tuple[int, ...]:
        return {Fake.LIGHT: (-1,), Fake.HEAVY: (1,), Fake.EITHER: (-1, 1)}[self.fake]

    @cached_property
    def case_count(self) -> int:
        return sum(comb(self.bags, count) * (len(self.signs) if count else 1) for count in self.fake_counts)

    def cases(self) -> Iterator[BagCase]:
        for count in self.fake_counts:
            for bags in combinations(range(1, self.bags + 1), count):
                yield from (BagCase(bags, sign) for sign in (self.signs if bags else [0]))

    def cost(self, numbers: Sequence[int]) -> int:
        return sum(numbers) if self.least is Least.TOTAL else max(numbers, default=0)


Puzzle = WeightsPuzzle | BagsPuzzle


def _counts(fakes: int | str, bags: int) -> range:
    if isinstance(fakes, int):
        return range(fakes, fakes + 1)
    if re.fullmatch(rf"\s*{ANY}\s*", fakes, re.IGNORECASE):
        return range(bags + 1)
    if len(runs := parse_runs(fakes, "fakes")) != 1:
        raise MalformedError(
            "“{text}” is not a number of false bags. Write a number, a range such as 0-2, or any.",
            field="fakes",
            text=fakes[:60],
        )
    return runs[0]
