import pytest

from balance_app.balls import BallSet, Puzzle, read_strategy
from balance_app.balls.reading.certain_part import certain_part
from balance_app.balls.reading.names import parse_named_balls, parse_names
from balance_app.errors import InputError
from balance_app.search import Control
from balance_app.text.balls.reading import advice_lines

WHOLE = """\
Weigh 1 2 3 4 against 5 6 7 8.
  If they balance, weigh 9 10 11 against 1 2 3.
    If they balance, weigh 12 against 1.
    Otherwise weigh 9 against 10.
  If left is heavier, weigh 1 2 5 against 3 4 6.
    If left is heavier, weigh 1 against 2.
    If they balance, weigh 7 against 8.
    If right is heavier, weigh 3 against 4.
  If right is heavier, similarly."""
TWELVE = BallSet(range(1, 13))


def part(text):
    return certain_part(text, Puzzle(12), Control())


def weighings(text):
    return [str(each) for each in part(text).draft.values()]


@pytest.mark.parametrize("indented", [True, False])
@pytest.mark.parametrize("unread", range(9))
def test_what_is_filled_in_is_always_part_of_the_whole_plan(unread, indented):
    lines = [line if indented else line.strip() for line in WHOLE.splitlines()]
    lines[unread] = "Wenn sie kippt, wiegen wir 3 gegen 7."
    draft = part("\n".join(lines)).draft
    assert draft.items() <= read_strategy(WHOLE, Puzzle(12)).draft.items()
    assert len(draft) >= (unread if indented else min(unread, 2))


def test_a_branch_that_only_sense_could_place_is_not_filled_in():
    text = "Weigh 1-4 against 5-8.\nIf they balance, weigh 9 10 11 against 1 2 3.\n"
    text += (
        "If left is heavier, weigh 1 2 5 against 3 4 6.\nIf right is heavier, weigh 5 6 1 against 7 8 2.\n"
    )
    assert len(read_strategy(text, Puzzle(12)).draft) == 4
    assert len(weighings(text + "Dann wiegen wir 1 gegen 2.")) == 2


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("My solution\nWeigh 1-4 against 5-8. Then hope.", ["1 2 3 4 v 5 6 7 8"]),
        ("Zuerst wiegen wir 4 gegen 4, und dann:\n1 2 5 v 3 4 6\nUnd so weiter mit 7 und 8.", []),
        ("Suppose two heaps were tried and they balance.\n1 2 3 v 4 5 6\nThen hope.", []),
        ("1-4 v 5-8\n9 10 v 1 2\nDas nur, wenn 1 bis 8 echt sind.", ["1 2 3 4 v 5 6 7 8"]),
        ("1 2 3 v 4 5\nDann 1 gegen 2.", []),
        ("1 1 2 v 3 4\nDann 1 gegen 2.", []),
        ("", []),
    ],
)
def test_nothing_is_guessed(text, read):
    assert weighings(text) == read


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("ABCD v EFGH\nDann IJK gegen ABC, sonst L.", "A B C D E F G H I J K L"),
        ("先称ABCD和EFGH，再瞧瞧IJKL。", "A B C D E F G H I J K L"),
        ("Nimm a1a2a3a4, b1 b2 b3 b4 und c1, c2, c3, c4.", "a1 a2 a3 a4 b1 b2 b3 b4 c1 c2 c3 c4"),
        ("Nimm die Haufen A, B und C.", ""),
    ],
)
def test_the_texts_names_are_taken_where_it_has_one_for_each_ball(text, names):
    assert " ".join(part(text).labels.values()) == names


def test_names_are_typed_in_ranges_or_run_together():
    assert list(parse_names("0-11", TWELVE, {}).values()) == [str(number) for number in range(12)]
    assert parse_names("FAMDONTLICKE", TWELVE, {1: "A"})[2] == "F"
    names = parse_names("A1-A4，B1~4 C1C2C3C4", TWELVE, {})
    assert parse_named_balls("a1B2、C1-C3", names) == BallSet([1, 6, 9, 10, 11])


@pytest.mark.parametrize("typed", ["A, B, C and D", "A, B, C, and D", "A to D", "A、B、C和D"])
@pytest.mark.parametrize("named", [True, False])
def test_a_pan_is_typed_as_a_post_lists_it(typed, named):
    assert parse_named_balls(typed, parse_names("A-L", TWELVE, {}) if named else {}) == BallSet([1, 2, 3, 4])


@pytest.mark.parametrize("typed", ["A-K", "AAAABBBBCCCC", "A-K Eleven"])
def test_names_that_do_not_fit_are_refused(typed):
    with pytest.raises(InputError):
        parse_names(typed, TWELVE, {})


@pytest.mark.parametrize("typed", ["A M", "A A", "1"])
def test_a_pan_takes_only_the_names_on_the_balls_and_each_once(typed):
    with pytest.raises(InputError):
        parse_named_balls(typed, parse_names("A-L", TWELVE, {}))


@pytest.mark.parametrize(
    ("line", "fits"),
    [
        ("If they wobble, weigh 3 against 4.", True),
        ("If memory serves, my grandmother reckoned that nobody manages this.", False),
        ("Poi si mette la 9 su un piatto.", False),
    ],
)
def test_an_example_is_offered_only_for_a_sentence_that_was_nearly_understood(line, fits):
    with pytest.raises(InputError) as refusal:
        read_strategy(f"1 v 2\n{line}\n5 v 6", Puzzle(12))
    assert bool(advice_lines(refusal.value)) == fits
