from dataclasses import replace
from math import log2

import pytest

from balance_app.balls import Mark, Outcome, Puzzle, Reading, knowledge_after, parse_result
from balance_app.balls.coach.bins import Bin, Sorting, sort_answers
from balance_app.cli.commands import run
from balance_app.drawing import palette
from balance_app.drawing.balls.balance import Ball
from balance_app.drawing.shapes import Line, Text
from balance_app.errors import UnsupportedError
from balance_app.export import Format, Options, render
from balance_app.export.balls.chart import Chart
from balance_app.export.balls.position import Tableau, WeighingsTable
from balance_app.export.pages import pages
from balance_app.export.picture import picture
from balance_app.search import Control
from balance_app.text.wording import set_wording
from tests.export.test_layout import assert_tidy, inside, placed, words

BARE = Options(heading=False)
LOST = Chart([log2(24), log2(12)], [log2(24), 3, log2(3), 0], 3, lost_at=1, coming=[2, 1, 2.5])


def drawn(subject, options=BARE):
    drawing = picture(subject, Format.SVG, options, Control())
    assert all(inside(area, (0, 0, *drawing[:2])) for _shape, area, _scale in placed(drawing))
    return drawing


def texts(subject):
    return {
        shape.text: (shape, area) for shape, area, _scale in placed(drawn(subject)) if type(shape) is Text
    }


@pytest.mark.parametrize(("shown", "lower"), [(None, 0), *zip(Outcome, (1, 0, -1), strict=True)])
def test_the_heavier_pan_hangs_lower_and_the_rest_stay_in_the_tray(shown, lower):
    found = texts(Tableau(Puzzle(3), (), [Ball("A", -1), Ball("B", 1, Mark.LIGHT, "9%"), Ball("C")], shown))
    (a_x, a_y, *_), (b_x, b_y, *_), (_, c_y, *_) = (found[label][1] for label in "ABC")
    assert round((a_y - b_y) / 60) == lower
    assert a_x < b_x
    assert c_y > max(a_y, b_y) + 80
    assert found.keys() == {"A", "B", "C", "9%", "may be light"}


def test_four_hundred_balls_fit():
    balls = [Ball(str(ball), ball % 3 - 1, Mark.EITHER) for ball in range(400)]
    assert len(texts(Tableau(Puzzle(400), (), balls, Outcome.LEFT_HEAVY))) == 401


def test_the_cases_show_what_overflows_and_fade_what_did_not_happen():
    result = parse_result("1-6 > 7-12")
    sorting = sort_answers(
        knowledge_after(Puzzle(12)), result.weighing, 2, result[1], ready=True, listing=True
    )
    found = texts(Tableau(Puzzle(12), [result], [Ball("1")], sorting=sorting))
    assert {"too many", "2 more weighings can separate only 9"} <= found.keys()
    assert found["Left goes down"][0].colour == palette.DANGER != found["Right goes down"][0].colour


@pytest.mark.parametrize("readings", [5, 300])
def test_a_digital_scale_shows_its_reading_and_any_number_of_bins(readings):
    bins = tuple(
        Bin(Reading(reading), reading + 1, (), reading + 1, not reading) for reading in range(readings)
    )
    puzzle = Puzzle(5, "heavy", scale="digital")
    scale = Tableau(puzzle, (), [Ball("1", -1)], Reading(2))
    assert (scale.title, texts(scale).keys()) == ("The scale", {"1", "+2 g"})
    sorting = Sorting(puzzle, bins, sum(each.size for each in bins), True, True, None, None)
    cases = drawn(Tableau(puzzle, sorting=sorting))
    assert cases.height < 200
    assert_tidy(cases)
    assert f"{readings} readings; the likeliest leaves {readings}" in words(cases)


def test_the_chart_marks_the_zone_the_slip_and_what_may_come():
    assert LOST.zone[:2] == [(0, pytest.approx(log2(27))), (3, 0)]
    assert (LOST.slip, [end for _start, end in LOST.forks]) == ([(1, log2(12))], [(2, 2), (2, 1), (2, 2.5)])
    extras = {"danger zone: no sure win", "Where the win was lost", "May come next"}
    assert extras | {"27", "cases left", "bits"} <= texts(LOST).keys()
    assert not extras & texts(Chart(LOST.player)).keys()
    assert any(type(shape) is Line and shape.fill == palette.DANGER_WASH for shape, *_ in placed(drawn(LOST)))


def test_without_bits_no_figure_has_any(monkeypatch):
    set_wording(bits=False)
    for subject in LOST, WeighingsTable(Puzzle(12)):
        assert b"bits" not in (render(subject, Format.SVG) + render(subject, Format.CSV)).lower()
    assert render(LOST, Format.CSV).splitlines()[2] == b"1,12,8,9"


@pytest.mark.parametrize(
    ("form", "row"),
    [
        (Format.TEXT, "6 on each pan   12 / 2 / 12   ✗ 4     1.31"),
        (Format.MARKDOWN, "| 6 on each pan | 12 / 2 / 12 | ✗ 4 | 1.31 |"),
        (Format.CSV, "6 on each pan,'12 / 2 / 12,✗ 4,1.31"),
        (Format.SVG, ">12 / 2 / 12<"),
    ],
)
def test_the_table_proves_that_thirteen_balls_need_four(form, row):
    content = render(WeighingsTable(Puzzle(13), left=3), form, Options(noun="coins")).decode()
    assert row in content
    assert form is Format.CSV or ("13 coins" in content and "can separate only 9" in content)


def test_a_long_table_goes_on_to_another_page():
    book = pages(WeighingsTable(Puzzle(80, "heavy")), Options(paper="letter"), Control())
    assert len(book) == 2
    assert sum(text.endswith(" on each pan") for page in book for text in words(page)) == 40


def test_any_figure_can_leave_out_its_heading(plan, cups_salt):
    for subject in plan(3), cups_salt, LOST, WeighingsTable(Puzzle(12)), Tableau(Puzzle(3), (), [Ball("1")]):
        headed, bare = (words(drawn(subject, options)) for options in (Options(), BARE))
        assert headed[0] == subject.title
        assert bare == headed[-len(bare) :] != headed
        on_pages = [word for page in pages(subject, BARE, Control()) for word in words(page)]
        assert [word for word in on_pages if word and not word.startswith("Page ")] == bare
        assert render(subject, Format.PDF, BARE).startswith(b"%PDF")


def test_a_fixed_plan_without_its_heading_still_names_its_weighings(plan):
    [page] = pages(plan(12, "fixed"), replace(BARE, title="Mine"), Control())
    assert words(page)[0].startswith("Weighing 1: ")


def test_only_a_figure_can_leave_out_its_heading(plan, tmp_path, capsys):
    with pytest.raises(UnsupportedError, match="Only a figure"):
        render(plan(3), Format.HTML, BARE)
    assert run(["balls", "3", "--no-heading"]) == 2
    assert "Only a figure" in capsys.readouterr().err
    assert run(["balls", "3", "--no-heading", "-o", str(tmp_path / "bare.svg")]) == 0
    assert (tmp_path / "bare.svg").read_bytes() == render(plan(3), Format.SVG, BARE)


def test_the_chart_names_its_puzzle_and_counts_the_cases_at_each_point():
    chart = Chart([log2(24), 3, 1, 0], [log2(24), 3, log2(3), 0], 3, statement="12 balls look alike.")
    counts = [shape.text for shape, *_ in placed(drawn(chart)) if type(shape) is Text and shape.font.bold]
    assert counts == ["24", "8", "2", "1"]
    assert "12 balls look alike." in words(drawn(chart, Options()))
