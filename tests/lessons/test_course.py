import re

import pytest

from balance_app.balls import Puzzle, solve
from balance_app.lessons import par
from balance_app.lessons.par import first_weighings, objection_to
from balance_app.lessons.set_file import course
from balance_app.play.marks import Award, Weakness
from balance_app.search import Control
from balance_app.text.wording import set_wording
from tests.lessons.playing import Player, refutation

ITEMS = course().items
IMPOSSIBLE = {"ten-in-two", "four-in-two", "thirteen", "weights-fourteen"}
each_item = pytest.mark.parametrize("item", ITEMS, ids=lambda item: item.id)


@each_item
def test_every_challenge_can_be_won_unaided(progress_store, item):
    # A bare claim that it cannot be done earns no star.
    marks = {Award.WON} if item.id == "weights-fourteen" else {Award.WON, Award.UNAIDED}
    assert marks <= Player(progress_store, item.id).win().score.awards
    assert all([item.chapter, item.title, item.text, item.closing])


@each_item
def test_only_the_impossible_ones_can_be_refuted(item):
    objection = objection_to(refutation(item), item, Control())
    assert par.can_be_done(item, Control()) == (item.id not in IMPOSSIBLE)
    if item.id in IMPOSSIBLE:
        assert objection is None
        assert bool(first_weighings(item, Control())) == item.kind.has_outcomes
    else:
        assert objection.weakness in (Weakness.FITS, Weakness.POSSIBLE)


def heavy(parts):
    return solve(Puzzle(parts, "heavy")).weighings


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_textbook_chapter_says_what_the_solver_finds(language):
    set_wording(language=language)
    items = {item.puzzle.balls: item for item in course().items if item.id.startswith("parts-")}
    assert {8, 9, 10, 27, 28} <= items.keys()
    for parts, item in items.items():
        count = heavy(parts)
        said = (
            f"称 {count} 次" if language == "zh" else ["one", "two", "three", "four"][count - 1] + " weighing"
        )
        assert said in item.closing
        assert not item.tells_weighings
        for whole, groups in re.findall(r"(\d+)\(([\d,]+)\)", item.closing):
            assert sum(map(int, groups.split(","))) == int(whole)
    ranges = [tuple(map(int, row)) for row in re.findall(r"(\d+)[–～](\d+) → (\d)", items[28].closing)]
    assert len(ranges) == 5
    for least, most, count in ranges:
        assert [heavy(parts) for parts in (least - 1, least, most, most + 1)] == [
            count - 1,
            count,
            count,
            count + 1,
        ]
