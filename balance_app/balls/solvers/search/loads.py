"""Listing the weighings of a position: all of them, or only those that keep most balls alike."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, prod

import numpy as np

from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.solvers.general.shape import Array, expand_ranges
from balance_app.balls.solvers.search.work_meter import WorkMeter

_GROWTH = 4
"""Half-made loads may outnumber the whole ones by about this much."""


def every_general_load(
    puzzle: Puzzle,
    sizes: Sequence[int],
    spares: int,
    most: int,
    work: WorkMeter,
    new_kinds: int | None = None,
    *,
    rounded: bool = False,
) -> Array | None:
    """The legal loads, one of each mirrored pair; `None` if there are more than about `most`.

    `rounded` loads cut each kind only into halves, thirds or quarters, give or take a ball or two.
    """
    pan, remaining, room = puzzle.pan_size, sum(sizes), _GROWTH * most + 2000
    spare = remaining if puzzle.digital else spares
    unhindered = new_kinds is None and not puzzle.digital and 2 * pan >= remaining
    if unhindered and prod(comb(size + 2, 2) for size in sizes) > 2 * room * (remaining + 1):
        return None
    budget = 2 * len(sizes) if new_kinds is None else max(0, new_kinds)
    # Loads grow a kind at a time, the largest last, since the others leave it few ways to even the pans.
    totals, mirrored, trail = np.zeros((3, 1), np.int32), np.ones(1, bool), []
    for kind in sorted(range(len(sizes)), key=sizes.__getitem__):
        size, remaining = sizes[kind], remaining - sizes[kind]
        reach, lead = remaining + spare, totals[1] - totals[0]
        uneven = min(size, pan, int(abs(lead).max()) + reach)
        if budget > 1 and not (puzzle.digital or rounded) and min(size // 2, pan) * (uneven + 1) > 2 * room:
            return None
        grown = []
        for options in _options(size, pan, uneven, budget, puzzle.digital, new_kinds is not None, rounded):
            # The options are in order of their lead, so those that suit a load so far are one run.
            starts, ends = np.searchsorted(options[0] - options[1], [lead - reach, lead + reach + 1])
            copies = (ends - starts) * (totals[2] + options[2, 0] <= budget)
            if (count := int(copies.sum())) > room:
                return None
            work.spend(40 + count // 8)
            earlier, option = expand_ranges(starts, copies)
            grown.append(np.concatenate([earlier[None], options[:, option]], dtype=np.int32))
        steps = np.concatenate(grown, axis=1)
        earlier, chosen = steps[0], steps[1:]
        totals = totals[:, earlier] + chosen
        legal = (totals[:2].max(axis=0) <= pan) & (~mirrored[earlier] | (chosen[0] >= chosen[1]))
        earlier, chosen, totals = earlier[legal], chosen[:, legal], totals[:, legal]
        mirrored = mirrored[earlier] & (chosen[0] == chosen[1])
        trail.append((kind, earlier, chosen[:2].T))
    rows = np.flatnonzero(totals[0] + totals[1])
    if len(rows) > most:
        return None
    loads = np.empty((len(rows), 2, len(sizes)), np.int16)
    for kind, earlier, pans in reversed(trail):
        loads[:, :, kind] = pans[rows]
        rows = earlier[rows]
    return loads


def _round_shares(size: int) -> Array:
    shares = np.array([0, 3, 4, 6, 8, 9, 12]) * size // 12
    counts: Array = np.unique(np.add.outer(shares, range(-1, 3)).clip(0, size))
    return counts


@lru_cache(maxsize=64)
def _options(
    size: int, pan: int, uneven: int, most_cuts: int, digital: bool, apart: bool, rounded: bool
) -> list[Array]:
    """The ways to load one kind, as rows for the left pan, the right pan and the cuts made.

    They are in one array, or in one for each number of cuts if those are wanted `apart`.
    """
    counts = _round_shares(size) if rounded else np.arange(size + 1)
    none = 0 * counts
    if digital:
        left, right = counts, none
    elif most_cuts < 2:
        left, right = np.unique(np.block([[counts, none, counts], [none, counts, size - counts]]), axis=1)
    elif rounded:
        left, right = map(np.ravel, np.meshgrid(counts, counts))
    else:
        grids = np.meshgrid(np.arange(-uneven, uneven + 1), counts[: min(pan, size // 2) + 1])
        lead, fewer = map(np.ravel, grids)
        left, right = fewer + np.maximum(lead, 0), fewer + np.maximum(-lead, 0)
    cuts = np.maximum(0, np.count_nonzero([left, right, size - left - right], axis=0) - 1)
    legal = (left + right <= size) & (np.maximum(left, right) <= pan) & (cuts <= most_cuts)
    options = np.stack([left, right, cuts], dtype=np.int32)[:, legal]
    options = options[:, np.argsort(options[0] - options[1], kind="stable")]
    return [options[:, options[2] == made] for made in np.unique(options[2])] if apart else [options]
