"""All that is exported as a plan, in text, Markdown or JSON, gets its verdict."""

from contextlib import suppress
from random import Random
from string import ascii_uppercase

import pytest

from balance_app.balls import Possibility, Puzzle, Result, solve, verify_tree
from balance_app.balls.draft import draft_of
from balance_app.balls.verify.faults import Unfinished, WrongAnswer, WrongDepth
from balance_app.errors import InputError
from balance_app.export import Format, Noun, Options, render
from balance_app.export.balls.subject import BallSubject
from balance_app.plan_text import check_plan_text
from balance_app.search import Control
from balance_app.text.wording import set_wording, wording
from tests.balls.solvers.general.plainly import random_rules, stated

AWKWARD_LABELS = [Possibility({"1-3": [1]}, "*a*. | <b> \\"), Possibility({}, "1 against 2")]
RANDOM = [stated(random_rules(Random(seed), 4)) for seed in range(70)]
LYING = Puzzle(4, "heavy", lies=1)
PUZZLES = [
    Puzzle(1, "heavy"),
    Puzzle(3, "light", fakes=2),
    Puzzle(5, maybe_none=True, genuine=1),
    Puzzle(3, "heavy", "direction"),
    Puzzle(3, goal="which", possibility=AWKWARD_LABELS),
    Puzzle(24, "light", "genuine", how_many=12),
    *(each for each in RANDOM if each.cases <= (100, 4, 0)[each.lies]),
]


def check(text, puzzle):
    return check_plan_text(text, puzzle, puzzle.balls, control=Control())


def exported(plan, form=Format.TEXT, labels=None, **options):
    return render(BallSubject(plan, labels), form, Options(**options)).decode()


@pytest.mark.parametrize(("number", "puzzle"), list(enumerate(PUZZLES)))
def test_every_layout_is_read_as_the_plan_that_was_written(number, puzzle):
    random = Random(number)
    for plan in filter(lambda plan: plan.weighings is not None, [solve(puzzle), solve(puzzle, "fixed")]):
        texts = [exported(plan, Format.JSON)]
        for form in Format.TEXT, Format.MARKDOWN:
            for style in ["tree"] if puzzle.digital else ["tree", "words"]:
                set_wording(language=random.choice(["en", "zh"]))
                title = random.choice(["", "Exercise 2 Fake coins" if puzzle.is_plain else "1 against 2"])
                texts.append(exported(plan, form, style=style, noun=random.choice(list(Noun)), title=title))
        set_wording(language="en")
        for text in texts:
            typed, checked = check(text, puzzle)
            assert checked.report == verify_tree(puzzle, plan.tree()), text
            assert typed.weighing_at(()) == plan.root.weighing
        assert wording().language == "en"


@pytest.mark.parametrize("puzzle", [LYING, Puzzle(5, maybe_none=True), Puzzle(5, "heavy", scale="digital")])
@pytest.mark.parametrize("form", [Format.TEXT, Format.MARKDOWN])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_part_of_a_plan_is_read_as_that_part(puzzle, form, language):
    set_wording(language=language)
    whole = solve(puzzle)
    assert isinstance(check(exported(whole, form, depth=1), puzzle).checked.report.fault, Unfinished)
    parts = 0
    for first in whole.start.branches(whole.root.weighing):
        later = solve(puzzle, given=[Result(whole.root.weighing, first)])
        for route in (), (0,), (1,), (2,):
            text = ""
            with suppress(InputError):  # Not every outcome can occur.
                text = exported(later, form, subtree=route)
            if text:
                typed, checked = check(text, puzzle)
                assert (checked.report.fault, len(typed.given)) == (None, 1 + len(route)), text
                parts += 1
    assert parts > 4


def test_a_players_own_letters_are_read_back():
    puzzle = Puzzle(4, "heavy", "count", genuine=1, fakes="0-2")
    plan, labels = solve(puzzle), dict(enumerate(ascii_uppercase[10:15], 1))
    typed, checked = check(exported(plan, labels=labels), puzzle)
    assert (checked.report.fault, typed.labels, typed.draft) == (None, labels, draft_of(plan.tree()))


@pytest.mark.parametrize("depth", [None, 3])
def test_an_answer_that_was_changed_is_found(depth):
    text = exported(solve(LYING), depth=depth).replace("ball 2 is", "ball 1 is", 1)
    assert isinstance(check(text, LYING).checked.report.fault, WrongAnswer)


def test_the_claim_of_an_export_is_checked():
    text = exported(solve(LYING)).replace("4 weighings, the", "3 weighings, the")
    assert check(text, LYING).checked.report.fault == WrongDepth(3, 4)


@pytest.mark.parametrize("method", ["optimal", "fixed"])
def test_markdown_in_words_gives_each_outcome_a_bullet(method):
    lines = exported(solve(Puzzle(12), method), Format.MARKDOWN, style="words").splitlines()
    assert {line.count("If ") for line in lines if line.startswith("- ") and "Idea" not in line} == {1}
