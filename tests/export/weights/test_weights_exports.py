"""The tables, pictures and worksheets of weights and bags say only what is so."""

import csv
import re
from collections import Counter
from itertools import product
from random import Random

import pytest

from balance_app.drawing.shapes import Text
from balance_app.export import Format, Options, render
from balance_app.export.picture import picture
from balance_app.export.weights.listing import rule_lines
from balance_app.export.weights.subject import ChoiceSubject, WeightsSubject
from balance_app.lessons.worksheet import Worksheet, worksheet_on
from balance_app.search import Control
from balance_app.weights import BagsPuzzle, Result, WeightsPuzzle, solve
from tests.export.test_layout import inside, placed, words
from tests.export.test_worksheets import answers, book, read


def solved(puzzle):
    return WeightsSubject(solve(puzzle))


def rows(subject):
    return list(csv.reader(render(subject, Format.CSV).decode("utf-8-sig").splitlines()))[1:]


def drawn(subject):
    return " ".join(words(picture(subject, Format.SVG, Options(), Control())))


def numbers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


def balanced(puzzle, weights):
    every = product((0, 1, -1) if puzzle.pans == "both" else (0, 1), repeat=len(weights))
    allowed = (each for each in every if max(each.count(1), each.count(-1)) <= (puzzle.per_pan or 99))
    return {sum(side * weight for side, weight in zip(each, weights, strict=True)) for each in allowed}


@pytest.mark.parametrize("seed", range(60))
def test_every_row_balances_and_only_missed_loads_are_crossed(seed):
    random, unit = Random(seed), 10**6 if seed % 5 == 0 else 1
    loads = " ".join(str(load * unit) for load in range(1, 31))
    puzzle = WeightsPuzzle(loads, random.choice(["both", "one"]), per_pan=random.choice([None, None, 2]))
    weights = [unit * random.randint(1, most) for most in (2, 4, 9, 20)]
    masses, table = balanced(puzzle, weights), rows(ChoiceSubject(puzzle, weights))
    assert [int(row[0]) for row in table] == list(puzzle.each_load())
    for load, *pans in table:
        assert ("✗" in pans[-1]) == (int(load) not in masses)
        if int(load) in masses:
            beside, opposite = numbers("".join(pans[:-1])), numbers(pans[-1])
            assert int(load) + sum(beside) == sum(opposite)
            assert Counter(beside + opposite) <= Counter(weights)
            assert max(len(beside), len(opposite)) <= (puzzle.per_pan or 4)


@pytest.mark.parametrize("seed", range(200))
def test_the_rule_is_given_only_where_following_it_works(seed):
    random = Random(seed)
    puzzle = WeightsPuzzle("1-500", random.choice(["both", "one"]))
    weights = sorted((random.randint(1, most) for most in (2, 4, 10, 20)), reverse=True)
    if not (lines := rule_lines(puzzle, weights)):
        assert not balanced(puzzle, weights) >= set(range(sum(weights)))
        return
    for load in range(0, sum(weights) + 1, numbers(lines[0])[0] if "multiple" in lines[0] else 1):
        left, right = load, 0
        for at, weight in enumerate(weights):
            if abs(left - right) > sum(weights[at + 1 :]):
                assert right < left or puzzle.pans == "both"
                left, right = (left, right + weight) if right < left else (left + weight, right)
        assert left == right


def test_a_load_that_is_inferred_is_bracketed():
    table = rows(solved(WeightsPuzzle("1-9", infer=True)))
    assert [table[at][-1] for at in (0, 2, 8)] == [
        "lighter than 2",
        "heavier than 2, lighter than 4 (6 − 2)",
        "heavier than 8 (6 + 2)",
    ]


def test_readings_that_collide_are_crossed_and_are_the_example():
    subject = ChoiceSubject(BagsPuzzle(3), [1, 2, 2])
    assert rows(subject) == [["-1", "bag 1 is light"], ["-2", "✗ bag 2 is light; or bag 3 is light"]]
    assert (
        drawn(subject).count("The scale reads −2 g when bag 2 is light, and also when bag 3 is light.") == 2
    )


