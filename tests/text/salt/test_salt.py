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
from balance_app.text.salt.coach import lost_sentence, progress_sentence, wasted_sentence
from balance_app.text.salt.results import fault_text, hint_text, result_text, verdict_text
from balance_app.text.salt.ways import Way
from balance_app.text.salt.weighings import (
    heaps_text,
    method_phrase,
    pan_texts,
    preset_title,
    puzzle_fields,
    puzzle_text,
    step_actions,
    step_equation,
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
    ("step", "equation", "method", "pans", "actions"),
    [
        (
            Step((140,), Pan((2,), (), 69), Pan(poured=71)),
            "140 = 69 + 71",
            "left: the 2 g weight",
            ("the 2 g weight + 69 g of salt", "71 g of salt"),
            [
                "Put the 2 g weight on the left pan.",
                "Share the 140 g heap between the pans until they balance: "
                "69 g on the left, 71 g on the right.",
            ],
        ),
        (
            Step((31, 100), Pan(poured=16), Pan((7,), (9,))),
            "31 + 100 = 16 + 115",
            "weigh out 16 g; right: the 7 g weight and the 9 g heap",
            ("16 g of salt", "the 7 g weight + the 9 g heap"),
            [
                "Pour together the heaps of 31 g and 100 g.",
                "Put the 7 g weight and the 9 g heap on the right pan.",
                "Pour from the 131 g heap into the lighter pan until they balance: "
                "that gives 16 g and leaves 115 g.",
            ],
        ),
        (
            Step((), Pan(heaps=(14,), poured=4), Pan(heaps=(18,))),
            "4 from the bag",
            "weigh out 4 g; left: the 14 g heap; right: the 18 g heap",
            ("the 14 g heap + 4 g in a cup", "the 18 g heap + empty cup"),
            [
                "Put the 14 g heap on the left pan.",
                "Put the 18 g heap on the right pan.",
                "Put one of the two equal cups on each pan, so that no salt mixes.",
                "Pour from the bag into the cup on the lighter pan until the pans balance: that gives 4 g.",
                "Tip that cup out on the table.",
            ],
        ),
    ],
)
def test_a_step_in_four_forms(step, equation, method, pans, actions):
    told = step_equation(step), method_phrase(step, "g"), pan_texts(step, "g"), step_actions(step, "g")
    assert told == (equation, method, pans, actions)


def test_a_way_ends_with_pouring_together_only_if_it_is_a_solution():
    way = Way.of(CLASSIC, solve(CLASSIC).solutions[0])
    *steps, ending = (passage.actions for passage in way.passages())
    assert [step[0].startswith("Clear the pans") for step in steps] == [False, True, True]
    assert steps == [passage.actions for passage in way._replace(groups=None).passages()]
    assert ending == [
        "Pour together 15 g and 35 g to make 50 g.",
        "Pour together 20 g and 70 g to make 90 g.",
    ]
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
            "30 is neither.",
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
    assert hint_text(lost).startswith("The bowls cannot be filled from here. No solution under free")


def test_verdicts():
    document = to_document(solve(CLASSIC, all_shortest=True))
    assert verdict_text(document, None).startswith("Valid: 56 solutions")
    assert verdict_text(document, SaltFault(Flaw.UNBALANCED, 2, 3)) == (
        "Solution 2 is wrong at weighing 3. The pans do not balance."
    )
    assert len({fault_text(SaltFault(flaw, 1)) for flaw in Flaw}) == len(Flaw)


def test_a_mass_with_no_unit_does_not_read_as_a_count():
    [solution] = solve(SaltPuzzle(20, [2], [9, 11])).solutions
    assert method_phrase(solution.steps[0], "") == "left: the weight of 2"


def test_a_recipe_needs_only_the_weights_that_it_uses():
    puzzle = SaltPuzzle(20, [2, 17], [9, 11], unit="g")
    way = Way.of(puzzle, solve(puzzle).solutions[0])
    assert way.needs_sentence() == "You need a balance, 20 g of salt and the 2 g weight."


def test_a_reason_names_weights_to_come_the_part_that_is_wanted_and_what_is_left_over():
    puzzle = SaltPuzzle(1000, [2, 7], [173], unit="g")
    first, second, _third, last, _ending = Way.of(puzzle, solve(puzzle).solutions[0]).passages()
    assert "The 499 g heap is divided in weighing 4, to get 54 g." in first.why
    assert second.why.endswith("The 254 g heap serves as a weight in weighing 4.")
    assert last.why.endswith("The 445 g heap is left over.")


def test_the_coach_gives_its_numbers():
    assert wasted_sentence(2, 3).endswith("you needed 2 weighings before it, and 3 weighings after it.")
    assert wasted_sentence(None, None) == "This brought you no nearer."
    assert lost_sentence(2) == "After this, the 2 weighings left are too few to fill the bowls."
    packets, before, after = load_presets()["dudeney"].puzzle, Position((4, 16), ()), Position((2, 2, 16), ())
    assert (
        progress_sentence(packets, before, after)
        == "You now have 2 of the 10 heaps asked for: 2 lb and 2 lb."
    )
    assert progress_sentence(packets, after, after) == ""
