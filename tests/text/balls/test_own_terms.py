"""A puzzle is stated and answered in its own terms, and what is exported in them reads back."""

import pytest

from balance_app.balls import Possibility, Puzzle, PuzzleFile, solve
from balance_app.balls.model.descriptions import neighbours
from balance_app.balls.presets import preset_files
from balance_app.errors import MalformedError
from balance_app.export import Format, Options, render
from balance_app.export.balls import BallSubject
from balance_app.plan_text import check_plan_text
from balance_app.search import Control
from balance_app.text.balls.statement import puzzle_statement
from balance_app.text.instruments import reading_question, typed_reading
from balance_app.text.wording import set_wording
from tests.balls.model import short_puzzles

PRESETS = preset_files()


def exported(stated, form=Format.TEXT, **options):
    return render(BallSubject(solve(stated.puzzle), groups=stated.groups), form, Options(**options)).decode()


def ring(balls, skipping=()):
    """Two light coins, which are neighbours or not."""
    pairs = [(one, other) for one in range(1, balls) for other in range(one + 1, balls + 1)]
    ways = [
        Possibility({f"{one} {other}": (-1, -1)}, "yes" if other - one in (1, balls - 1) else "no")
        for one, other in pairs
        if (one, other) not in skipping
    ]
    return Puzzle(balls, goal="which", possibility=ways)


@pytest.mark.parametrize(
    ("name", "statement", "answer"),
    [
        (
            "sort_five",
            "No two weigh the same. A pan holds 1 ball. Put them in order.",
            "lightest to heaviest: 3, 5, 1, 4, 2",
        ),
        (
            "three_pairs",
            "balls 5 6 are blue. One of each colour is heavy.",
            "balls 1 (red), 3 (white), 6 (blue) are heavy",
        ),
        (
            "gold_and_silver",
            "Either one of the gold balls is heavy, or one of the silver balls is light.",
            "ball 14 (silver) is light",
        ),
        (
            "neighbours",
            "They lie in a row, in order. 2 balls that are next to each other are light.",
            "balls 4, 5 are light",
        ),
        (
            "digital",
            "Each fake is 1 g too heavy. A digital scale tells you how many grams too heavy",
            "3 g too heavy",
        ),
        ("lying_balance", "The balance may lie once", "ball 1 is heavy (weighing 3 lied)"),
    ],
)
def test_statement_and_answer(name, statement, answer):
    for form in Format.TEXT, Format.HTML:
        written = exported(PRESETS[name], form)
        assert (statement in written, answer in written) == (True, True)


def test_sorting_gives_the_masses_where_they_matter():
    puzzle = Puzzle(4, goal="exact", possibility=[Possibility({"1-4": (1, 2, 4)})])
    assert (
        "they differ from a genuine ball by 0, +1, +2, +4. The differences are tiny, so the pans must"
        in puzzle_statement(puzzle)
    )


def test_a_ring_is_one_sentence_only_if_that_is_all_there_is_to_say():
    assert puzzle_statement(ring(8)) == (
        "8 balls look alike. They lie in a ring, in order. 2 of them are light. Either those are next to "
        "each other (“yes”), or they are not (“no”). Every fake differs by the same amount. "
        "Say which of these is true."
    )
    assert neighbours(ring(8, skipping=[(1, 3)])) is None
    assert neighbours(ring(8, skipping=[(1, 2)])) is None


def which(balls, *ways):
    return Puzzle(balls, goal="which", possibility=ways)


PAIR, ANY_TWO = {"1 2": (-1, -1)}, Possibility({"1-6": (-1, -1)}, "no", otherwise=True)
SPACED = which(6, ANY_TWO, Possibility({"1 3": (-1, -1)}, "yes", "ring"))


def test_a_repeated_ring_is_told_as_one_that_is_written_out():
    assert puzzle_statement(which(6, Possibility(PAIR, "yes", "ring"), ANY_TWO)) == puzzle_statement(ring(6))


@pytest.mark.parametrize(
    ("puzzle", "told"),
    [
        (
            short_puzzles.labels(4),
            "Their labels say that they differ by +1, +2, +3, +4, in that order. Either the labels are right "
            "(“right”), or they are in some other order (“wrong”).",
        ),
        (short_puzzles.labels(4, otherwise=False), "+1, +2, +3, +4, in some order (“wrong”)."),
        (
            which(6, Possibility(PAIR, "yes", "row"), ANY_TWO),
            "They lie in a row, in order. 2 of them are light. Either those are next to each other (“yes”)",
        ),
        (
            SPACED,
            "They lie in a ring, in order. One of these is true: balls 1 3 are light, or likewise anywhere "
            "else round the ring (“yes”); 2 of the balls are light, but not in a way already "
            "described (“no”).",
        ),
        (
            which(6, Possibility(PAIR, "yes", "ring"), Possibility(ANY_TWO.hide, "no")),
            "anywhere else round the ring (“yes”); 2 of the balls are light (“no”).",
        ),
        (
            Puzzle(6, possibility=[Possibility({"1": (1,), "2": ()}, repeat="row")]),
            "Ball 1 is heavy, and ball 2 is genuine, or likewise anywhere else along the row.",
        ),
        (which(6, ANY_TWO), "alike. 2 of the balls are light (“no”)."),
    ],
)
def test_repeat_and_otherwise_in_words(puzzle, told):
    assert told in puzzle_statement(puzzle)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "stated",
    [
        *map(PRESETS.get, ["classic", "sort_five", "three_pairs", "gold_and_silver", "lying_balance"]),
        *map(PuzzleFile, [short_puzzles.ring(6), short_puzzles.labels(4), SPACED]),
        PRESETS["classic"]._replace(groups=PRESETS["three_pairs"].groups),
    ],
)
def test_they_read_back(stated, language):
    set_wording(language=language)
    for form, style in (Format.TEXT, "tree"), (Format.MARKDOWN, "tree"), (Format.TEXT, "words"):
        text = exported(stated, form, style=style, noun="coins")
        typed, checked = check_plan_text(text, stated.puzzle, control=Control())
        assert checked.report.fault is None
        assert [each for each in typed.unchecked if each.words[0] in "(（"] == []


def test_a_wrong_note_of_a_lie_is_not_passed_in_silence():
    lying = PRESETS["lying_balance"]
    text = exported(lying).replace("(weighing 3 lied)", "(weighing 1 lied)", 1)
    typed, _checked = check_plan_text(text, lying.puzzle, control=Control())
    assert typed.unchecked[-1].words == "(weighing 1 lied)"


def test_a_ball_under_the_wrong_groups_name_gets_no_verdict():
    pairs = PRESETS["three_pairs"]
    with pytest.raises(MalformedError):
        check_plan_text(exported(pairs).replace("1 (red)", "1 (blue)"), pairs.puzzle, control=Control())


@pytest.mark.parametrize(
    ("differences", "question", "typed", "reading"),
    [
        ([1], "too heavy is", "2 g", 2),
        ([-1], "too light is", "2", -2),
        ([-1], "too light is", "−2", -2),
        ([-1, 1], "too heavy (+) or too light (-)", "３克", 3),
    ],
)
def test_a_scale_asks_for_grams(differences, question, typed, reading):
    assert question in reading_question(differences)
    assert typed_reading(typed, differences) == reading
