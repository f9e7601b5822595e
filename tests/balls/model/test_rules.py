import shlex
from functools import partial

import click
import msgspec
import pytest

from balance_app.balls import (
    Case,
    Method,
    Puzzle,
    knowledge_after,
    parse_result,
    read_puzzle,
    solve,
    write_puzzle,
)
from balance_app.balls.model.classes import Classes
from balance_app.balls.model.supported_rules import ONE_FAKE, SupportedRules
from balance_app.balls.solvers.engines import FAMILIES, general_family
from balance_app.balls.solvers.several.caseset import CaseSet
from balance_app.balls.solvers.solving import (
    best_weighings,
    estimate,
    methods_for,
    need_is_instant,
    quick_to_search,
    search_briefly,
)
from balance_app.balls.verify.plans import verify_branches, verify_fixed, verify_tree
from balance_app.cli import rules as cli_rules
from balance_app.errors import UnsupportedError
from balance_app.play.balls.moves import Source, Start
from balance_app.play.balls.puzzle_code import read_code, write_code
from balance_app.search import Control
from balance_app.text.balls.rules import flags, rules
from balance_app.text.balls.statement import puzzle_statement
from tests.balls.model.new_rule import StickyPuzzle, add_rule

PUZZLES_USING_EVERY_RULE = [
    Puzzle(30, "light", "find", 2, True, 7),
    Puzzle(9, "heavy", fakes=2),
    Puzzle(),
    Puzzle(9, goal="fake", fakes="1-3", how_many=2, lies=1, uses=3),
    Puzzle(9, goal="ball", fakes="any", ball=4, scale="digital"),
]


@pytest.mark.parametrize(
    ("kind", "text"), [(Puzzle, '{"balls": 9, "glue": 1}'), (Case, '{"fake": [1], "glue": 1}')]
)
def test_an_unknown_key_is_refused_by_name(kind, text):
    with pytest.raises(msgspec.ValidationError, match="glue"):
        msgspec.json.decode(text, type=kind)


def test_the_table_has_a_row_for_every_rule_and_a_wording_for_every_choice():
    assert sorted(["possibility", *(rule.name for rule in rules())]) == sorted(Puzzle.__struct_fields__)
    for rule in rules():
        if isinstance(rule.default, str):
            assert list(rule.values) == list(type(rule.default))


@pytest.mark.parametrize("rule", rules(), ids=lambda rule: rule.name)
def test_no_rule_is_left_out_of_the_statement_the_file_or_the_code(rule):
    goal = {"how_many": "genuine", "ball": "ball"}.get(rule.name)
    usual = Puzzle(goal=goal) if goal else Puzzle()
    value = next(each for each in rule.values or [True] if each != rule.default)
    puzzle = Puzzle(**usual.stated, **{rule.name: value})
    assert puzzle_statement(puzzle) != puzzle_statement(usual)
    assert read_puzzle(write_puzzle(puzzle)).puzzle == puzzle
    assert read_code(write_code(Start(puzzle, Source.REAL))).puzzle == puzzle


def parsed(arguments):
    command = click.command()(click.option("--balls", default=12)(cli_rules.rule_options(lambda **got: got)))
    return command.main(shlex.split(arguments), standalone_mode=False)


@pytest.mark.parametrize("puzzle", PUZZLES_USING_EVERY_RULE)
def test_the_flags_of_a_puzzle_state_it(puzzle):
    assert Puzzle(**parsed(flags(puzzle))) == puzzle


def test_flags_leave_out_defaults_but_never_the_balls():
    assert flags(Puzzle(maybe_none=True, pan=3)) == "--balls 12 --maybe-none --pan 3"


def test_a_new_row_is_a_new_flag(monkeypatch):
    add_rule(monkeypatch, cli_rules)
    assert parsed("")["glue"] == 0
    assert parsed(flags(StickyPuzzle(glue=2)))["glue"] == 2


