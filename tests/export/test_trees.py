from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance_app import salt
from balance_app.balls import Plan, Weighing
from balance_app.balls.plans.strategy import FixedStrategy
from balance_app.drawing.outline import Role
from balance_app.errors import IllegalError, InputError, LimitError, MalformedError
from balance_app.export import Format, Options, Scope, parse_subtree, render
from balance_app.export.balls.subject import BallSubject
from balance_app.export.salt.subject import SaltSubject
from balance_app.search import Control


def root_of(subject, **options):
    return subject.document(Format.HTML, Options(**options), Control()).tree.root


def having(role, root):
    return [entry for _level, entry in root.walk() if entry.role is role]


def level_sizes(root):
    return list(Counter(level for level, _entry in root.walk()).values())[1:]


def test_every_case_is_an_answer_once(plan):
    answers = [entry.text for entry in having(Role.ANSWER, root_of(plan(12)))]
    assert sorted(answers) == sorted(f"ball {n} is {way}" for n in range(1, 13) for way in ("heavy", "light"))


def test_several_fakes_are_named_together(plan):
    answers = {entry.text for entry in having(Role.ANSWER, root_of(plan(7, fakes=2, fake="heavy")))}
    assert answers == {f"balls {a}, {b} are heavy" for b in range(1, 8) for a in range(1, b)}


def test_a_subtree_holds_only_the_cases_left_and_says_where_it_is(plan):
    document = plan(12).document(Format.HTML, Options(subtree=parse_subtree("B")), Control())
    assert {int(entry.text.split()[1]) for entry in having(Role.ANSWER, document.tree.root)} == {
        9,
        10,
        11,
        12,
    }
    assert document.notes[-1] == "This is the part after: 1 2 3 4 against 5 6 7 8 (balanced)."


def test_a_depth_cuts_the_tree_and_marks_the_cuts(plan):
    root = root_of(plan(12), depth=1)
    assert not root.more
    assert [(child.more, child.children) for child in root.children] == [(True, [])] * 3


def test_an_outcome_that_cannot_occur_is_no_subtree(plan):
    with pytest.raises(IllegalError, match="step 3 of the path") as refusal:
        root_of(plan(12), subtree=parse_subtree("BBB"))
    assert refusal.value.field == "subtree"


def test_every_subtree_on_offer_can_be_exported(plan, split_salt):
    for subject, scope, count in (plan(12), Scope.SOLUTIONS, 12), (split_salt, Scope.TREE, 10):
        offered = subject.subtrees(scope, Control())
        assert len(offered) == count
        assert all(root_of(subject, subtree=route, scope=scope).children for route, _trail in offered)


@pytest.mark.parametrize("text", ["LB", "lb", ">=", "1.2", "1, 2", "＞＝"])
def test_ways_to_name_a_subtree(text):
    assert parse_subtree(text) == (1, 2)


@given(st.text())
def test_any_text_is_a_subtree_or_is_malformed(text):
    try:
        route = parse_subtree(text)
    except MalformedError:
        return
    assert parse_subtree(".".join(map(str, route))) == route


@pytest.mark.parametrize("choice", [{"depth": 0}, {"title": "x" * 201}])
def test_bad_options_name_their_field(choice):
    with pytest.raises(InputError) as refusal:
        Options(**choice)
    assert [refusal.value.field] == list(choice)


def test_the_whole_split_tree_marks_its_solutions_and_the_ways_to_them(split_salt):
    root = root_of(split_salt, scope=Scope.TREE)
    assert level_sizes(root) == [2, 8, 37]
    assert len(having(Role.SOLUTION, root)) == 5
    for level, entry in root.walk():
        assert not level or entry.promising == bool(having(Role.SOLUTION, entry))


def test_solutions_that_begin_alike_share_their_nodes(split_salt, free_salt):
    assert level_sizes(root_of(split_salt)) == [2, 4, 5]
    assert len(having(Role.SOLUTION, root_of(free_salt))) == 55, "two of the 56 differ only in order"


def test_the_expanded_tree_holds_just_the_rows_on_show(free_salt):
    tree = free_salt.tree
    first = list(tree.children(tree.root))
    shown = [first[0], *list(tree.children(first[0]))[:2], *list(first)[1:]]
    root = root_of(replace(free_salt, expanded=shown), scope=Scope.EXPANDED)
    assert level_sizes(root) == [len(first), 2]
    assert [child.more for child in root.children] == [False] + [True] * (len(first) - 1)
    assert [child.promising for child in root.children] == list(map(tree.leads_to_solution, first))


@pytest.mark.parametrize(
    ("count", "form", "depth", "other"),
    [(120, Format.SVG, 4, ".pdf"), (9840, Format.SVG, 4, ".html"), (9840, Format.DOT, 7, ".html")],
)
def test_a_refusal_names_a_depth_that_works(plan, count, form, depth, other):
    subject = plan(count)
    with pytest.raises(LimitError, match=f"depth of {depth} or less, or export it as {other}"):
        render(subject, form)
    assert b"continues" in render(subject, form, Options(depth=depth))


def test_a_huge_plan_is_refused_before_its_tree_is_built(plan):
    control = Control()
    control.cancel()  # Building the tree would notice this.
    with pytest.raises(LimitError, match="depth of 4"):
        render(plan(150_000), Format.SVG, control=control)


def test_a_salt_tree_too_large_to_count_still_exports_to_a_depth():
    puzzle = salt.parse_puzzle("100000", "2, 6, 18, 54", "1, 99999", salt.Rules.SPLIT)
    subject = SaltSubject(salt.solve(puzzle, 1), salt.SaltTree(puzzle, 20))
    with pytest.raises(LimitError, match="depth of 1 or less, or only the solutions"):
        render(subject, Format.SVG, Options(scope=Scope.TREE))
    assert len(root_of(subject, scope=Scope.TREE, depth=1).children) == 41


@pytest.mark.parametrize("form", list(Format))
def test_a_wrong_plan_is_never_written(plan, qapp, form):
    right = plan(12, "fixed").plan
    strategy = FixedStrategy((*right.fixed.weighings[:2], Weighing([1], [2])))
    wrong = Plan(right.start, (), right.method, replace(right.finding, strategy=strategy))
    with pytest.raises(AssertionError, match="verifier rejected"):
        render(BallSubject(wrong), form)


@pytest.mark.parametrize("form", [Format.JSON, Format.TEXT, Format.SVG])
def test_a_wrong_salt_solution_is_never_written(split_salt, form):
    solution = split_salt.result.solutions[0]
    wrong = replace(split_salt.result, solutions=(replace(solution, steps=solution.steps[::-1]),))
    with pytest.raises(AssertionError, match="is wrong"):
        render(SaltSubject(wrong), form)
