"""Codes for fixed plans, by construction. A ball's code says where it stands in each weighing.

1 is the left pan, -1 the right and 0 off. A heavy ball's outcomes spell its code and a light ball's spell
the mirror image, so codes must differ, and where the direction is unknown so must their mirror images.
"""

from collections.abc import Iterator
from itertools import chain, islice, product
from math import comb

from balance_app.balls.model.case import Direction, Goal
from balance_app.balls.model.puzzle import Puzzle

Code = tuple[int, ...]


def mirror(code: Code) -> Code:
    return tuple(-side for side in code)


def may_stay_off(puzzle: Puzzle) -> bool:
    """Whether one ball may have the code of all zeros."""
    return not puzzle.maybe_none and (puzzle.fake is not Direction.EITHER or puzzle.goal is Goal.FIND)


def fewest_placings(puzzle: Puzzle, length: int) -> int:
    """How often balls stand on a pan in all, if they take the codes with the most zeros."""
    balls, placings = puzzle.balls - may_stay_off(puzzle), 0
    for weight in range(1, length + 1):
        codes = comb(length, weight) * 2**weight // len(puzzle.directions)
        placings += weight * min(balls, codes)
        if (balls := balls - codes) <= 0:
            break
    return placings


def construct(puzzle: Puzzle, length: int) -> list[Code]:
    """Codes that keep the pans even, for any `length` that the lower bound allows without a pan limit."""
    balls, off = puzzle.balls, (0,) * length
    if puzzle.fake is not Direction.EITHER:
        if balls % 2 == 0:
            return _pairs(length, balls)
        if may_stay_off(puzzle):
            return [off, *_pairs(length, balls - 1)]
        return _pairs(length, balls + 1)[:-1] if puzzle.genuine else _with_triple(length, balls)
    unweighed = [off] if may_stay_off(puzzle) and (balls > 3 or puzzle.genuine) else []
    weighed = _nearly_even if puzzle.genuine else _even
    return weighed(length, balls - len(unweighed)) + unweighed


def _mirror_pairs(length: int, taken: list[Code]) -> Iterator[Code]:
    """Each code followed by its mirror image: together they leave the pans even."""
    for code in product((1, 0, -1), repeat=length):
        if code > mirror(code) and code not in taken and mirror(code) not in taken:
            yield from (code, mirror(code))


def _pairs(length: int, balls: int) -> list[Code]:
    return list(islice(_mirror_pairs(length, []), balls))


def _with_triple(length: int, balls: int) -> list[Code]:
    """An odd number of codes that leave the pans even, without the code of zeros."""
    triple = _nearly_even(length, 3)
    return triple + list(islice(_mirror_pairs(length, triple), balls - 3))


def _nearly_even(length: int, balls: int) -> list[Code]:
    """Codes, none a mirror image of another, that leave each pair of pans at most one ball apart.

    These are Dyson's triples. Stepping every place round left, right, off gives three codes that cancel out,
    and it keeps the way that a code first changes, which a mirror image reverses.
    """

    def triples() -> Iterator[Code]:
        for rest in product((1, 0, -1), repeat=length - 1):
            if next((side for side in rest if side != 1), None) == -1:
                yield from (tuple((side + step + 1) % 3 - 1 for side in (1, *rest)) for step in range(3))

    return list(islice(chain(triples(), [(1,) * length]), balls))


def _even(length: int, balls: int) -> list[Code]:
    """As `_nearly_even`, but exactly even: the first weighing's balls make up for those that sit it out."""
    a_pan = (balls + 1) // 3
    resting = _nearly_even(length - 1, balls - 2 * a_pan)
    makeweight = mirror(tuple(map(sum, zip(*resting, strict=True))))
    off = (0,) * (length - 1)
    left: list[Code]
    right: list[Code]
    if makeweight != off:
        left, right = ([off], [makeweight]) if a_pan % 2 else ([off, makeweight], [])
    else:
        left = right = _nearly_even(length - 1, 3 if a_pan % 2 else 0)
    pairs = _mirror_pairs(length - 1, left + right)
    left = left + list(islice(pairs, a_pan - len(left)))
    right = right + list(islice(pairs, a_pan - len(right)))
    return [(side, *code) for side, codes in ((1, left), (-1, right), (0, resting)) for code in codes]
