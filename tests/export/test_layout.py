import re
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balance_app.drawing.lettering import Font, wrapped
from balance_app.drawing.outline import Chip, Entry, Role, Tint
from balance_app.drawing.palette import HEAVY, LIGHT
from balance_app.drawing.shapes import Box, Inset, Line, Text
from balance_app.drawing.tree_layout import tree_drawing
from balance_app.errors import LimitError
from balance_app.export import Format, Options, Paper, Scope
from balance_app.export.balls.chart import Chart
from balance_app.export.pages import pages
from balance_app.export.paginator import LEAST_SCALE
from balance_app.export.picture import picture
from balance_app.export.salt.subject import SaltSubject
from balance_app.export.tree_pages import TreeCutter
from balance_app.salt import SaltTree, parse_puzzle, solve
from balance_app.search import Control
from balance_app.text.wording import set_wording

SLACK = 0.01

phrases = st.text("0123456789 W-il天平。", min_size=1, max_size=50).filter(str.strip)


def entries(children):
    return st.builds(
        Entry,
        role=st.sampled_from(Role),
        text=phrases,
        branch=phrases,
        pans=st.tuples(phrases, phrases),
        notes=st.lists(phrases, max_size=2).map(tuple),
        more=st.booleans(),
        children=children,
    )


trees = st.recursive(
    entries(st.builds(list)), lambda tree: entries(st.lists(tree, min_size=1, max_size=4)), max_leaves=10
)


def placed(drawing, x=0, y=0, scale=1):
    """Each shape with its rectangle on the page. A line gives one for each of its segments."""
    for shape in drawing.shapes:
        match shape:
            case Inset():
                yield from placed(
                    shape.drawing, x + shape.x * scale, y + shape.y * scale, scale * shape.scale
                )
                continue
            case Box():
                corners = [((shape.x, shape.y), (shape.x + shape.width, shape.y + shape.height))]
            case Text():
                width = shape.font.width(shape.text)
                left = shape.left(width)
                corners = [((left, shape.y), (left + width, shape.y + shape.font.line_height))]
            case Line():
                corners = pairwise(shape.points)
        for ends in corners:
            (left, right), (top, bottom) = map(sorted, zip(*ends, strict=True))
            yield shape, (x + left * scale, y + top * scale, x + right * scale, y + bottom * scale), scale


def overlap(a, b):
    return a[0] < b[2] - SLACK and b[0] < a[2] - SLACK and a[1] < b[3] - SLACK and b[1] < a[3] - SLACK


def inside(a, b):
    return a[0] > b[0] - SLACK and a[1] > b[1] - SLACK and a[2] < b[2] + SLACK and a[3] < b[3] + SLACK


def is_chip(shape):
    return isinstance(shape, Box) and shape.fill == shape.stroke


def assert_tidy(drawing):
    """Nothing leaves the drawing, no box or text meets another, and nothing crosses a frame."""
    things = [(type(shape), rectangle) for shape, rectangle, _scale in placed(drawing)]
    assert all(inside(rectangle, (0, 0, drawing.width, drawing.height)) for _kind, rectangle in things)
    boxes, texts, lines = ([area for kind, area in things if kind is wanted] for wanted in (Box, Text, Line))
    chips = [area for shape, area, _scale in placed(drawing) if is_chip(shape)]
    for alike in [box for box in boxes if box not in chips], chips, texts:
        assert not any(overlap(*pair) for pair in combinations(alike, 2))
    assert all(inside(thing, box) for box in boxes for thing in texts + lines if overlap(thing, box))
    labels = [text for text in texts if not any(inside(text, box) for box in boxes)]
    # A weight or a heap is a filled outline, with its label inside.
    strokes = [area for shape, area, _scale in placed(drawing) if isinstance(shape, Line) and not shape.fill]
    assert not any(overlap(label, line) for label in labels for line in strokes)


def words(drawing):
    return [shape.text for shape, _rectangle, _scale in placed(drawing) if isinstance(shape, Text)]


def least_scale(drawing):
    return min(scale for _shape, _rectangle, scale in placed(drawing))


@given(trees)
def test_nothing_overlaps_in_any_tree(root):
    drawing = tree_drawing(root, Control())
    assert_tidy(drawing)
    assert sum(isinstance(shape, Box) for shape, *_ in placed(drawing)) == len(list(root.walk()))


@settings(max_examples=30)
@given(trees)
def test_the_parts_of_any_tree_fit_and_hold_each_branch_once(root):
    for number, (_level, entry) in enumerate(root.walk()):
        entry.number = number
    cutter = TreeCutter(800, 400, "see part 99", Control())
    parts = cutter.cut(root, 400)
    shown = [entry.number for part in parts for level, entry in part.root.walk() if level]
    assert sorted(shown) == list(range(1, number + 1))
    assert all(cutter.scale(tree_drawing(part.root, Control()), 400) >= LEAST_SCALE for part in parts)


@given(st.text(max_size=120), st.integers(20, 200))
def test_wrapping_loses_nothing_and_keeps_within_the_width(text, width):
    lines = wrapped(text, Font(13), width)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(Font(13).width(line) <= width + SLACK for line in lines)


def test_a_chinese_line_never_starts_with_a_full_stop():
    assert wrapped("天平左边较重。右边较轻。", Font(10), 60) == ["天平左边较", "重。右边较", "轻。"]


@pytest.mark.parametrize("paper", list(Paper))
def test_twelve_balls_are_legible_on_one_page(plan, paper):
    [page] = pages(plan(12), Options(paper=paper), Control())
    assert_tidy(page)
    assert least_scale(page) > 0.9


