from dataclasses import replace
from fractions import Fraction

import pytest

from balance_app.salt import (
    Flaw,
    Pan,
    Position,
    Rules,
    SaltFault,
    SaltPuzzle,
    SaltResult,
    Step,
    load_presets,
    parse_puzzle,
    solve,
    to_document,
)
from balance_app.search import Status, StopCause
from balance_app.text.salt.results import fault_text, hint_text, result_text, verdict_text
from balance_app.text.salt.weighings import (
    heaps_text,
    method_phrase,
    pans_text,
    path_sentences,
    preset_title,
    puzzle_fields,
    puzzle_text,
    step_equation,
    step_text,
)

CLASSIC = SaltPuzzle(140, [2, 7], [50, 90], unit="g")


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        (("140g", "2 7", "50,90"), "Divide 140 g of salt into 50 g and 90 g. The weights are 2 g and 7 g."),
        (("20 lb", "5", "10x2"), "Divide 20 lb of salt into 10 × 2 lb. The weight is 5 lb."),
        (("1", "", "1/4"), "Measure out 0.25 from 1 of salt, leaving 0.75. There are no weights."),
        (
            ("bag", "1", "1 2 3"),
            "Measure out 1, 2 and 3 from a bag of salt of unknown mass. The weight is 1.",
        ),
    ],
)
def test_the_puzzle_as_understood(fields, text):
    assert puzzle_text(parse_puzzle(*fields)) == text


def test_every_preset_has_a_title_and_fills_the_form():
    presets = load_presets()
    assert len({preset_title(name) for name in presets}) == len(presets)
    for preset in presets.values():
        assert parse_puzzle(*puzzle_fields(preset.puzzle)) == preset.puzzle


@pytest.mark.parametrize(
    ("step", "equation", "pans", "words"),
    [
        (
            Step((140,), Pan((2,), (), 69), Pan(poured=71)),
            "140 = 69 + 71",
            "weight 2 + salt 69 | salt 71",
            "Put the 2 g weight on the left pan. Spread the 140 g heap over both pans until they balance: "
            "69 g on the left, 71 g on the right.",
        ),
        (
            Step((31, 100), Pan(poured=16), Pan((7,), (9,))),
            "31 + 100 = 16 + 115",
            "salt 16 | weight 7 + heap 9",
            "Pour together the heaps of 31 g and 100 g. "
            "Put the 7 g weight with the 9 g heap on the right pan. "
            "Pour from the 131 g heap into the lighter pan until they balance: "
            "that gives 16 g and leaves 115 g.",
        ),
        (
            Step((), Pan((7,)), Pan((2,), (), 5)),
            "bag → 5",
            "weight 7 | weight 2 + salt 5",
            "Put the 7 g weight on the left pan, and the 2 g weight on the right. "
            "Pour from the bag into the lighter pan until they balance: that gives 5 g.",
        ),
    ],
)
def test_a_step_in_three_forms(step, equation, pans, words):
    assert (step_equation(step), pans_text(step), step_text(step, "g")) == (equation, pans, words)


def test_a_path_ends_with_pouring_together_only_if_it_is_a_solution():
    solution = solve(CLASSIC).solutions[0]
    *steps, ending = path_sentences(solution.steps, solution.groups, "g")
    assert [step.startswith("Clear the pans") for step in steps] == [False, True, True]
    assert steps == path_sentences(solution.steps, None, "g")
    assert ending == "Pour together 15 g and 35 g to make 50 g. Pour together 20 g and 70 g to make 90 g."
    assert heaps_text((Fraction(35, 2), Fraction(70))) == "17.5, 70"


@pytest.mark.parametrize(
    ("puzzle", "most", "start", "end"),
    [
        (
            CLASSIC,
            None,
            "Solved in 3 weighings, the fewest possible under free rules.",
            "56 shortest solutions, not counting any that pour heaps together between weighings.",
        ),
        (SaltPuzzle(7, [], [7]), None, "Solved with no weighing", "1 shortest solution."),
        (CLASSIC, 2, "No solution under free rules within 2 weighings.", "within 2 weighings."),
        (
            SaltPuzzle(100, [], [30]),
            None,
            "No solution under free rules, in any number",
            "30 is none of these.",
        ),
        (SaltPuzzle(None, [], [1]), 3, "No solution under free rules, in any number", "to measure against."),
        (
            SaltPuzzle(7, [2], [2], Rules.SPLIT),
            None,
            "No solution under split rules, in any",
            "in 1 weighing.",
        ),
        (
            SaltPuzzle(20, [2], [2], Rules.SPLIT),
            1,
            "No solution under split rules within 1 weighing.",
            "in 1 weighing.",
        ),
    ],
)
def test_a_result_names_the_rules_and_the_weighings(puzzle, most, start, end):
    text = result_text(solve(puzzle, most, all_shortest=True))
    assert text.startswith(start)
    assert text.endswith(end)


def test_a_stopped_search_says_only_what_it_proved():
    stopped = SaltResult(CLASSIC, None, Status.STOPPED, 6, reason=StopCause.TIME)
    assert result_text(stopped) == (
        "The search stopped at its time limit. It had proved that any solution takes more than 5 weighings."
    )
    assert "proved" not in result_text(replace(stopped, lower_bound=0))
    assert hint_text(stopped) == result_text(stopped)
    listing = replace(stopped, lower_bound=3, solutions=solve(CLASSIC).solutions)
    assert "1 shortest solution; there may be more" in result_text(listing)


def test_a_lost_position_has_no_hint():
    lost = solve(CLASSIC, 1, start=Position((Fraction(70), Fraction(70)), ()))
    assert hint_text(lost).startswith("The targets cannot be reached from here. No solution under free")


def test_verdicts():
    document = to_document(solve(CLASSIC, all_shortest=True))
    assert verdict_text(document, None).startswith("Valid: 56 solutions")
    assert verdict_text(document, SaltFault(Flaw.UNBALANCED, 2, 3)) == (
        "Solution 2 is wrong at weighing 3. The pans do not balance."
    )
    assert len({fault_text(SaltFault(flaw, 1)) for flaw in Flaw}) == len(Flaw)


def test_a_weighing_in_a_few_words():
    [solution] = solve(SaltPuzzle(20, [2], [9, 11])).solutions
    assert method_phrase(solution.steps[0]) == "split with weight 2"