def test_the_picture_has_one_example_on_the_balance():
    assert "14 g 9 g 3 g 1 g 27 g A load of 14 g balances like this: 14 + 9 + 3 + 1 = 27." in drawn(
        solved(WeightsPuzzle())
    )
    assert "cannot balance a load of 5 g" in drawn(ChoiceSubject(WeightsPuzzle(), [1, 3, 10]))


def test_a_first_part_says_that_it_is_one():
    billion = solved(WeightsPuzzle("1-1000000000"))
    assert "199 200 can be balanced The picture has only the first 200 loads." in drawn(billion)
    assert rows(billion)[-1] == ["The table has only the first 10,000 of the 1,000,000,000 loads."]
    assert b"only the first 400 of the 1,000 readings" in render(solved(BagsPuzzle(1000)), Format.TEXT)


def test_a_long_answer_is_also_given_in_full():
    assert ", ".join(map(str, range(200))) in render(solved(BagsPuzzle(200)), Format.TEXT).decode()


@pytest.mark.parametrize(
    "subject",
    [
        solved(WeightsPuzzle("1-121")),
        solved(BagsPuzzle(5, "either", "any")),
        ChoiceSubject(WeightsPuzzle(spare=1), [1, 1, 3]),
        ChoiceSubject(WeightsPuzzle(infer=True), []),
        ChoiceSubject(WeightsPuzzle(total=40), [1, 3]),
        ChoiceSubject(BagsPuzzle(), []),
        ChoiceSubject(BagsPuzzle(), [1, 1]),
    ],
)
def test_every_format_that_is_offered_is_written_and_text_stays_on_the_page(subject):
    assert all(render(subject, form) for form in subject.formats())
    for page in book(subject):
        texts = [area for shape, area, _scale in placed(page) if isinstance(shape, Text)]
        assert all(inside(area, (47, 47, page.width - 47, page.height - 47)) for area in texts)


def test_a_wrong_answer_is_never_exported():
    with pytest.raises(AssertionError):
        render(WeightsSubject(Result(WeightsPuzzle(), (1, 3, 9, 26), 4)), Format.TEXT)


def test_the_worksheet_for_weights_leads_up_to_the_puzzle_and_only_its_key_has_answers():
    sheet = worksheet_on([solved(WeightsPuzzle())])
    assert re.findall(r"from 1 to (\d+) g.*?You have (\d)", read(sheet)) == [
        ("4", "2"),
        ("13", "3"),
        ("40", "4"),
    ]
    assert (answers(sheet), len(book(sheet))) == ([], 1)
    assert "".join(answers(sheet.key)[:7]) == "✗✓✓✗✓✗✓"
    assert "1, 3, 9, 27 Load (g) 5 14 23 32 Beside the load 3 + 1 9 + 3 + 1" in read(sheet.key)


def test_the_worksheet_for_bags_can_ask_for_the_fewest():
    sheet = Worksheet("", [BagsPuzzle(4)], ask_fewest=True)
    assert (sheet.fewest_option, answers(sheet)) == ("Ask for the fewest coins", [])
    assert "at most" not in read(sheet)
    assert "that will do? 6 Bag 1 2 3 4 Coins to take 0 1 2 3 Reading if it is false ±0 −1 −2 −3" in read(
        sheet.key
    )


def test_a_worksheet_with_a_spare_loses_the_heaviest_weight():
    sheet = Worksheet("", [WeightsPuzzle("1-7", spare=1)])
    assert "Now your heaviest weight is lost." in read(sheet)
    assert "1, 2, 4, 7 Now your" in read(sheet.key)
    assert "Load (g) 1 3 4 6 Beside the load – – – – On the other pan 1 2 + 1 4 4 + 2" in read(sheet.key)
