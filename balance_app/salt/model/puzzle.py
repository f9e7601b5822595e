"""The puzzle: how much salt there is, the weights at hand, the heaps wanted, and the rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from balance_app.errors import IllegalError, LimitError, UnsupportedError
from balance_app.salt.model.masses import GRAMS_IN, MARKET_UNITS, Masses, common_measure, format_mass

MOST_WEIGHTS = 10
MOST_TARGETS = 20
MOST_DIGITS = 15
MOST_WEIGHINGS = 30


class Rules(StrEnum):
    FREE = "free"
    """Split or weigh out any heap; other heaps may stand on the pans as weights."""
    SPLIT = "split"
    """Spread one of the two newest heaps over both pans, into whole multiples of the grain."""


@dataclass(frozen=True, init=False)
class SaltPuzzle:
    """`total` is `None` for a bag of unknown mass. Every mass is in `unit`, which may be empty."""

    total: Fraction | None
    weights: Masses
    targets: Masses
    rules: Rules
    unit: str

    def __init__(
        self,
        total: Fraction | int | None,
        weights: Iterable[Fraction | int],
        targets: Iterable[Fraction | int],
        rules: Rules = Rules.FREE,
        unit: str = "",
    ) -> None:
        vars(self).update(
            total=None if total is None else _checked_mass(total, "total"),
            weights=tuple(_checked_mass(weight, "weights") for weight in weights),
            targets=tuple(_checked_mass(target, "targets") for target in targets),
            rules=Rules(rules),
            unit=unit,
        )
        self._check()

    @property
    def remainder(self) -> Fraction | None:
        """The salt that no target needs, or `None` for a bag."""
        return None if self.total is None else self.total - sum(self.targets)

    @property
    def grain(self) -> Fraction:
        """The greatest common divisor of the total, the weights and the targets."""
        return common_measure([self.total or Fraction(0), *self.weights, *self.targets])

    def _check(self) -> None:
        check_count(len(self.weights), "weights")
        check_count(len(self.targets), "targets")
        if not self.targets:
            raise IllegalError("Name at least one heap to make, such as 50.", field="targets")
        if self.unit and self.unit not in GRAMS_IN:
            raise unknown_unit(self.unit, "total")
        if self.total is None and self.rules is Rules.SPLIT:
            raise UnsupportedError(
                "A bag of unknown mass cannot be split. Choose the free rules, or give the total.",
                field="rules",
            )
        if self.total is not None and sum(self.targets) > self.total:
            wanted, total = (
                f"{format_mass(mass)} {self.unit}".strip()
                for mass in (sum(self.targets, Fraction(0)), self.total)
            )
            raise IllegalError(
                "The targets add up to {wanted}, but there is only {total} of salt.",
                field="targets",
                wanted=wanted,
                total=total,
            )


def check_count(count: int, field: str) -> None:
    if field == "weights" and count > MOST_WEIGHTS:
        raise LimitError("A puzzle can have at most {limit} weights.", field=field, limit=MOST_WEIGHTS)
    if count > MOST_TARGETS:
        raise LimitError("A puzzle can have at most {limit} targets.", field=field, limit=MOST_TARGETS)


def check_weighings(most_weighings: int | None) -> None:
    if most_weighings is not None and not 0 <= most_weighings <= MOST_WEIGHINGS:
        raise LimitError(
            "The number of weighings must be from 0 to {limit}.", field="weighings", limit=MOST_WEIGHINGS
        )


def too_many_digits(field: str) -> LimitError:
    return LimitError("A mass can have at most {limit} digits.", field=field, limit=MOST_DIGITS)


def unknown_unit(unit: str, field: str) -> UnsupportedError:
    return UnsupportedError(
        "“{unit}” is not a known unit. Use one of these, or none: {units}.",
        field=field,
        unit=unit[:20],
        units=", ".join([*GRAMS_IN, *(f"{name} ({grams} g)" for name, grams in MARKET_UNITS.items())]),
    )


def _checked_mass(value: Fraction | int, field: str) -> Fraction:
    mass = Fraction(value, 1)  # With two arguments, Fraction refuses a float.
    if mass <= 0:
        raise IllegalError("Every mass must be more than 0.", field=field)
    if max(mass.numerator, mass.denominator) >= 10**MOST_DIGITS:
        raise too_many_digits(field)
    return mass
