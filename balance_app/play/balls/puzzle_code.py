"""A short code that gives someone else the same ball puzzle and hidden ball.

The code is scrambled so that the ball cannot be read from it at a glance. It is not a secret from a
program.
"""

import re
import unicodedata
from base64 import b32decode, b32encode
from collections.abc import Mapping
from hashlib import shake_128
from itertools import product
from textwrap import wrap
from typing import Any, Self

import msgspec

from balance_app.balls import Case, Direction, Puzzle
from balance_app.errors import InputError, MalformedError, UnsupportedError
from balance_app.play.balls.moves import Source, Start

_CHECK_BYTES = 3
_BALL_BYTES = 3
_LOOKALIKES = str.maketrans("018", "OIB")
# Codes that people have shared depend on these values and their order, so none of this may change.
_FAKE, _GOAL = ("either", "heavy", "light"), ("name", "find")
_CHOICES = list(product(_FAKE, _GOAL, (False, True), ("hidden", "chosen", "adversary", "real")))
_MOST_CHARACTERS = 200_000


class _Packed(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """A BL1 code: a plain puzzle."""

    balls: int
    genuine: int
    pan: int
    fakes: int | str
    choices: int
    case: bytes

    @classmethod
    def of(cls, start: Start, source: Source) -> Self:
        puzzle = start.puzzle
        choices = _CHOICES.index((puzzle.fake, puzzle.goal, puzzle.maybe_none, source))
        case = _pack_case(start.truth, puzzle)
        return cls(puzzle.balls, puzzle.genuine, puzzle.pan or 0, puzzle.fakes, choices, case)

    def start(self) -> Start:
        fake, goal, maybe_none, source = _CHOICES[self.choices]
        stated = {"balls": self.balls, "genuine": self.genuine, "pan": self.pan or None, "fakes": self.fakes}
        puzzle = _puzzle(stated | {"fake": fake, "goal": goal, "maybe_none": maybe_none})
        return Start(puzzle, Source(source), _unpack_case(self.case))


class _Named(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """A BL2 or BL3 code: any puzzle, by the names of its rules. Only BL3 has `repeat` and `otherwise`."""

    rules: dict[str, Any]
    source: Source
    case: bytes
    weighings: int | None
    title: str

    @classmethod
    def of(cls, start: Start, source: Source) -> Self:
        case = b"" if start.truth is None else _number_case(start.truth, start.puzzle)
        return cls(start.puzzle.stated, source, case, start.weighings, start.title)

    def start(self) -> Start:
        puzzle = _puzzle(self.rules)
        truth = _numbered_case(self.case, puzzle) if self.case else None
        return Start(puzzle, self.source, truth, title=self.title, weighings=self.weighings)


_KINDS: dict[str, type[_Packed | _Named]] = {"BL1": _Packed, "BL2": _Named, "BL3": _Named}


def write_code(start: Start) -> str:
    named = "BL3" if start.puzzle.uses_repeat_or_otherwise else "BL2"
    prefix = "BL1" if start.puzzle.is_plain and start.weighings is None else named
    source = Source.HIDDEN if start.truth is not None else start.source
    plain = msgspec.msgpack.encode(_KINDS[prefix].of(start, source))
    check = shake_128(plain).digest(_CHECK_BYTES)
    letters = b32encode(check + _scramble(plain, check)).decode().rstrip("=")
    return "-".join([prefix, *wrap(letters, 5)])


def read_code(text: str) -> Start:
    """Find a code anywhere in `text`, whatever its letter case."""
    plain_text = unicodedata.normalize("NFKC", text[:_MOST_CHARACTERS]).upper()
    if not (found := re.search(r"(BL[1-9])((?:\s*[-–—]\s*[A-Z0-9]+)+)", plain_text)):
        raise MalformedError("There is no puzzle code here. A code starts with {prefix}-.", prefix="BL1")
    if found[1] not in _KINDS:
        raise UnsupportedError("The code has rules that this Balance Lab cannot use. Update it.")
    letters = re.sub("[^A-Z0-9]", "", found[2]).translate(_LOOKALIKES)
    try:
        data = b32decode(letters + "=" * (-len(letters) % 8))
        check, plain = data[:_CHECK_BYTES], _scramble(data[_CHECK_BYTES:], data[:_CHECK_BYTES])
        if shake_128(plain).digest(_CHECK_BYTES) != check:
            raise ValueError("wrong check digits")
        code: _Packed | _Named = msgspec.msgpack.decode(plain, type=_KINDS[found[1]])
        return code.start()
    except InputError:
        raise
    except (ValueError, IndexError, msgspec.DecodeError) as error:
        raise MalformedError("The puzzle code is cut short or has a typing error. Copy it again.") from error


def _puzzle(rules: Mapping[str, object]) -> Puzzle:
    try:
        return msgspec.convert(rules, Puzzle)
    except msgspec.ValidationError as error:
        raise UnsupportedError("The code has rules that this Balance Lab cannot use. Update it.") from error


def _scramble(data: bytes, key: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(data, shake_128(key).digest(len(data)), strict=True))


def _pack_case(case: Case | None, puzzle: Puzzle) -> bytes:
    """The same length for every case of a puzzle, so that the length gives nothing away."""
    if case is None:
        return b""
    light = case.direction is Direction.LIGHT
    return b"".join(
        (2 * ball + light).to_bytes(_BALL_BYTES) for ball in case.fakes or [0] * puzzle.most_fakes
    )


def _unpack_case(packed: bytes) -> Case | None:
    if not packed:
        return None
    numbers = [int.from_bytes(packed[at : at + _BALL_BYTES]) for at in range(0, len(packed), _BALL_BYTES)]
    if not numbers[0]:
        return Case(())
    return Case(
        tuple(number // 2 for number in numbers), Direction.LIGHT if numbers[0] % 2 else Direction.HEAVY
    )


def _labels(puzzle: Puzzle) -> list[str]:
    return sorted({"", *(hiding.label for hiding in puzzle.hidings)})


def _number_case(case: Case, puzzle: Puzzle) -> bytes:
    """One number, with a digit for each fake and one for the label. Its length is that of every case."""
    ways, labels = puzzle.differences, _labels(puzzle)
    base, number = (puzzle.balls + 1) * len(ways), 0
    for ball, difference in case.by_ball.items():
        number = number * base + ball * len(ways) + ways.index(difference)
    bits = (base**puzzle.most_fakes * len(labels)).bit_length()
    return (number * len(labels) + labels.index(case.label)).to_bytes(bits // 8 + 1)


def _numbered_case(packed: bytes, puzzle: Puzzle) -> Case:
    ways, labels = puzzle.differences, _labels(puzzle)
    number, label = divmod(int.from_bytes(packed), len(labels))
    differences = {}
    while number:
        number, way = divmod(number, len(ways))
        number, ball = divmod(number, puzzle.balls + 1)
        differences[ball] = ways[way]
    return puzzle.case(differences, labels[label])
