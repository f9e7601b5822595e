import pytest

from balance_app.balls import read_puzzle, write_puzzle
from balance_app.errors import InputError
from balance_app.text import error_sentence
from balance_app.text.balls.groups import group_names
from balance_app.text.balls.statement import puzzle_statement
from balance_app.text.wording import worded

PAIRS = """
balls = 4
group = [{ balls = "1-2", colour = "red" }, { balls = "3 4", colour = "blue", name = 'the "new"' }]
"""


def test_groups_read_back_and_change_no_rule():
    stated = read_puzzle(PAIRS)
    assert stated.puzzle == read_puzzle("balls = 4").puzzle
    assert read_puzzle(write_puzzle(stated.puzzle, groups=stated.groups)) == stated


def statement(puzzle, groups):
    with worded(groups=group_names(groups)):
        return puzzle_statement(puzzle)


def test_the_statement_calls_a_group_by_its_name_or_else_its_colour():
    stated = read_puzzle(PAIRS)
    assert 'Of these, balls 1 2 are red; balls 3 4 are the "new".' in statement(stated.puzzle, stated.groups)


@pytest.mark.parametrize(
    ("groups", "cause"),
    [
        ('{ balls = "1-2", colour = "red" }, { balls = "2", colour = "blue" }', "Ball 2 is in two named"),
        ('{ balls = "5", colour = "red" }', "Named groups: There is no ball 5"),
        ('{ balls = "", colour = "red" }', "Say which balls"),
        ('{ balls = "1", colour = "pink" }', "The colours are: red white blue"),
        ('{ balls = "1", colour = "red", size = 2 }', "Write the groups as in"),
        (f'{{ balls = "1", colour = "red", name = "{"x" * 21}" }}', "up to 20 letters"),
    ],
)
def test_a_bad_group_is_refused_with_its_cause(groups, cause):
    with pytest.raises(InputError) as refusal:
        read_puzzle(f"balls = 4\ngroup = [{groups}]")
    assert cause in error_sentence(refusal.value)
