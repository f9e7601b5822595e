import re
from dataclasses import replace
from functools import cache

import pytest

from balance_app import balls, salt
from balance_app.balls import Puzzle
from balance_app.cli.commands import run
from balance_app.drawing import palette
from balance_app.drawing.instruments import balance_parts
from balance_app.drawing.shapes import Text
from balance_app.errors import InputError
from balance_app.export import Noun, Options, Paper
from balance_app.export.balls.textbook import PartsLesson
from balance_app.export.pages import pages
from balance_app.export.worksheet import Exercise, Worksheet, export_worksheet
from balance_app.lessons.set_file import course
from balance_app.lessons.sets import Item, PuzzleSet
from balance_app.lessons.worksheet import worksheet_of
from balance_app.search import Control
from balance_app.text.wording import set_wording
from tests.export.test_layout import assert_tidy, inside, placed, words

CLASSIC_SALT = salt.parse_puzzle("140 g", "2, 7", "50, 90")
SALT = ["salt", "140", "--weights", "2,7", "--targets", "50,90"]


def book(sheet, **options):
    return pages(sheet, Options(**options), Control())


def read(sheet):
    return " ".join(" ".join(text for page in book(sheet) for text in words(page)).split())


def answers(sheet):
    shapes = (shape for page in book(sheet) for shape, *_ in placed(page))
    return [shape.text for shape in shapes if type(shape) is Text and shape.colour == palette.ACCENT]


def assert_well_filled(sheet, least, **options):
    every = book(sheet, **options)
    for page in every:
        areas = [area for _shape, area, _scale in placed(page)]
        assert all(inside(area, (47, 47, page.width - 47, page.height - 47)) for area in areas)
        above_footer = max(bottom for *_, bottom in areas if bottom < page.height - 65)
        assert above_footer > least * page.height or (sheet.answers and len(every) == 1)


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_lesson_and_its_key_are_one_page_each(language, paper):
    set_wording(language=language)
    for sheet in PartsLesson(), PartsLesson().key:
        [page] = book(sheet, paper=paper)
        assert_tidy(page)
    assert_well_filled(PartsLesson(), 0.85, paper=paper)


def test_the_lesson_is_in_the_words_of_the_textbook_and_has_its_answers():
    set_wording(language="zh")
    assert all(
        phrase in read(PartsLesson())
        for phrase in (
            "零件",
            "次品重一些",
            "至少称几次才能保证找出",
            "8（3，3，2）",
            "2～3 4～9 10～27 28～_",
        )
    )
    assert answers(PartsLesson()) == []
    filled = answers(PartsLesson().key)
    assert "".join(filled[:24]) == "163243332443" + "173253332443"
    assert filled[26:28] == ["27（9，9，9） → 9（3，3，3） → 3（1，1，1）", "3"]
    assert (filled[25], filled[29], filled[30:34]) == ("3", "4", ["1", "2", "3", "4"])
    assert "28～81" in read(PartsLesson().key)


