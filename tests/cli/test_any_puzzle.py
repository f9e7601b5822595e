import json
import re
from pathlib import Path

import pytest

from balance_app.balls import Puzzle, read_puzzle, solve, write_puzzle
from balance_app.balls.presets import presets
from balance_app.cli.commands import run
from balance_app.text.balls.plans import answer_sentence, plan_reason
from balance_app.text.balls.statement import puzzle_statement
from balance_app.text.wording import set_wording


@pytest.fixture
def app(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def app(*arguments):
        status = run(list(arguments))
        return status, "".join(capsys.readouterr())

    return app


def test_the_file_in_the_docs_is_solved_under_its_title(app):
    page = (Path(__file__).parents[2] / "docs/reference/puzzle-files.md").read_text(encoding="utf-8")
    Path("it.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    status, said = app("balls", "it.toml")
    assert (status, said.splitlines()[0]) == (0, "One heavy and one light")
    assert "4 weighings, the fewest possible." in said
    assert re.search(r"ball \d is heavy and ball \d is light", said)


def test_flags_override_a_file(app):
    Path("it.toml").write_text(write_puzzle(Puzzle(9, "heavy", lies=1), weighings=3), encoding="utf-8")
    assert app("balls", "it.toml")[0] == 1
    assert json.loads(app("balls", "it.toml", "--lies", "0", "--json")[1])["weighings"] == 2
    assert app("balls", "it.toml", "--weighings", "4")[0] == 0


@pytest.mark.parametrize("name", ["lying_balance", "all_alike", "heavy_and_light", "digital", "two_in_seven"])
@pytest.mark.parametrize(
    "options", [["-o", "plan.json"], ["--fixed", "-o", "plan.json"], ["--fixed", "-o", "plan.txt"]]
)
def test_verify_accepts_what_the_program_writes(app, name, options):
    Path("it.toml").write_text(write_puzzle(presets()[name]), encoding="utf-8")
    assert app("balls", name, *options)[0] == 0
    status, said = app("verify", options[-1], "--puzzle", "it.toml")
    assert status == 0
    assert f"it is right in all {presets()[name].cases:,} cases" in said


@pytest.mark.parametrize(
    ("old", "new", "status", "verdict"),
    [
        ("", "", 0, "it is right in all 22 cases, within 3 weighings"),
        (
            "balls 1, 3 are heavy",
            "ball 3 is heavy",
            1,
            "it says that ball 3 is heavy",
        ),
        ("3 weighings, the", "2 weighings, the", 1, "it takes 2 weighings, but at worst it takes 3"),
        ("balls 1, 3 are heavy", "balls 1, 3 are odd", 2, "are odd” was not understood"),
        ("From 0 to 2", "From 0 to 3", 2, "give that puzzle with --puzzle"),
    ],
)
def test_an_edited_export_is_judged_as_it_stands(app, old, new, status, verdict):
    text = app("balls", "up_to_two")[1]
    assert old in text
    Path("plan.txt").write_text(text.replace(old, new), encoding="utf-8")
    said = app("verify", "plan.txt", "--balls", "6", "--fake", "heavy", "--fakes", "0-2")
    assert (said[0], verdict in said[1]) == (status, True)


def test_an_export_in_another_language_is_checked_from_its_given_results(app):
    app("--lang", "zh", "balls", "digital", "--given", "1-5 reads 2", "-o", "plan.md")
    Path("it.toml").write_text(write_puzzle(presets()["digital"]), encoding="utf-8")
    status, said = app("--lang", "en", "verify", "plan.md", "--puzzle", "it.toml")
    assert (status, "Given: 1-5 reads +2" in said, "right in all 10 cases" in said) == (0, True, True)


def test_a_part_of_a_tree_is_not_called_wrong(app):
    app("balls", "up_to_two", "--subtree", "L", "-o", "plan.txt")
    assert app("verify", "plan.txt", "--balls", "6", "--fake", "heavy", "--fakes", "0-2")[0] == 0


@pytest.mark.parametrize(
    ("weighings", "rules", "refusal"),
    [
        ("1 v 2\n" * 40, "--balls 3 --lies 5", "its cases times its weighings"),
        ("1\n" * 999, "--balls 17 --fakes 0-9 --scale digital", "its cases times its weighings"),
        ("1 v 2\n3 v 4\n5 v 6\n7 v 8", "--balls 30 --fakes any --goal count", "over 100 sorts in all"),
    ],
    ids=["lies", "digital", "sorts"],
)
def test_the_work_of_checking_a_typed_plan_is_limited(app, monkeypatch, weighings, rules, refusal):
    monkeypatch.setattr("balance_app.balls.verify.walk.MOST_FOLLOWED", 100)
    Path("plan.txt").write_text(weighings, encoding="utf-8")
    status, said = app("verify", "plan.txt", *rules.split())
    assert (status, refusal in said) == (2, True)


def test_a_plan_is_checked_against_the_puzzle_that_is_named(app):
    Path("it.toml").write_text("balls = 9\nfake = 'heavy'\nuses = 1", encoding="utf-8")
    app("balls", "9", "--fake", "heavy", "-o", "plan.json")
    status, said = app("verify", "plan.json", "--puzzle", "it.toml")
    assert status == 1
    assert "Weighing 2 uses ball 1 once too often: a ball may be in only 1 weighing." in said


def test_conclusions_that_cannot_be_checked_get_no_verdict(app):
    Path("plan.txt").write_text("Weigh 1 against 2.\nIf they balance, 3 is heavy.", encoding="utf-8")
    status, said = app("verify", "plan.txt", "--balls", "3", "--fake", "heavy", "--goal", "count")
    assert status == 2
    assert "“3 is heavy” cannot be checked under these rules" in said


@pytest.mark.parametrize(
    ("rules", "replies", "ending"),
    [
        (
            "2 --fake heavy --lies 1",
            "l\nr\nr\n",
            "Answer: ball 2 is heavy.\nWeighing 1 lied: ",
        ),
        ("1 --scale digital", "x\n5\n-1\n", "Answer: ball 1 is light.\n"),
    ],
)
def test_guide(app, monkeypatch, tmp_path, rules, replies, ending):
    (tmp_path / "replies").write_text(replies, encoding="utf-8")
    with (tmp_path / "replies").open(encoding="utf-8") as file:
        monkeypatch.setattr("sys.stdin", file)
        status, said = app("guide", *rules.split())
    assert status == 0
    assert ending in said


WAYS = (
    "balls = 4\ngoal = 'which'\n[[possibility]]\nlabel = '{ball}'\nhide = {}\n[[possibility]]\nlabel = 'b'\n"
)


@pytest.mark.parametrize(
    ("puzzle", "statement"),
    [
        (
            Puzzle(6, "light", "genuine", fakes="1-3", how_many=2, lies=2, uses=3),
            "6 balls look alike. From 1 to 3 are light fakes of equal weight. The balance may lie up to 2 "
            "times, and show a wrong outcome. "
            "No ball may be weighed more than 3 times. Point to 2 balls that are "
            "certainly genuine.",
        ),
        (
            Puzzle(5, goal="ball", fakes="any", ball=4, pan=2, scale="digital"),
            "5 balls look alike. Any number of them, from none to all, are fakes of equal weight, all heavy "
            "or all light. Each fake is 1 g too heavy or too light. A digital scale tells you how many "
            "grams too heavy or too light a load is. "
            "It holds at most 2 balls. Say whether ball 4 is heavy, light or genuine.",
        ),
        (
            read_puzzle(WAYS + "hide = { 1-3 = [1, -1, -1], 4 = [1] }").puzzle,
            "4 balls look alike. Either there is no fake (“{ball}”), or one of balls 1 2 3 is heavy and 2 "
            "are light, and ball 4 is heavy (all of which is called “b”). Every fake differs by the same "
            "amount. Say which of these is true.",
        ),
    ],
)
def test_a_statement_gives_every_rule(puzzle, statement):
    assert puzzle_statement(puzzle) == statement


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("which_way", r"the fake is (heavy|light)"),
        ("all_alike", r"the fakes are heavy"),
        ("one_genuine", r"balls [-\d, ]+ are genuine"),
        ("sort_five", r"balls (\d, ){4}\d differ by \+1, \+2, \+3, \+4, \+5"),
    ],
)
def test_an_answer_says_only_what_is_asked(name, answer):
    node = solve(presets()[name]).root
    while node.weighing:
        node = next(node.children())
    assert re.fullmatch(rf"Answer: {answer}\.", answer_sentence(node.knowledge.answer()))


@pytest.mark.parametrize(
    ("puzzle", "method", "reason"),
    [
        (
            presets()["lying_balance"],
            "optimal",
            "9 possible answers can come with 7 patterns of outcomes. That makes 63, and there are only 27.",
        ),
        (
            presets()["sort_five"],
            "optimal",
            "more than 2 outcomes, so there are only 64 patterns for 120 possible answers.",
        ),
        (
            Puzzle(3, "heavy", "fake", fakes="0-2"),
            "optimal",
            "no answer can be certain when there is no fake.",
        ),
        (Puzzle(4, uses=1), "optimal", "their uses can run out before an answer is certain."),
        (
            Puzzle(7, "heavy", maybe_none=True, uses=2),
            "fixed",
            "2 weighings cannot be enough: a complete search of every fixed plan",
        ),
    ],
)
def test_a_proof_gives_its_figures(puzzle, method, reason):
    assert reason in plan_reason(solve(puzzle, method))


def test_every_preset_is_stated_in_chinese():
    set_wording(language="zh")
    try:
        assert [name for name, each in presets().items() if re.search("[a-z]", puzzle_statement(each))] == []
    finally:
        set_wording(language="en")
