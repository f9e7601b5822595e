from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance_app.errors import IllegalError, InputError, LimitError, MalformedError, UnsupportedError
from balance_app.salt import Rules, SaltPuzzle, format_mass, parse_puzzle

masses = st.fractions(Fraction(1, 100), 1000, max_denominator=100)


@pytest.mark.parametrize(
    ("typed", "weights"),
    [
        *[
            (typed, (2, 7))
            for typed in ["2,7", "2 7", "2; 7", "2, 7,", " 2\t7\n", "２，７", "2、7", "2g,7g", "2, 7 G"]
        ],
        *[
            (typed, (2, 7))
            for typed in [
                "2 and 7",
                "2 & 7",
                "2和7",
                "2克和7克",
                "2gm 7gms",
                "2g7g",
                "(2, 7)",
                "2 g., 7 g.",
                "2，7。",
            ]
        ],
        ("2, 5, and 7", (2, 5, 7)),
        ("½, 1¼", (Fraction(1, 2), Fraction(5, 4))),
        ("2 g x 3", (2, 2, 2)),
        ("3个2克", (2, 2, 2)),
        ("２，７克", (2, 7)),
        ("50,200", (50, 200)),
        ("150,100,50", (150, 100, 50)),
        ("0.5,2.5", (Fraction(1, 2), Fraction(5, 2))),
        ("1.05 .5", (Fraction(21, 20), Fraction(1, 2))),
        ("1/2 1/4", (Fraction(1, 2), Fraction(1, 4))),
        ("1, 1/2", (1, Fraction(1, 2))),
        ("3x2", (2, 2, 2)),
        ("2 × 5 lb, 1", (5, 5, 1)),
        ("1,2x5", (1, 5, 5)),
        ("", ()),
        ("none", ()),
    ],
)
def test_lists_as_people_type_them(typed, weights):
    assert parse_puzzle("1000", typed, "1").weights == weights


@pytest.mark.parametrize(
    ("fields", "puzzle"),
    [
        (("20 lb", "5,9", "10x2"), SaltPuzzle(20, [5, 9], [2] * 10, unit="lb")),
        (("9 kg", "50g 200g", "2 kg"), SaltPuzzle(9000, [50, 200], [2000], unit="g")),
        (("0.5 kg", "50, 200 grams", "1/4 kg"), SaltPuzzle(500, [50, 200], [250], unit="g")),
        (("2 lb", "4 oz", "1 lb"), SaltPuzzle(32, [4], [16], unit="oz")),
        (("1 kg", "1 lb", "0.5 kg"), SaltPuzzle(1, [Fraction("0.45359237")], [Fraction(1, 2)], unit="kg")),
        (("10斤", "3, 7", "5"), SaltPuzzle(5000, [1500, 3500], [2500], unit="g")),
        (("2斤3两", "1两, 20克", "半斤, 1斤半"), SaltPuzzle(1150, [50, 20], [250, 750], unit="g")),
        (("1 lb 4 oz", "1 lb 4 oz", "1 lb, 4 oz"), SaltPuzzle(20, [16, 4], [16, 4], unit="oz")),
        (("140 g of salt", "no weights", "50克盐"), SaltPuzzle(140, [], [50], unit="g")),
        (("Bag", "1", "15"), SaltPuzzle(None, [1], [15])),
    ],
)
def test_units_are_kept_or_converted_exactly(fields, puzzle):
    assert parse_puzzle(*fields) == puzzle


@pytest.mark.parametrize(
    "typed",
    ["1,000", "1 000", "2,050", "0,5", "2,5 kg", "2,5g", "2,5; 7", "1,500 200", "1 1/2", "1 and 1/2", "1 ½"],
)
def test_ambiguous_lists_are_never_guessed(typed):
    with pytest.raises(MalformedError, match="could be one number or two") as caught:
        parse_puzzle("9000", typed, "1")
    assert caught.value.field == "weights"


