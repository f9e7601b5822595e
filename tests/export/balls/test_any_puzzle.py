"""Exports of puzzles that ask other questions, lie, or use a digital scale."""

from functools import cache

import pytest

from balance_app.balls import Case, Goal, Puzzle, Weighing, parse_result, solve
from balance_app.balls.check import check_fixed
from balance_app.balls.model.answers import pointing
from balance_app.balls.presets import presets
from balance_app.drawing.outline import Role, Tint
from balance_app.errors import IllegalError, UnsupportedError
from balance_app.export import Format, Noun, Options, Style, parse_subtree, render
from balance_app.export.balls.game import GameSubject
from balance_app.export.balls.subject import BallSubject
from balance_app.export.pages import pages
from balance_app.search import Control
from tests.export.test_layout import assert_tidy

GENERAL = [name for name, puzzle in presets().items() if not puzzle.is_plain]
DIGITAL = Puzzle(3, "heavy", fakes="any", scale="digital")


@cache
def subject(name):
    return BallSubject(solve(presets()[name]))


def text(exported, form=Format.TEXT, **options):
    return render(exported, form, Options(**options)).decode("utf-8-sig")


def pictured(exported):
    with exported.worded(Noun.BALLS):
        return exported.document(Format.PDF, Options(), Control())


@pytest.mark.parametrize("name", GENERAL)
def test_every_preset_has_tidy_pages_and_each_answer_in_every_text(name):
    for page in pages(subject(name), Options(), Control())[:2]:
        assert_tidy(page)
    root = pictured(subject(name)).tree.root
    answers = {entry.text for _level, entry in root.walk() if entry.role is Role.ANSWER}
    for form in Format.TEXT, Format.MARKDOWN, Format.HTML:
        written = text(subject(name), form)
        assert {answer in written for answer in answers} == {True}


def test_a_digital_scale_has_a_branch_for_each_reading_and_a_subtree_is_named_by_them():
    document = pictured(subject("digital"))
    assert document.tree.root.text == "1-5 on the scale"
    assert [entry.branch for entry in document.tree.root.children] == [
        "just right",
        *(f"{n} g too heavy" for n in "12345"),
    ]
    assert "Load the scale" in document.captions[0]
    part = text(subject("digital"), subtree=parse_subtree("2.0"))
    assert "after: 1-5 on the scale (2 g too heavy) → 1 2 on the scale (just right)." in part
    with pytest.raises(IllegalError, match="step 1"):
        text(subject("digital"), subtree=(6,))


def test_the_dialog_can_offer_the_subtrees_of_negative_readings(plan):
    light = plan(5, fake="light", fakes="any", scale="digital")
    route, trail = light.subtrees(light.scopes[0], Control())[0]
    assert (route, trail) == ((-4,), "4 g too light")
    assert "(4 g too light)." in text(light, subtree=route)


def test_a_case_has_a_cross_for_each_lie():
    document = pictured(subject("lying_balance"))
    left, _right = document.tree.root.pans
    after_left_heavy = {chip.parts[0][0]: chip.lies for chip in document.tree.root.children[0].cases}
    assert after_left_heavy == {ball: int(ball not in left.split()) for ball in "123456789"}
    assert "cross" in document.captions[-1]


@pytest.mark.parametrize(
    ("name", "tints"),
    [
        ("which_way", {Tint.HEAVY, Tint.LIGHT}),
        ("one_genuine", {Tint.GENUINE}),
        ("heavy_and_light", {Tint.FAKE}),
        ("sort_five", {None}),
    ],
)
def test_an_answer_is_tinted_only_as_far_as_it_tells(name, tints):
    assert {
        entry.tint for _level, entry in pictured(subject(name)).tree.root.walk() if not entry.children
    } == tints


@pytest.fixture
def fixed():
    return BallSubject(check_fixed(DIGITAL, [Weighing([1]), Weighing([2]), Weighing([2, 3])], Control()).plan)


def test_a_fixed_plan_for_a_digital_scale_is_a_table_of_readings(fixed):
    head, *rows = text(fixed, Format.CSV).splitlines()
    assert head.startswith("Weighing 1: 1 on the scale,")
    assert (len(rows), rows[3]) == (8, 'just right,1 g too heavy,2 g too heavy,"balls 2, 3 are heavy"')
    assert (
        "\n1\n2\n2 3\n"
        "# What the readings mean (+ grams too heavy, - grams too light):\n# 0 0 0   there is no fake\n"
        in text(fixed)
    )


@pytest.mark.parametrize("style", [Style.WORDS, Style.SIZES])
def test_words_and_sizes_refuse_a_digital_scale_with_the_reason(fixed, style):
    for plan in fixed, subject("digital"):
        with pytest.raises(UnsupportedError, match="digital scale"):
            text(plan, style=style)


def test_a_game_on_a_digital_scale_has_one_column_for_its_load():
    game = GameSubject(DIGITAL, [parse_result("1 2 = 2", digital=True)], Case((1, 2), "heavy"))
    assert text(game, Format.CSV).splitlines() == [
        "Weighing,On the scale,Outcome,Cases left",
        "1,'1 2,2 g too heavy,2",
        'Answer,,"balls 1, 2 are heavy",',
    ]
    assert "The weighings do not prove it." in text(game)


@pytest.mark.parametrize(("ball", "verdict"), [(1, "prove it"), (2, "rule it out"), (3, "do not prove it")])
def test_a_game_is_judged_by_what_its_answer_claims(ball, verdict):
    puzzle = Puzzle(4, "light", Goal.GENUINE, fakes=2)
    game = GameSubject(puzzle, [parse_result("1 > 2")], pointing(puzzle, [ball]))
    assert game.notes()[1].endswith(f"The weighings {verdict}.")
