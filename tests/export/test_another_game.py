"""A game that the package does not know gets exports and worksheets from its own code alone."""

from dataclasses import dataclass
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from balance_app.balls import Puzzle
from balance_app.drawing import palette
from balance_app.drawing.outline import Entry, Role
from balance_app.drawing.shapes import Box, Drawing
from balance_app.export import Format, Options, render
from balance_app.export.exercise import Finding, WorksheetParts
from balance_app.export.figures import FigureSubject
from balance_app.export.pages import pages
from balance_app.export.picture import picture
from balance_app.export.sheet import Section
from balance_app.export.subject import Figure, Paragraph, Steps, Table, Tree
from balance_app.lessons import worksheet
from balance_app.play.kinds import KINDS
from balance_app.search import Control
from tests.export.test_layout import assert_tidy, words
from tests.export.test_worksheets import answers, read


class Loads(NamedTuple):
    most: int


class Weights(NamedTuple):
    puzzle: Loads
    masses: list[int]


def solve(loads):
    return Weights(loads, [2**power for power in range(loads.most.bit_length())])


@dataclass(frozen=True)
class WeightsSubject(FigureSubject):
    weights: Weights
    title = "Weights"
    file_stem = "weights"

    @property
    def solution(self):
        return self.weights

    def formats(self, scope=None):
        return *super().formats(), Format.TEXT, Format.MARKDOWN, Format.CSV

    def notes(self, control):
        return ["One pan."]

    def table(self, control):
        loads = range(1, self.weights.puzzle.most + 1)
        return Table(["Load", "Weights used"], [[load, load.bit_count()] for load in loads])

    def blocks(self, control):
        return [
            Paragraph(["Double each time."]),
            Figure([Drawing(40, 40, [Box(0, 0, 40, 40, palette.PANEL, palette.INK)])]),
            Steps(["Step 1.", "  Take the heaviest."]),
            Tree(Entry(Role.STEP, "3 g", children=[Entry(Role.STEP, "1 g", "less 2")])),
            self.table(control),
        ]


class WeightsParts(WorksheetParts):
    def title(self, puzzle):
        return f"Loads to {puzzle.most}"

    def file_stem(self, puzzle):
        return "weights-worksheet"

    def solve(self, puzzle, exercise, control):
        return solve(puzzle)

    def finding(self, solved):
        return Finding(len(solved.masses), None, stopped=False, proved_fewest=True)

    def warm_ups(self, puzzle):
        return [self.warm_up_of_size(puzzle, 3)]

    def warm_up_of_size(self, puzzle, size):
        return Loads(size)

    def statement(self, solved):
        return [f"Weigh every load to {solved.puzzle.most} g."]

    def limit_sentence(self, puzzle, allowed):
        return f"You have {allowed} weights."

    def fewest_question(self, puzzle):
        return "How few weights will do?"

    def working_space(self, solved, allowed, sheet):
        return Section([sheet.paragraph("Write your weights.")], lines=2)

    def key(self, solved, sheet, control, *, in_words):
        yield Section([sheet.paragraph(str(solved.masses), palette.ACCENT)])


@pytest.fixture
def registered():
    KINDS.append(SimpleNamespace(puzzle_type=Loads, worksheet_parts=WeightsParts()))
    yield
    KINDS.pop()


THREE = WeightsSubject(solve(Loads(3)))


def test_text_holds_every_block_but_the_figure():
    assert render(THREE, Format.TEXT).decode().split("\n\n") == [
        "One pan.",
        "Double each time.",
        "Step 1.\n  Take the heaviest.",
        "3 g\n└─ less 2: 1 g",
        "Load   Weights used\n1      1\n2      1\n3      2\n",
    ]
    assert render(THREE, Format.MARKDOWN).decode().split("\n\n") == [
        "# Weights",
        "One pan.",
        "Double each time.",
        "Step 1.\n- Take the heaviest.",
        "- **3 g**\n  - *less 2*: **1 g**",
        "| Load | Weights used |\n| --- | --- |\n| 1 | 1 |\n| 2 | 1 |\n| 3 | 2 |\n",
    ]
    assert render(THREE, Format.CSV).splitlines()[1:] == [b"1,1", b"2,1", b"3,2"]


def test_a_picture_and_a_page_hold_every_block():
    drawn, [page] = picture(THREE, Format.SVG, Options(), Control()), pages(THREE, Options(), Control())
    assert words(drawn) == words(page)
    assert {"Weights", "Double each time.", "Take the heaviest.", "less 2", "Weights used"} <= set(
        words(page)
    )
    assert_tidy(drawn)
    assert_tidy(page)


def test_a_long_table_has_its_head_on_every_page():
    book = pages(WeightsSubject(solve(Loads(100))), Options(), Control())
    assert [words(page).count("Weights used") for page in book] == [1, 1, 1]


@pytest.mark.usefixtures("registered")
def test_its_worksheet_has_warm_ups_and_a_key():
    sheet = worksheet.worksheet_on([WeightsSubject(solve(Loads(15)))])
    assert (sheet.title, sheet.file_stem, sheet.has_noun) == ("Loads to 15", "weights-worksheet", False)
    assert "1) Warm-up Weigh every load to 3 g. You have 2 weights. Write your weights. 2) Loads" in read(
        sheet
    )
    assert "weighing" not in read(sheet)
    assert (answers(sheet), answers(sheet.key)) == ([], ["[1, 2]", "[1, 2, 4, 8]"])


@pytest.mark.usefixtures("registered")
def test_it_shares_a_worksheet_with_another_game():
    key = read(worksheet.Worksheet("Mixed", [Loads(7), Puzzle(9, "heavy")], ask_fewest=True).key)
    assert all(each in key for each in ("How few weights will do? 3", "sure to do it? 2"))
