"""Numbers and choices of wording that a reader relies on."""

from dataclasses import replace

import pytest

from balance_app import salt
from balance_app.balls import Puzzle, Weighing, knowledge_after, parse_result, solve
from balance_app.text.balls.game import position_line
from balance_app.text.balls.plans import plan_summary, weighing_phrase
from balance_app.text.balls.rules import rules
from balance_app.text.balls.statement import puzzle_statement
from balance_app.text.language import closest_language
from balance_app.text.salt.results import fault_text, report


@pytest.mark.parametrize(
    ("made", "allowed", "stage"),
    [
        (0, None, "Weighing 1"),
        (2, 3, "Weighing 3 of 3"),
        (3, 3, "Extra weighing 1"),
        (5, 3, "Extra weighing 3"),
    ],
)
def test_the_weighing_in_hand_is_numbered(made, allowed, stage):
    assert position_line(knowledge_after(Puzzle()), made, allowed, None) == f"{stage} · 24 cases left"


@pytest.mark.parametrize(
    ("puzzle", "asked"),
    [(Puzzle(), True), (Puzzle(goal="find"), False), (Puzzle(fake="heavy"), False)],
)
def test_the_direction_is_asked_for_only_where_it_is_unknown_and_sought(puzzle, asked):
    assert ("which way" in puzzle_statement(puzzle)) is asked


def test_a_summary_from_part_way_ends_with_what_to_weigh():
    plan = solve(Puzzle(9, "heavy"), given=[parse_result("1 2 3 = 4 5 6")])
    assert plan_summary(plan)[-1] == "Weigh 7 against 8 next."


def test_a_long_weighing_is_whole_unless_it_must_be_brief_and_then_no_number_is_cut():
    left, right = range(101, 200, 2), range(102, 201, 2)
    whole = weighing_phrase(Weighing(left, right))
    assert whole.split() == [*map(str, left), "against", *map(str, right)]
    assert weighing_phrase(Weighing(left, right), brief=True) == (
        "101 103 105 107 109 111 113 … 187 189 191 193 195 197 199 against "
        "102 104 106 108 110 112 114 … 188 190 192 194 196 198 200"
    )


def test_a_locale_gives_its_language():
    assert closest_language(["fr_FR", "zh_CN.UTF-8", "en-GB"]) == "zh"
    assert closest_language(["fr_FR"]) == "en"


def test_the_table_of_rules_offers_what_a_puzzle_allows():
    numbers = {rule.name: (rule.values[0], rule.values[-1]) for rule in rules() if type(rule.values) is range}
    assert numbers == {
        "balls": (1, 10**6),
        "fakes": (1, 100),
        "how_many": (1, 5000),
        "ball": (1, 5000),
        "lies": (0, 5),
        "uses": (1, 100),
        "genuine": (0, 10**6),
        "pan": (1, 10**6),
    }


def test_the_goal_speaks_of_one_fake_or_of_several():
    one, two = (next(rule.values for rule in rules(fakes) if rule.name == "goal") for fakes in (1, 2))
    assert list(one.values())[:2] == ["find it and say which way", "only find it"]
    assert list(two.values())[:2] == ["find them and say which way", "only find them"]


def test_salt_solutions_are_numbered_when_there_are_two():
    result = salt.solve(salt.SaltPuzzle(140, [2, 7], [50, 90], salt.Rules.SPLIT), all_shortest=True)
    two, one = (report(replace(result, solutions=result.solutions[:count])) for count in (2, 1))
    assert [line for line in two.splitlines() if line.startswith("Solution")] == ["Solution 1", "Solution 2"]
    assert "Solution 1" not in one


def test_a_fault_names_its_weighing_only_if_it_has_one():
    assert fault_text(salt.SaltFault(salt.Flaw.UNBALANCED, 2, 3)).startswith(
        "Solution 2 is wrong at weighing 3."
    )
    assert fault_text(salt.SaltFault(salt.Flaw.WRONG_GROUPS, 2)).startswith("Solution 2 is wrong.")
