from itertools import product

import pytest

from balance_app.balls import Outcome, Puzzle, Weighing, knowledge_after, solve
from balance_app.balls.check import check_draft, check_fixed
from balance_app.balls.draft import mirrored
from balance_app.balls.verify.faults import Confused, UnevenPans
from balance_app.text.balls.checking import report_sentence

L, B, R = Outcome


def draft_of(puzzle):
    draft, nodes = {}, [solve(puzzle).root]
    while nodes:
        if (node := nodes.pop()).weighing:
            draft[node.path] = node.weighing
            nodes += node.children()
    return draft


def without(draft, path):
    return {other: weighing for other, weighing in draft.items() if other[: len(path)] != path}


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(12),
        Puzzle(13, goal="find"),
        Puzzle(13, genuine=1),
        Puzzle(12, maybe_none=True),
        Puzzle(27, "light"),
        Puzzle(7, "heavy", fakes=2),
        Puzzle(6, fakes=2),
        Puzzle(8, "light", fakes=3),
    ],
    ids=str,
)
def test_a_mirrored_branch_completes_the_plan(puzzle):
    whole, start = draft_of(puzzle), knowledge_after(puzzle)
    for path in [path for path in whole if path and path[-1] is not B]:
        rest = without(whole, path)
        assert check_draft(puzzle, rest).plan is None
        copied = mirrored(start, rest, path)
        assert copied or len(path) > 1
        if copied:
            assert check_draft(puzzle, rest | copied).plan.tree()


def test_a_mirror_keeps_the_balls_where_it_can_and_swaps_the_pans_otherwise():
    draft = {(): Weighing([1, 2, 3], [4, 5, 6]), (L,): Weighing([1], [2]), (L, L): Weighing([1], [4])}
    assert mirrored(knowledge_after(Puzzle(9)), draft, (R,)) == {
        (R,): Weighing([1], [2]),
        (R, R): Weighing([1], [4]),
    }
    assert mirrored(knowledge_after(Puzzle(9, "heavy")), draft, (R,)) == {
        (R,): Weighing([4], [5]),
        (R, L): Weighing([4], [1]),
    }


def test_there_is_no_mirror_of_an_empty_or_unlike_twin():
    start = knowledge_after(Puzzle(5, "heavy", genuine=1))
    draft = {(): Weighing([1, 2, 3], [4, 5, 6]), (L,): Weighing([1], [2])}
    for path in [(), *product(Outcome), (L, R), (B, L)]:
        assert mirrored(start, draft, path) is None


def test_an_unfinished_draft_is_sound_so_far():
    report = check_draft(Puzzle(12), without(without(draft_of(Puzzle(12)), (R,)), (L, B))).report
    assert report_sentence(report).splitlines() == [
        "The plan is sound so far, but unfinished: it covers 14 of 24 cases, and 2 branches are open.",
        "  After left heavy → balanced: 2 cases are still open, "
        "such as that ball 7 is light and that ball 8 is light.",
        "  After right heavy: 8 cases are still open, such as that ball 1 is light and that ball 2 is light.",
    ]


def test_an_illegal_weighing_is_found_with_its_path():
    report = check_draft(Puzzle(12), draft_of(Puzzle(12)) | {(R, B): Weighing([1, 2], [3])}).report
    assert (report.fault, report.path) == (UnevenPans(3, 2, 1), (R, B))


def test_a_fixed_plan_is_checked_from_its_weighings():
    weighings = solve(Puzzle(12), "fixed").fixed.weighings
    assert check_fixed(Puzzle(12), weighings).plan.fixed.weighings == weighings
    assert isinstance(check_fixed(Puzzle(12), weighings[:2]).report.fault, Confused)