@pytest.mark.parametrize(
    ("fields", "kind", "field", "words"),
    [
        (("1,000", "", "1"), MalformedError, "total", "thousands or decimals"),
        (("2,5", "", "1"), MalformedError, "total", "thousands or decimals"),
        (("", "", "1"), MalformedError, "total", "one mass"),
        (("1 kg, 500 g", "", "1"), MalformedError, "total", "one mass"),
        (("9 lb", "", "1 lb 4 oz"), MalformedError, "targets", "one mass or two"),
        (("9斤", "", "1斤 4两"), MalformedError, "targets", "one mass or two"),
        (("1 lb 4 oz", "", "5"), MalformedError, "targets", "mixes units"),
        (("9斤", "2斤3", "1"), MalformedError, "weights", "not a mass"),
        (("99", "2盐7", "1"), MalformedError, "weights", "not a mass"),
        (("9台斤", "", "1"), UnsupportedError, "total", r"斤 \(500 g\), 两 \(50 g\)"),
        (("lots", "", "1"), MalformedError, "total", "not a mass"),
        (("10²", "", "1"), MalformedError, "total", "not a mass"),
        (("1e3", "", "1"), MalformedError, "total", "not a mass"),
        (("9", "1⅓", "1"), MalformedError, "weights", "not a mass"),
        (("9", "1.2.3", "1"), MalformedError, "weights", "not a mass"),
        (("9", "1/0", "1"), MalformedError, "weights", "divides by zero"),
        (("9 kg", "50 g", "2"), MalformedError, "targets", "mixes units"),
        (("9 cups", "", "1"), UnsupportedError, "total", "not a known unit"),
        (("0", "", "1"), IllegalError, "total", "more than 0"),
        (("9", "-2", "1"), IllegalError, "weights", "more than 0"),
        (("9", "", ""), IllegalError, "targets", "at least one"),
        (("9", "", "0x2"), IllegalError, "targets", "at least 1"),
        (("9 g", "", "5,5"), IllegalError, "targets", "10 g, but there is only 9 g"),
        (("9", "11x1", "1"), LimitError, "weights", "10 weights"),
        (("9", "", "999999999999x1"), LimitError, "targets", "20 targets"),
        (("9" * 5000, "", "1"), LimitError, "total", "15 digits"),
        (("999999999999999 kg", "1 mg", "1 g"), LimitError, "total", "15 digits"),
        (("bag", "1", "1", Rules.SPLIT), UnsupportedError, "rules", "cannot be split"),
    ],
)
def test_errors_name_the_field_and_the_cause(fields, kind, field, words):
    with pytest.raises(kind, match=words) as caught:
        parse_puzzle(*fields)
    assert caught.value.field == field


def test_a_float_is_not_a_mass():
    with pytest.raises(TypeError):
        SaltPuzzle(0.1, [], [1])


def test_the_remainder_and_the_grain():
    puzzle = SaltPuzzle(10, [Fraction(3, 2)], [4])
    assert (puzzle.remainder, puzzle.grain) == (6, Fraction(1, 2))
    assert SaltPuzzle(None, [1], [4]).remainder is None


@pytest.mark.parametrize("text", ["35", "100", "17.5", "0.05", "0.001", "1/3", "7/30", "0.0009765625"])
def test_masses_are_written_exactly(text):
    assert format_mass(Fraction(text)) == text


@given(st.lists(masses, max_size=10), st.sampled_from([", ", "; ", "，", " g "]))
def test_written_masses_are_read_back(weights, separator):
    assert parse_puzzle("1", separator.join(map(format_mass, weights)), "1").weights == tuple(weights)


@given(st.text() | st.text("0123456789 ,;./xkg-斤两半½和", max_size=12))
def test_any_text_gives_positive_masses_or_an_input_error(text):
    for fields in [(text, "1", "1"), ("bag", text, "1"), ("bag", "1", text)]:
        with suppress(InputError):
            puzzle = parse_puzzle(*fields)
            assert min(puzzle.weights + puzzle.targets) > 0
