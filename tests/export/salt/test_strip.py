import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from balance_app.drawing.lettering import Font, wrapped
from balance_app.drawing.salt.things import BLUE_SALT, CUP_GLASS, GREY_SALT, Cup
from balance_app.drawing.weight import BRASS
from balance_app.export import Format, Options, Scope, render
from balance_app.export.pages import pages
from balance_app.export.salt.strip import frames
from balance_app.salt import Action, Pan, Position, SaltTree, read_document, weigh
from balance_app.search import Control
from balance_app.text.salt.ways import Way
from balance_app.text.salt.weighings import step_equation
from tests.export.test_layout import placed
from tests.salt.brute_force import tree_solutions


def ink(drawing):
    for shape in drawing.shapes:
        yield from ink(shape.drawing) if hasattr(shape, "drawing") else [shape]


def things(frame):
    """From left to right, each filled shape with its label."""
    kinds = {BRASS: "weight", GREY_SALT.fill: "heap", BLUE_SALT.fill: "poured"}
    shapes = list(ink(frame))
    return [
        (kinds[shape.fill], label.text)
        for shape, label in pairwise(shapes)
        if getattr(shape, "fill", None) in kinds and hasattr(label, "text")
    ]


def way_of(subject):
    solution = subject.result.solutions[0]
    return Way(subject.result.puzzle, solution.steps, solution.groups)


def test_each_weighing_is_drawn_and_then_the_targets(split_salt):
    assert [things(frame) for frame in frames(way_of(split_salt))] == [
        [("poured", "70 g"), ("poured", "70 g")],
        [("poured", "35 g"), ("poured", "35 g")],
        [("weight", "7 g"), ("poured", "15 g"), ("weight", "2 g"), ("poured", "20 g")],
        [("poured", "50 g"), ("poured", "90 g")],
    ]


@pytest.mark.parametrize("width", range(60, 200, 20))
def test_a_mass_is_never_parted_from_its_unit(width):
    for text in (
        "Spread the 122 g heap: 60 g on the left, 62 lb.",
        "把这堆 122 克分开，左盘 60 克，右盘 62 千克。",
    ):
        assert not any(line[-1].isdigit() for line in wrapped(text, Font(13), width))


def test_an_expanded_tree_flows_over_pages_as_rows_of_one_size(free_salt):
    tree, control = free_salt.tree, Control()
    way = tree.path(free_salt.result.solutions[0].steps)
    shown = [child for node in way[:-1] for child in tree.children(node, control)]
    book = pages(replace(free_salt, expanded=shown), Options(scope=Scope.EXPANDED), control)
    texts = [[shape for shape in ink(page) if hasattr(shape, "text")] for page in book]
    rows = [text for page in texts for text in page if re.fullmatch(r"[\d.]+ = [\d.]+ \+ [\d.]+", text.text)]
    assert sorted(row.text for row in rows) == sorted(step_equation(node.steps[-1]) for node in shown)
    assert len({row.font.size for row in rows}) == 1
    assert all(page[0].text.startswith("Continued below 140 g") for page in texts[1:])
    said = " ".join(text.text for page in texts for text in page)
    assert (1 < len(book) < 5, "continues" in said, "not opened" in said) == (True, False, True)


def test_only_a_shared_pan_is_drawn_with_two_cups(cups_salt):
    glass = [
        sum(getattr(shape, "fill", None) == CUP_GLASS.fill for shape in ink(frame))
        for frame in frames(way_of(cups_salt))
    ]
    cups = [parts / len(list(ink(Cup().drawing()))) for parts in glass]
    assert cups == [0, 0, 0, 2, 0]


def test_an_svg_defines_each_gradient_that_it_uses_once(cups_salt):
    svg = ElementTree.fromstring(render(cups_salt, Format.SVG))
    defined = [f"url(#{gradient.get('id')})" for gradient in svg.find("{*}defs")]
    used = {fill for element in svg.iter() if (fill := element.get("fill", "")).startswith("url")}
    assert sorted(defined) == sorted(used) != []


def test_a_game_says_where_heaps_were_poured_together(free_salt):
    puzzle, steps = free_salt.result.puzzle, []
    position = Position.start(puzzle)
    for take in 140, 70, 105:
        if take == 105:
            position = position.pour_together((Fraction(35), Fraction(70)))
        steps.append(weigh(puzzle, position, Action.SPLIT, (Fraction(take),), Pan(), Pan()))
        position = position.after(steps[-1])
    subject = replace(free_salt, game=Way(puzzle, tuple(steps), None))
    assert Scope.GAME in subject.scopes
    text = render(subject, Format.TEXT, Options(scope=Scope.GAME)).decode()
    assert "My game so far: 3 weighings." in text
    assert "Weighing 3: 105 = 52.5 + 52.5\n   First pour heaps together to make 105 g." in text
    assert text.count("First pour") == 1
    assert "Solved" not in text


@pytest.mark.parametrize(
    "form", [form for form in Format if form not in (Format.CSV, Format.PDF, Format.PNG)]
)
def test_a_chosen_solution_is_exported_alone(split_salt, form):
    subject = replace(split_salt, chosen=split_salt.result.solutions[1])
    text = render(subject, form, Options(scope=Scope.CHOSEN)).decode()
    if form is Format.JSON:
        assert [step.take for step in read_document(text).solutions[0].steps] == [("140",), ("69",), ("38",)]
    else:
        assert "This is solution 2 of 5." in text
        assert "38 = 19 + 19" in text
        assert "70 + 70" not in text


def test_a_longer_solution_is_not_given_out_as_the_shortest(split_salt):
    tree = SaltTree(split_salt.result.puzzle, 4)
    longer = next(node for node in tree_solutions(tree, tree.root) if len(node.steps) == 4)
    subject = replace(split_salt, chosen=longer.solution)
    assert Format.JSON not in subject.formats(Scope.CHOSEN)
    assert (
        "takes more weighings than are needed"
        in render(subject, Format.SVG, Options(scope=Scope.CHOSEN)).decode()
    )


@pytest.mark.parametrize("form", [Format.TEXT, Format.MARKDOWN, Format.HTML, Format.SVG])
def test_the_cups_are_named_before_the_first_weighing_and_each_has_its_reason(cups_salt, form):
    text = " ".join(re.sub("<[^>]*>", " ", render(cups_salt, form).decode()).split())
    needs = "You need a balance, 200 g of salt, the 7 g weight and two empty cups of equal weight."
    assert text.index(needs) < text.index("Weighing 1")
    assert text.partition("const nodes")[0].count("Why: ") == 4


def test_markdown_gives_one_action_a_line(cups_salt):
    lines = render(cups_salt, Format.MARKDOWN).decode().splitlines()
    assert "- Put one of the two equal cups on each pan, so that no salt mixes." in lines


def test_a_page_of_several_solutions_says_which_one_a_reason_follows(split_salt):
    page = render(split_salt, Format.HTML).decode()
    assert re.search(r"The 69 g heap is divided in weighing 2[^<]*That is how solution 2 goes on", page)


def test_a_printed_recipe_is_in_type_of_at_least_ten_points(cups_salt):
    shapes = [each for page in pages(cups_salt, Options(), Control()) for each in placed(page)]
    sizes = [
        shape.font.size * scale * 0.75
        for shape, _area, scale in shapes
        if hasattr(shape, "text") and len(shape.text) > 40
    ]
    assert min(sizes) >= 10


def test_the_classic_tree_stays_whole_on_one_page(split_salt):
    assert len(pages(split_salt, Options(scope=Scope.TREE), Control())) == 1