def cards(subject):
    """Each node of its picture by its text."""
    root = subject.document(Format.SVG, Options(), Control()).tree.root
    return {entry.text: entry for _level, entry in root.walk()}


def test_a_picture_shows_the_cases_that_reach_each_weighing_or_their_number(plan):
    heavy, light = Tint.HEAVY, Tint.LIGHT
    assert cards(plan(12))["1 against 2"].cases == tuple(
        Chip((part,)) for part in [("1", heavy), ("2", heavy), ("6", light)]
    )
    assert len(cards(plan(12))["1 2 3 4 against 5 6 7 8"].cases) == 24
    top = cards(plan(39))["1-13 against 14-26"]
    assert (top.cases, top.notes) == ((), ("78 cases left",))


@pytest.mark.parametrize(("way", "paint", "sinks"), [("heavy", HEAVY, True), ("light", LIGHT, False)])
def test_an_answer_has_the_colour_and_the_mark_of_its_direction(plan, way, paint, sinks):
    leaf = tree_drawing(cards(plan(12))[f"ball 7 is {way}"], Control())
    frame, *_words, mark = (shape for shape, *_ in placed(leaf))
    base, _base, tip = (y for _x, y in mark.points)
    assert (frame.fill, tip > base) == (paint, sinks)


@pytest.fixture(params=["39 balls", "small pans", "two fakes", "split tree", "free solutions"])
def long_export(request, plan, split_salt, free_salt):
    subject = {
        "39 balls": lambda: plan(39),
        "small pans": lambda: plan(30, pan=1),
        "two fakes": lambda: plan(13, fakes=2, fake="heavy"),
        "split tree": lambda: replace(split_salt, tree=SaltTree(split_salt.result.puzzle, 4)),
        "free solutions": lambda: free_salt,
    }[request.param]()
    return subject, Options(scope=subject.scopes[0], title="十二个球 " * 30)


def test_a_long_tree_goes_over_pages_with_true_references(long_export):
    subject, options = long_export
    book = pages(subject, options, Control())
    assert len(book) > 1
    headings, references = {}, {}
    for number, page in enumerate(book, 1):
        assert_tidy(page)
        assert least_scale(page) >= LEAST_SCALE
        text = "\n".join(words(page))
        assert f"Continued from page {number}." not in text
        for part, below in re.findall(r"(?s)Part (\d+)(.*?)(?=Part \d|\Z)", text):
            origin = re.search(r"Continued from page (\d+)", below)
            headings[part] = int(origin[1]) if origin else number, number
        for part, target in re.findall(r"part (\d+), page (\d+)", text):
            references[part] = number, int(target)
    assert headings == references != {}
    root = subject.chosen_tree(Format.PDF, options, Control()).root(Control())
    ends = Counter(entry.text for _level, entry in root.walk() if not entry.children)
    assert ends <= Counter(text for page in book for text in words(page))


def test_the_pages_of_a_fixed_plan_hold_its_table_with_a_head_on_each(plan):
    book = pages(plan(39, "fixed"), Options(), Control())
    assert [words(page).count("Answer") for page in book] == [1] * len(book)
    assert sum(text.startswith("ball ") for page in book for text in words(page)) == 78
    assert_tidy(book[0])


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_classic_tree_is_one_drawing_on_one_page_or_screen(split_salt, language, paper):
    set_wording(language=language)
    options = Options(scope=Scope.TREE, paper=paper)
    [page] = pages(split_salt, options, Control())
    assert_tidy(page)
    assert sum(isinstance(shape, Box) for shape, *_ in placed(page)) == 1 + 2 + 8 + 37
    screen = picture(split_salt, Format.PNG, options, Control())
    assert max(screen.width, screen.height) < 1080


def test_a_strip_with_long_masses_stays_on_its_page():
    subject = SaltSubject(solve(parse_puzzle("923456789012 mg", "111111111110, 4", "203086419473.5")))
    for page in pages(subject, Options(), Control()):
        assert_tidy(page)


@pytest.mark.parametrize(("count", "method", "pan"), [(70, "optimal", 1), (700, "fixed", None)])
def test_a_picture_too_wide_or_tall_to_read_names_a_depth_that_works(plan, count, method, pan):
    subject = plan(count, method, fake="heavy", pan=pan)
    with pytest.raises(LimitError, match="too large to read") as refusal:
        picture(subject, Format.SVG, Options(), Control())
    assert picture(subject, Format.SVG, Options(depth=refusal.value.values["depth"]), Control()).width < 4100


@given(
    st.lists(st.floats(0, 25), max_size=60),
    st.lists(st.floats(0, 25), max_size=9),
    st.none() | st.integers(0, 99),
)
def test_any_chart_stays_in_its_frame_with_labels_apart(player, solver, weighings):
    drawing = picture(Chart(player, solver, weighings), Format.SVG, Options(), Control())
    things = list(placed(drawing))
    assert all(
        inside(rectangle, (0, 0, drawing.width, drawing.height)) for _shape, rectangle, _scale in things
    )
    texts = [rectangle for shape, rectangle, _scale in things if isinstance(shape, Text)]
    assert not any(overlap(*pair) for pair in combinations(texts, 2))


def test_the_chart_is_drawn_to_scale():
    drawing = picture(Chart([4, 1, 0]), Format.SVG, Options(), Control())
    *dots, _legend = (rectangle for shape, rectangle, _scale in placed(drawing) if isinstance(shape, Box))
    (x0, y0, *_), (x1, y1, *_), (x2, y2, *_) = dots
    assert (x1 - x0, y1 - y0) == pytest.approx((x2 - x1, 3 * (y2 - y1)))
    assert y2 > y0
