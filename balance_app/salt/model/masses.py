"""Exact masses: their units, their common measure, and how they are written."""

from collections.abc import Iterable
from fractions import Fraction
from math import gcd, lcm

Masses = tuple[Fraction, ...]

_POUND = Fraction("453.59237")
METRIC_UNITS = {"mg": Fraction(1, 1000), "g": Fraction(1), "kg": Fraction(1000)}
GRAMS_IN = METRIC_UNITS | {"oz": _POUND / 16, "lb": _POUND}
MARKET_UNITS = {"斤": Fraction(500), "两": Fraction(50)}
"""As in mainland China. Their values differ elsewhere, so they are always shown as grams."""


def common_measure(masses: Iterable[Fraction]) -> Fraction:
    """The largest mass of which all of `masses` are whole multiples, or 0 if there are none."""
    listed = list(masses)
    return Fraction(gcd(*(mass.numerator for mass in listed)), lcm(*(mass.denominator for mass in listed)))


def in_grains(masses: Iterable[Fraction], grain: Fraction) -> tuple[int, ...]:
    """Multiples of `grain` as whole numbers, lightest first."""
    return tuple(sorted(mass // grain for mass in masses))


def format_mass(mass: Fraction) -> str:
    """`35`, `17.5` or `1/3`: a decimal wherever a decimal is exact."""
    if mass.denominator == 1:
        return str(mass.numerator)
    places = mass.denominator.bit_length()
    shifted, inexact = divmod(mass.numerator * 10**places, mass.denominator)
    if inexact:
        return str(mass)
    whole, decimals = divmod(shifted, 10**places)
    return f"{whole}.{decimals:0{places}}".rstrip("0")