@pytest.mark.parametrize("fakes", [1, 2])
@pytest.mark.parametrize("method", Method)
def test_a_new_rule_is_refused_unless_it_is_at_its_default(method, fakes):
    with pytest.raises(UnsupportedError, match="“glue = 1” cannot be used") as refusal:
        solve(StickyPuzzle(fakes=fakes, glue=1), method)
    assert refusal.value.field == "glue"
    assert solve(StickyPuzzle(7, fakes=fakes)).weighings == 2 + fakes


@pytest.mark.parametrize(
    "family", [*FAMILIES, general_family()], ids=lambda family: family.knowledge.__name__
)
def test_each_kind_of_knowledge_refuses_a_new_rule_and_a_new_choice(family):
    with pytest.raises(UnsupportedError, match="glue = 1"):
        family.knowledge.start(StickyPuzzle(glue=1))
    msgspec.structs.force_setattr(painting := Puzzle(), "goal", "paint")
    with pytest.raises(UnsupportedError, match="goal = paint"):
        family.knowledge.start(painting)


@pytest.mark.parametrize(("kind", "fakes"), [(Classes, 1), (CaseSet, 2)])
def test_each_engine_refuses_a_rule_that_only_its_knowledge_has_learnt(monkeypatch, kind, fakes):
    monkeypatch.setattr(kind, "supported", SupportedRules(**kind.supported.known, glue=...))
    puzzle = StickyPuzzle(fakes=fakes, glue=1)
    assert isinstance(knowledge_after(puzzle), kind)
    assert methods_for(puzzle) == []
    with pytest.raises(UnsupportedError, match="glue = 1"):
        solve(puzzle)
    for ask in estimate, search_briefly, partial(best_weighings, count=1):
        with pytest.raises(UnsupportedError, match="glue = 1"):
            ask(knowledge_after(puzzle), Control())


@pytest.mark.parametrize(
    ("verify", "plan"), [(verify_tree, Case((1,))), (verify_fixed, []), (verify_branches, {}.get)]
)
def test_the_verifier_refuses_a_new_rule_and_a_new_choice(verify, plan):
    assert verify(StickyPuzzle(1, "heavy"), plan).fault is None
    with pytest.raises(UnsupportedError, match="glue = 1"):
        verify(StickyPuzzle(1, "heavy", glue=1), plan)
    msgspec.structs.force_setattr(sprung := Puzzle(1, "heavy"), "scale", "spring")
    with pytest.raises(UnsupportedError, match="scale = spring"):
        verify(sprung, plan)


def test_one_fake_code_refuses_several():
    assert ONE_FAKE.unknown(Puzzle(9, "heavy", fakes=2)) == {"fakes": 2}
    with pytest.raises(UnsupportedError, match="fakes = 2"):
        Classes.start(Puzzle(fakes=2))


@pytest.mark.parametrize(
    ("puzzle", "methods"),
    [
        (Puzzle(), "optimal exhaustive direct fixed"),
        (Puzzle(13, pan=5), "optimal exhaustive direct fixed"),
        (Puzzle(13, pan=4), "optimal exhaustive fixed"),
        (Puzzle(3300), "optimal exhaustive direct fixed"),
        (Puzzle(3301), "optimal exhaustive direct"),
        (Puzzle(fakes=2), "optimal fixed"),
        (Puzzle(31, lies=1), "optimal"),
        (Puzzle(14, fakes=10), "optimal"),
    ],
)
def test_the_methods_that_serve_a_puzzle(puzzle, methods):
    assert methods_for(puzzle) == methods.split()


def test_what_is_cheap_enough_for_the_coach():
    assert need_is_instant(Puzzle(1_000_000))
    assert not need_is_instant(Puzzle(4, fakes=2))
    assert quick_to_search(knowledge_after(Puzzle(1_000_000)))
    assert quick_to_search(knowledge_after(Puzzle(200, "heavy", fakes=2)))  # 19,900 cases
    large = Puzzle(201, "heavy", fakes=2)
    assert not quick_to_search(knowledge_after(large))
    assert quick_to_search(knowledge_after(large, [parse_result("1 > 2")]))
