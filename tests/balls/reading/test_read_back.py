"""Whatever is written from a known tree is read as that tree, or else refused."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance_app.balls import Outcome, Puzzle, Result, Weighing, knowledge_after, read_strategy, solve
from balance_app.balls.check import check_typed
from balance_app.errors import InputError
from balance_app.text.balls.cases import case_phrase
from balance_app.text.balls.reading import examples, reading_lines, tree_as_read
from balance_app.text.wording import set_wording
from tests.balls.reading.verdicts import TWELVE, verdict

CONDITIONS = [
    ("If the left is heavier", "If they balance", "If the right is heavier"),
    (">", "=", "<"),
    ("right lighter", "not unequal", "left goes up"),
    ("{l} > {r}", "{l} = {r}", "{l} < {r}"),
    ("If {r} < {l}", "If {r} = {l}", "If {r} > {l}"),
    ("If {l} is heavier", "if equal", "If {l} is lighter"),
    ("若左重", "若平衡", "若右重"),
]


def written_tree(seed, layout, flawed):
    """A solver's tree, perhaps with slips and gaps, in the words and the order that the seed picks."""
    chance = random.Random(seed)
    puzzle = Puzzle(chance.randint(3, 14), chance.choice(["either", "heavy", "light"]))
    words, concludes = chance.choice(CONDITIONS), chance.random() < 0.5
    draft, lines = {}, []

    def write(knowledge, path, label, lead):
        weighing = solve(puzzle, given=results(path)).root.weighing
        if weighing and flawed and chance.random() < 0.15:
            balls = chance.sample(range(1, puzzle.balls + 1), 2 * len(weighing.left))
            weighing = Weighing(balls[::2], balls[1::2])
        margin = {"indented": "  " * len(path), "numbered": " " * chance.randrange(5), "flat": ""}[layout]
        heading = f"Case {label}: " if layout == "numbered" and label else ""
        said = weighing or case_phrase(knowledge.answer())
        lines.append(f"{margin}{heading}{lead}{said}")
        if weighing:
            draft[path] = weighing
            for number, outcome in enumerate(chance.sample(list(Outcome), 3), 1):
                after = knowledge.after(weighing, outcome)
                left_out = (after.solved and not concludes) or (flawed and chance.random() < 0.15)
                if after.case_count and not left_out and len(path) < 4:
                    condition = words[outcome].format(l=weighing.left, r=weighing.right)
                    write(after, (*path, outcome), f"{label}.{number}".lstrip("."), f"{condition}: ")

    def results(path):
        return [Result(draft[path[:depth]], outcome) for depth, outcome in enumerate(path)]

    write(knowledge_after(puzzle), (), "", "")
    return puzzle, draft, "\n".join(lines)


@pytest.mark.parametrize("layout", ["indented", "numbered"])
@pytest.mark.parametrize("seed", range(25))
def test_a_tree_whose_shape_is_shown_is_read_as_it_is(seed, layout):
    puzzle, draft, text = written_tree(seed, layout, flawed=True)
    assert read_strategy(text, puzzle, puzzle.balls).draft == draft


@pytest.mark.parametrize("seed", range(40))
def test_a_flat_tree_is_read_as_it_is_or_refused(seed):
    puzzle, draft, text = written_tree(seed, "flat", flawed=False)
    refusal = verdict(text, puzzle.balls, fake=puzzle.fake)
    assert (
        "more than one weighing" in str(refusal) or read_strategy(text, puzzle, puzzle.balls).draft == draft
    )


def test_the_plans_in_the_docs_work():
    pages = "".join(
        page.read_text(encoding="utf-8") for page in (Path(__file__).parents[3] / "docs").rglob("*.md")
    )
    assert [verdict(plan) for plan in re.findall("```plan\n(.*?)```", pages, re.DOTALL)] == [3, 3]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_examples_work_whatever_the_puzzle_in_hand(language):
    set_wording(language=language)
    assert [verdict(f"# {name}\n{text}") for name, text in examples().items()] == [2] * 6 + [1]


@given(st.lists(st.tuples(st.integers(0, 200), st.integers(0, 200)), min_size=1, max_size=3))
def test_scrambled_text_is_read_or_refused_and_never_crashes(moves):
    words = TWELVE.replace("\n", " \n ").split(" ")
    for source, target in moves:
        words.insert(target % len(words), words.pop(source % len(words)))
    with suppress(InputError):
        typed = read_strategy(" ".join(words), Puzzle(), 12)
        assert tree_as_read(typed) + reading_lines(typed)
        assert check_typed(typed).report.cases == 24


def test_the_schools_phrase_for_the_fewest_is_checked_both_ways():
    verdicts = [verdict(f"至少称 {count} 次才能保证找出。\n{TWELVE}") for count in (2, 3, 4)]
    assert verdicts == ["wrong", 3, "wrong"]
