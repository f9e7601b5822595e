"""What every search hands to the schedule that runs it."""

from collections.abc import Generator

Search = Generator[int | tuple[int, ...], None, bool]
"""It yields the work that it does, in units of about a microsecond, and each working choice that it finds.

It returns whether it missed no choice. Only then does its end prove anything.
"""

BITS_A_UNIT = 8_000
"""How much of a long number is shifted and joined in a unit of work."""


def lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1
