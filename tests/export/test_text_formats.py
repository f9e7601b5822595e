import csv
import io
import json
from math import log2
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from balance_app.balls import Case, Direction, Outcome, Puzzle, parse_fixed_plan
from balance_app.balls.check import check_exported, check_typed
from balance_app.errors import UnsupportedError
from balance_app.export import Format, Options, Scope, render
from balance_app.export.balls.chart import Chart
from balance_app.export.balls.subject import BallSubject
from balance_app.text.instruments import outcome_name

AWKWARD = r"""<b>&amp; "x" \N \ *y* [z](w) | `1` 天平 ]]> $2$ #"""
SVG = "{http://www.w3.org/2000/svg}"


def text_of(subject, form, **options):
    return render(subject, form, Options(**options)).decode("utf-8-sig")


def rows_of(subject, **options):
    return list(csv.reader(io.StringIO(text_of(subject, Format.CSV, **options))))


def test_the_text_tree(plan):
    assert text_of(plan(4, fake="heavy", given=["1 = 2"]), Format.TEXT).splitlines()[-3:] == [
        "3 against 4",
        "├─ left heavy: ball 3 is heavy",
        "└─ right heavy: ball 4 is heavy",
    ]


def test_salt_solutions_are_ticked_in_the_text_tree(split_salt):
    ticked = [line for line in text_of(split_salt, Format.TEXT, scope=Scope.TREE).splitlines() if "✓" in line]
    assert len(ticked) == 5
    assert ticked[0].endswith(
        "✓ 35 = 15 + 20  (left: the 7 g weight; right: the 2 g weight; "
        "15 + 35 → 50; 20 + 70 → 90; solution 1 of 5)"
    )


@pytest.mark.parametrize(
    ("count", "rules"),
    [(12, {}), (39, {}), (13, {"genuine": 1}), (13, {"goal": "find"}), (9, {"fake": "light"})],
)
def test_the_text_of_a_fixed_plan_reads_back(plan, count, rules):
    subject = plan(count, "fixed", **rules)
    text = text_of(subject, Format.TEXT, title="1 2 v 3 4\n5 v 6")
    assert sum(not line.startswith("# ") for line in text.splitlines()) == subject.plan.weighings
    checked = check_typed(parse_fixed_plan(text, Puzzle(count, **rules), count))
    assert checked.plan.fixed.weighings == subject.plan.fixed.weighings


def test_json_reads_back(plan):
    assert check_exported(text_of(plan(12), Format.JSON)).report.cases == 24


def test_an_impossible_puzzle_has_only_text_and_json(plan):
    subject = plan(13, most_weighings=3)
    assert "Impossible in 3 weighings." in text_of(subject, Format.TEXT)
    assert json.loads(text_of(subject, Format.JSON))["status"] == "impossible"
    with pytest.raises(UnsupportedError, match=r"\.txt \.json"):
        render(subject, Format.SVG)


def test_what_is_always_whole_refuses_a_depth(plan):
    with pytest.raises(UnsupportedError, match="always whole"):
        render(plan(12), Format.JSON, Options(depth=1))


def test_each_row_of_the_decoding_table_is_what_the_balance_shows(plan):
    subject = plan(12, "fixed")
    header, *rows = rows_of(subject)
    assert header[0] == "Weighing 1: 1 2 3 4 against 5 6 7 8"
    assert len(rows) == 24
    for *outcomes, answer in rows:
        _ball, number, _is, way = answer.split()
        case = Case((int(number),), Direction(way))
        shown = [Outcome(weighing.outcome_for(case)) for weighing in subject.plan.fixed.weighings]
        assert outcomes == list(map(outcome_name, shown))


@pytest.mark.parametrize("title", ["=", "=1+1", "+1", "-1+1", "@A1", "＝1", "1-4", "1/2", "007"])
def test_a_spreadsheet_takes_a_title_for_text(plan, title):
    assert rows_of(plan(3, "fixed"), title=f"\t{title}")[0] == [f"'{title}"]


def test_a_typed_plan_keeps_its_letters():
    typed = parse_fixed_plan("MADO / LIKE\nMETO / FIND\nFAKE / COIN", Puzzle())
    header, *rows = rows_of(BallSubject(check_typed(typed).plan, typed.labels))
    assert header[0] == "Weighing 1: A D M O against E I K L"
    assert ["left heavy", "left heavy", "balanced", "ball M is heavy"] in rows


def test_the_chart_as_a_table():
    assert rows_of(Chart([log2(24), 4, 3, 1.5, 0], [log2(24), 3], 3)) == [
        ["Weighings", "Player (bits)", "Solver (bits)", "Limit (bits)"],
        ["0", "4.585", "4.585", "4.7549"],
        ["1", "4", "3", "3.1699"],
        ["2", "3", "", "1.585"],
        ["3", "1.5", "", "0.0"],
        ["4", "0", "", ""],
    ]


def parsed_markdown(subject, **options):
    html = MarkdownIt().enable("table").render(text_of(subject, Format.MARKDOWN, **options))
    return ElementTree.fromstring(f"<body>{html}</body>")


def test_markdown_nests_as_the_tree_does_and_keeps_a_title_as_text(plan):
    body = parsed_markdown(plan(12), title=AWKWARD)
    assert (body.find("h1").text, list(body.find("h1"))) == (AWKWARD, [])
    assert len(body.findall("ul/li/ul/li/ul/li/ul/li")) == 24


def test_markdown_has_a_table_for_a_fixed_plan_and_instructions_for_salt(plan, split_salt):
    assert len(parsed_markdown(plan(12, "fixed")).findall("table/tbody/tr")) == 24
    assert text_of(split_salt, Format.MARKDOWN).count("to make 50 g.") == 5


def test_graphviz_draws_the_tree_and_keeps_a_title_as_text(plan, outside):
    drawn = ElementTree.fromstring(
        outside("dot", "-Tsvg", content=render(plan(12), Format.DOT, Options(title=AWKWARD)))
    )
    assert AWKWARD in [text.text for text in drawn.iter(f"{SVG}text")]
    assert sum(group.get("class") == "edge" for group in drawn.iter(f"{SVG}g")) == 36


def test_graphviz_frames_salt_solutions_twice(split_salt, outside):
    graph = json.loads(
        outside("dot", "-Tjson", content=render(split_salt, Format.DOT, Options(scope=Scope.TREE)))
    )
    assert len(graph["objects"]) == 48
    assert sum(node.get("peripheries") == "2" for node in graph["objects"]) == 5


def test_svg_keeps_a_title_as_text(plan):
    drawn = ElementTree.fromstring(render(plan(12), Format.SVG, Options(title=AWKWARD + "\x00\ud800")))
    assert drawn.find(f"{SVG}title").text == AWKWARD
    assert {element.tag.removeprefix(SVG) for element in drawn} == {"title", "rect", "polyline", "text"}
    assert sum(text.text.startswith("ball ") for text in drawn.iter(f"{SVG}text")) == 24