def test_the_rule_in_the_lesson_is_true():
    @cache
    def fewest(size):
        return size > 1 and 1 + min(fewest(max(pan, size - 2 * pan)) for pan in range(1, size // 2 + 1))

    assert all(fewest(size) == 1 + fewest(-(-size // 3)) for size in range(2, 250))


def test_a_sheet_leads_up_to_its_puzzle_and_holds_no_answer():
    sheet = Worksheet("", [Puzzle(12)], warm_up=True)
    text = read(sheet)
    assert text.index("3 balls look") < text.index("4 balls look") < text.index("12 balls look")
    assert "You have 3 weighings." in text
    assert answers(sheet) == []
    assert "Step 1." not in text


def test_the_key_fills_in_the_counting_and_tells_the_plan():
    key = read(Worksheet("Mine", [Puzzle(13), Puzzle(9, "light"), Puzzle(13, genuine=1), CLASSIC_SALT]).key)
    for expected in (
        "Answers to “Mine”",
        "Answers, at most 3 9 27 81 243",
        "possible now? 26",
        "13(4,4,5) 8 10 8 4",
        "9(3,3,3) 3 3 3 2",
        "13(5,4,4) and 1 genuine 9 8 9 3",
        "9(3,3,3) → 3(1,1,1)",
        "Step 1. Weigh",
        "7 g 2 g 67.5 g 72.5 g",
        "35 = 15 + 20",
    ):
        assert expected in key
    assert "node" not in key


@pytest.mark.parametrize(
    "pair",
    [
        (Puzzle(12), Puzzle(12, pan=2)),
        (CLASSIC_SALT, salt.parse_puzzle("140 g", "2, 7", "69, 71")),
    ],
)
def test_asking_for_the_fewest_gives_it_away_neither_in_words_nor_in_blanks(pair):
    sheets = [Worksheet("", [puzzle], ask_fewest=True) for puzzle in pair]
    assert len({sheet.solved(Control()).puzzles[0].puzzle.weighings for sheet in sheets}) == 2
    for sheet in sheets:
        text = read(sheet)
        assert "You have" not in text
        assert text.partition("sure to do it? ")[2].startswith("Write")
        assert not any(letter.isdigit() for letter in text.partition("sure to do it?")[2])
    assert "sure to do it? 3" in read(sheets[0].key)


def test_the_fewest_is_asked_only_where_it_is_proved():
    plan = balls.solve(Puzzle(12))
    unproved = replace(plan, finding=replace(plan.finding, bound=balls.solve(Puzzle(3)).finding.bound))
    with pytest.raises(InputError, match="not proved to use the fewest"):
        book(Worksheet("", [unproved], ask_fewest=True))


def test_a_set_keeps_its_words_and_limits_and_points_to_no_impossible_puzzle():
    items = (
        Item(Puzzle(7, "heavy"), text="Flint has gold.", noun=Noun.COINS, asks_fewest=True),
        Item(Puzzle(13), title="Unlucky", weighings=3),
        Item(Puzzle(3), fixed=True),
    )
    sheet = worksheet_of(PuzzleSet("Class 7B, week 3", items))
    opening, coins, unlucky, fixed = re.split(r" \d\) ", read(sheet))
    assert sheet.file_stem == "Class-7B-week-3"
    assert "9(1,1,7) means" in coins
    assert read(sheet).count("cannot be done") == opening.count("cannot be done") == 1
    assert "Flint has gold. 7 coins look alike" in coins
    assert ("ball" in coins, "You have" in coins) == (False, False)
    assert all(each in unlucky for each in ("13 balls look", "You have 3 weighings."))
    assert "the same whatever the earlier ones showed" in fixed
    assert all(each in read(sheet.key) for each in ("Impossible in 3 weighings.", "An arrow follows"))

    fewest = replace(sheet, ask_fewest=True)
    assert (read(fewest).count("sure to do it?"), "You have" in read(fewest)) == (3, False)
    assert "sure to do it? 4" in read(fewest.key)


@pytest.mark.parametrize(
    "puzzle",
    [
        *(Puzzle(count) for count in (1, 2, 3, 12, 39, 120)),
        Puzzle(1, "heavy"),
        Puzzle(10**6, "heavy"),
        Puzzle(7, "heavy", fakes=2),
        Puzzle(4, "heavy", lies=1),
        Puzzle(5, "heavy", scale="digital"),
        balls.solve(Puzzle(12), "fixed"),
        balls.solve(Puzzle(12), given=[balls.parse_result("1-4 > 5-8")]),
        *(Exercise(each.puzzle, weighings=each.most_weighings) for each in salt.load_presets().values()),
    ],
)
def test_no_page_is_half_empty(puzzle):
    sheet = Worksheet("", [puzzle], warm_up=True).solved(Control())
    assert_well_filled(sheet, 0.85)
    assert_well_filled(replace(sheet, ask_fewest=True), 0.85, paper=Paper.LETTER)
    assert_well_filled(sheet.key, 0.5)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (lambda: Worksheet("", []), "from 1 to 50"),
        (lambda: Worksheet("", [Puzzle(600)]), "1,000 answers"),
        (lambda: PartsLesson([8, 1]), "from 2 to"),
    ],
)
def test_a_refusal_writes_neither_file(tmp_path, sheet, cause):
    with pytest.raises(InputError, match=cause):
        export_worksheet(sheet(), tmp_path / "sheet.pdf")
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (run(list(arguments)), capsys.readouterr().err)


@pytest.fixture
def text_of(tmp_path, outside):
    return lambda name: outside("pdftotext", "-", "-", content=(tmp_path / name).read_bytes())


@pytest.mark.parametrize("puzzle", [["balls", "12"], SALT])
def test_the_key_replaces_a_file_only_when_asked(command, tmp_path, puzzle):
    sheet, key = [*puzzle, "--worksheet", "-o", "s.pdf"], tmp_path / "s-answers.pdf"
    assert command(*sheet) == (0, "The answer key is in s-answers.pdf.\n")
    key.write_text("mine")
    assert command(*sheet) == (0, "The answer key is in s-answers-2.pdf.\n")
    assert key.read_text() == "mine"
    command(*sheet, "--key", key.name)
    assert key.read_bytes().startswith(b"%PDF")


def test_the_command_takes_warm_ups_a_noun_and_a_style(command, text_of):
    options = "--fake light --noun coins --style words --ask-fewest -o s.pdf --warm-up"
    assert command("balls", "27", *options.split(), "2，5")[0] == 0
    assert all(each in text_of("s.pdf") for each in ("2 coins", "5 coins", "27 coins", "the fewest"))
    assert "Step 1." in text_of("s-answers.pdf")


def test_the_command_makes_the_lesson(command, text_of):
    assert command("balls", "28", "--fake", "light", "--textbook", "-o", "s.pdf")[0] == 0
    assert all(each in text_of("s.pdf") for each in ("a little lighter", "8(3,3,2)", "9(4,4,1)", "\n27\n"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("balls 12 --worksheet -o s.svg", "is a PDF"),
        ("balls 12 --key s.pdf -o s.pdf", "a file of its own"),
        ("balls 12 --warm-up 3,x -o s.pdf", "does not name warm-ups"),
        ("balls 12 --worksheet --depth 1 -o s.pdf", "is whole"),
        ("balls 12 --textbook -o s.pdf", "one is heavy or one is light"),
        ("balls 9 --fake heavy --noun balls --textbook -o s.pdf", "about parts"),
        (" ".join(SALT) + " --warm-up 3 -o s.pdf", "warm-ups of its own"),
    ],
)
def test_bad_options_name_their_cause(command, tmp_path, arguments, cause):
    status, errors = command(*arguments.split())
    assert (status, cause in errors, list(tmp_path.iterdir())) == (2, True, [])


def test_a_salt_sheet_shows_what_is_given_and_a_balance_for_each_weighing():
    sheet = Worksheet("", [CLASSIC_SALT])
    shapes = [shape for page in book(sheet) for shape, *_ in placed(page)]
    beam = balance_parts(0)[-1].drawing.shapes[-1]
    assert shapes.count(beam) == 1 + 3
    assert {"140 g", "2 g", "7 g"} <= {
        shape.text for shape in shapes if isinstance(shape, Text) and shape.font.bold
    }
    assert "You need a balance" in read(sheet.key)


def test_a_set_on_paper_has_the_teachers_words_and_not_those_for_the_screen():
    first = course().items[0]
    assert "Drag" in first.text
    assert "Drag" not in read(worksheet_of(PuzzleSet("", (first,))))
    assert "Work in pairs." in read(worksheet_of(PuzzleSet("", (replace(first, text="Work in pairs."),))))
