"""The verifier's own way to follow and count the cases of any puzzle, however many they are.

A *bundle* stands for many cases. It is some groups of balls, each with the differences that are somewhere in
it, and the lies told so far. A weighing divides each group in three. Every lie is followed into its branch.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

from balance_app.balls.model.ball_lists import parse_balls
from balance_app.balls.model.case import Case, Goal
from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.model.weighing import Result
from balance_app.errors import LimitError
from balance_app.outcomes import Outcome, Reading, Shown
from balance_app.search import Control

MOST_BUNDLES = 1_000_000

Group = tuple[frozenset[int], tuple[int, ...]]


class Bundle(NamedTuple):
    groups: tuple[Group, ...]
    label: str
    lies: int


class _Stated(NamedTuple):
    label: str
    groups: list[Group]
    otherwise: bool = False


def _every_bundle(puzzle: Puzzle, control: Control) -> list[Bundle]:
    """Every case, once. Possibilities may overlap, so their groups are first cut into pieces.

    Two bundles then have the same cases or none in common, so `otherwise` can leave out whole bundles.
    """
    stated = sorted(_stated(puzzle), key=lambda each: each.otherwise)
    all_groups = dict.fromkeys(balls for each in stated for balls, _ in each.groups)
    found: dict[object, Bundle] = {}
    claimed = set()
    for label, groups, otherwise in stated:
        label = label if puzzle.goal is Goal.WHICH else ""
        for choice in product(*(_sharings(hidden, _pieces(balls, all_groups)) for balls, hidden in groups)):
            control.tick()
            cases = frozenset(shared := tuple(group for sharing in choice for group in sharing if group[1]))
            if not otherwise:
                claimed.add(cases)
            elif cases in claimed:
                continue
            found.setdefault((label, cases), Bundle(shared, label, 0))
    return list(found.values())


def _stated(puzzle: Puzzle) -> Iterator[_Stated]:
    """Each possibility, in every place to which it is repeated."""
    as_set = cache(frozenset[int])  # Heavy and light fakes share one set, which may hold a million balls.
    for label, groups in () if puzzle.possibility else puzzle.hidings:
        yield _Stated(label, [(as_set(balls), hidden) for balls, hidden in groups])
    for each in puzzle.possibility:
        written = [(as_set(parse_balls(balls)), hidden) for balls, hidden in each.hide.items()]
        for moved in _places(written, each.repeat, puzzle.balls):
            yield _Stated(each.label, moved, each.otherwise)


def _places(groups: list[Group], repeat: str | None, last: int) -> Iterator[list[Group]]:
    """The groups, turned round a ring one place at a time. A row is a ring that they may not straddle."""
    yield groups
    named = [ball for balls, _ in groups for ball in balls]
    for turn in range(1, last) if repeat else ():
        if repeat == "ring" or not min(named) + turn <= last < max(named) + turn:
            yield [
                (frozenset((ball + turn - 1) % last + 1 for ball in balls), hidden)
                for balls, hidden in groups
            ]


def _pieces(balls: frozenset[int], all_groups: Iterable[frozenset[int]]) -> list[frozenset[int]]:
    """The balls in pieces, each of which is wholly inside or wholly outside each of `all_groups`."""
    pieces = [balls]
    for other in all_groups:
        if not (other >= balls or other.isdisjoint(balls)):
            pieces = [part for piece in pieces for part in (piece & other, piece - other) if part]
    return pieces


def _sharings(hidden: Sequence[int], pieces: Sequence[frozenset[int]]) -> list[tuple[Group, ...]]:
    """Every way to share the differences among the pieces. A piece that gets none is left out."""
    sharings: list[tuple[tuple[Group, ...], list[int]]] = [((), sorted(hidden))]
    room = sum(map(len, pieces))
    for piece in pieces:
        room -= len(piece)
        sharings = [
            ((*sharing, (piece, share)) if share else sharing, rest)
            for sharing, differences in sharings
            for share, rest in (_subsets(differences) if room else [(tuple(differences), [])])
            if len(share) <= len(piece) and len(rest) <= room
        ]
    return [sharing for sharing, _ in sharings]


def _subsets(differences: list[int]) -> list[tuple[tuple[int, ...], list[int]]]:
    """Every way to take some of the differences: those taken, and the rest."""
    subsets: list[tuple[tuple[int, ...], list[int]]] = [((), [])]
    for difference, copies in Counter(differences).items():
        subsets = [
            (share + (difference,) * taken, rest + [difference] * (copies - taken))
            for share, rest in subsets
            for taken in range(copies + 1)
        ]
    return subsets


def after_given(puzzle: Puzzle, given: Iterable[Result], control: Control) -> list[Bundle]:
    """The cases that a plan starts from. The `given` weighings are taken to be legal."""
    bundles = _every_bundle(puzzle, control)
    for weighing, outcome in given:
        sides = dict.fromkeys(weighing.left, 1) | dict.fromkeys(weighing.right, -1)
        bundles = weigh(puzzle, sides, bundles, control).get(outcome, [])
    return bundles


def count(bundles: Iterable[Bundle]) -> int:
    """The number of cases in the bundles."""
    total = 0
    for bundle in bundles:
        ways = 1
        for balls, hidden in bundle.groups:
            free = len(balls)
            for copies in Counter(hidden).values():
                ways, free = ways * comb(free, copies), free - copies
        total += ways
    return total


def weigh(
    puzzle: Puzzle, sides: Mapping[int, int], bundles: Iterable[Bundle], control: Control
) -> dict[Shown, list[Bundle]]:
    """The bundles that reach each outcome, truly or by a lie."""
    pieces: dict[frozenset[int], list[frozenset[int]]] = {}
    cuts: dict[Group, list[tuple[tuple[Group, ...], int]]] = {}
    by_tilt: dict[int, list[Bundle]] = defaultdict(list)
    made = 0
    for groups, label, lies in bundles:
        control.tick()
        ways: list[tuple[tuple[Group, ...], int]] = [((), 0)]
        for group in groups:
            balls, hidden = group
            if len(balls) == 1 and group not in cuts:  # Deep in a tree, most groups are down to one ball.
                cuts[group] = [((group,), sides.get(min(balls), 0) * hidden[0])]
            elif group not in cuts:
                if balls not in pieces:
                    pieces[balls] = _by_side(balls, sides)
                cuts[group] = [
                    (sharing, sum(sides.get(next(iter(piece)), 0) * sum(share) for piece, share in sharing))
                    for sharing in _sharings(hidden, pieces[balls])
                ]
            if made + len(ways) * len(cuts[group]) > MOST_BUNDLES:
                raise LimitError(
                    "The plan is too large to check: a weighing divides the cases into over {limit:,} sorts.",
                    limit=MOST_BUNDLES,
                )
            ways = [(so_far + sharing, tilt + more) for so_far, tilt in ways for sharing, more in cuts[group]]
        made += len(ways)
        for cut, tilt in ways:
            by_tilt[tilt].append(Bundle(cut, label, lies))
    if puzzle.digital:
        return {Reading(tilt): by_tilt[tilt] for tilt in sorted(by_tilt)}
    reached: dict[Shown, list[Bundle]] = {outcome: [] for outcome in Outcome}
    for tilt, arrived in by_tilt.items():
        true = Outcome.LEFT_HEAVY if tilt > 0 else Outcome.RIGHT_HEAVY if tilt < 0 else Outcome.BALANCED
        lying = [Bundle(groups, label, lies + 1) for groups, label, lies in arrived if lies < puzzle.lies]
        for outcome in Outcome:
            reached[outcome] += arrived if outcome is true else lying
    return {outcome: arrived for outcome, arrived in reached.items() if arrived}


def _by_side(balls: frozenset[int], sides: Mapping[int, int]) -> list[frozenset[int]]:
    """The balls on the left, those on the right and those off the pans, where there are any."""
    by_side: dict[int, list[int]] = {1: [], -1: [], 0: []}
    for ball in balls:
        by_side[sides.get(ball, 0)].append(ball)
    return [frozenset(piece) for piece in by_side.values() if piece]


def samples(puzzle: Puzzle, bundles: Iterable[Bundle]) -> Iterator[Case]:
    """Enough cases to give every ball of each bundle every difference that it can have, and none if it can.

    An answer speaks of balls one by one, or of what a whole bundle shares. So if it is wrong for any case,
    it is wrong for one of these.
    """
    for groups, label, _ in bundles:
        rings = [(sorted(balls), hidden) for balls, hidden in groups]
        shared = puzzle.goal in (Goal.WHICH, Goal.DIRECTION, Goal.COUNT)
        for turn in range(1 if shared else max((len(ring) for ring, _ in rings), default=1)):
            placed = {
                ring[(turn + at) % len(ring)]: each
                for ring, hidden in rings
                for at, each in enumerate(hidden)
            }
            yield puzzle.case(placed, label)
