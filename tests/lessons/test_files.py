from pathlib import Path

import pytest

from balance_app.balls import Case, Puzzle, parse_result
from balance_app.balls.presets import presets
from balance_app.errors import InputError
from balance_app.lessons.marking import mark
from balance_app.lessons.progress_store import ProgressStore
from balance_app.lessons.scoring import progress
from balance_app.lessons.set_file import course, is_set, load_set, read_set, write_set
from balance_app.lessons.sets import Item, PuzzleSet
from balance_app.lessons.workbook import COURSE, Consult, read_workbook
from balance_app.play.balls.moves import Answer, Weigh
from balance_app.play.marks import Aid, Award
from balance_app.play.task import Help
from balance_app.salt import load_presets
from balance_app.search import Control
from balance_app.text import error_sentence
from tests.faults import refusing
from tests.lessons.playing import Player

SAMPLES = Path(__file__).parent / "samples"
HEAD = 'format = "balance-set"\nversion = 1\n'
HOMEWORK = load_set(SAMPLES / "set-1.toml")


def won(progress_store):
    return {key for key, score in progress(progress_store.workbooks()[0], Control()).items() if score.awards}


def test_the_sample_set_is_read():
    assert (HOMEWORK.title, HOMEWORK.withheld) == ("Week 3", (Help.PLAN,))
    assert HOMEWORK.items[0] == Item(
        Puzzle(9, "heavy"), "1", title="Nine parts", asks_fewest=True, noun="parts"
    )
    assert (HOMEWORK.items[1].weighings, HOMEWORK.items[2].puzzle.targets) == (2, (12,))


def test_a_set_may_be_pasted():
    text = (SAMPLES / "set-1.toml").read_text().replace(" =", "\xa0=").replace("= 1\n", '= "1"\n')
    assert read_set(f"\ufeff```toml\n{text}```".replace("\n", "\r\n")) == HOMEWORK


def test_every_set_reads_back():
    puzzles = [*presets().values(), *(preset.puzzle for preset in load_presets().values())]
    awkward = 'a "b" \\ \x7f\xa0\n[[possibility]]\n次品'
    items = tuple(Item(puzzle, str(number), text=awkward) for number, puzzle in enumerate(puzzles, 1))
    for each in course(), PuzzleSet(awkward, items, tuple(Help)):
        assert is_set(write_set(each))
        assert read_set(write_set(each)) == each


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[puzzle]]\nballs = 3", "begins with two lines"),
        ('format = "balance-set"\nversion = 3\nnew = 1', "Update Balance Lab"),
        (HEAD, "has no puzzle"),
        (HEAD + "[[puzzles]]\nballs = 3", "The nearest is “puzzle”"),
        (HEAD + "balls = 3", "Put a line [[puzzle]] above it"),
        (HEAD + 'help = ["hint"]\n[[puzzle]]\nballs = 3', "“hint” is not one of"),
        (HEAD + "[[puzzle]]\nballs = 3\nhelp = []", "Move it above [[puzzle]]"),
        (
            HEAD + "[[puzzle]]\nballs = 3\n[[puzzle]]\ncoins = 3",
            "Puzzle 2: Say which puzzle it is, with one of: balls",
        ),
        (HEAD + "[[puzzle]]\nballs = 0", "Puzzle 1, “balls”: There must be at least 1 ball."),
        (HEAD + "[[puzzle]]\nballs = 2024-01-01", "Puzzle 1, “balls”: It needs one whole number."),
        (HEAD + "[[puzzle]]\nballs = 3\nweighings = 2.5", "one whole number, or “fewest”"),
        (HEAD + "[[puzzle]]\nballs = 3\nfake = heavy", "Line 5"),
        (HEAD + "[[puzzle]]\nballs = 3\ntargets = 5", "no key “targets”"),
        (HEAD + "[[puzzle]]\nballs = 3\n[[possibility]]\nhide = {}", "[[puzzle.possibility]]"),
        (HEAD + "[[puzzle]]\ntotal = 3\ntargets = [2, 2]", "Puzzle 1, “targets”: The targets add up to 4"),
        (HEAD + '[[puzzle]]\nballs = 3\nid = "2"\n[[puzzle]]\nballs = 4', "Two puzzles have the id “2”"),
        (HEAD + '[[puzzle]]\nballs = 3\nlevel = "tough"', "“tough” is not one of"),
        (HEAD + '[[puzzle]]\nballs = 3\ngroup = [{ balls = "1", colour = "pink" }]', "The colours are: red"),
        (HEAD + "[[puzzle]]\nballs = 3\n" * 201, "at most 200 puzzles"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_set_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError) as refusal:
        read_set(text)
    assert message in error_sentence(refusal.value)


def test_two_windows_lose_nothing_and_a_restart_goes_on(progress_store):
    other = ProgressStore(progress_store.folder)
    first, second = Player(progress_store, "three"), Player(other, "nine")
    second.weigh("1-3 v 4-6")
    first.win()
    second.note(Consult(Help.HINTS))
    restarted = ProgressStore(progress_store.folder)
    resumed = Player(restarted, "nine")
    assert len(resumed.game.results) == 1
    assert resumed.win().score.awards == {Award.WON}
    second.undo()
    assert won(ProgressStore(progress_store.folder)) == {"three", "nine"}


@pytest.mark.parametrize("content", ['{"format": "balance-work", "version": 3}', '{"format": "bal'])
def test_progress_that_cannot_be_read_is_set_aside_and_not_overwritten(progress_store, content):
    progress_store.folder.mkdir()
    progress_store.path(COURSE).write_text(content)
    Player(progress_store, "three").win()
    ((path, _error),) = progress_store.unread
    assert path.read_text() == content
    assert won(ProgressStore(progress_store.folder)) == {"three"}


def test_progress_that_cannot_be_opened_is_not_replaced_and_is_merged_later(progress_store):
    for item in "three", "nine":
        Player(progress_store, item).win()
    later, before = ProgressStore(progress_store.folder), progress_store.path(COURSE).read_bytes()
    with refusing("open", progress_store.path(COURSE)):
        player = Player(later, "parts-3")
        with pytest.raises(InputError, match="Cannot read"):
            player.play(Weigh.of(parse_result("1 = 2")), Answer(Case((3,), "heavy")))
    assert [path for path, _cause in later.unread] == [progress_store.path(COURSE)]
    assert progress_store.path(COURSE).read_bytes() == before
    later.flush()
    assert won(ProgressStore(progress_store.folder)) == {"three", "nine", "parts-3"}


def test_damaged_progress_that_cannot_be_renamed_is_not_replaced(progress_store):
    progress_store.folder.mkdir()
    progress_store.path(COURSE).write_text("{")
    with refusing("replace", progress_store.path(COURSE)), pytest.raises(InputError, match="Cannot use"):
        Player(progress_store, "three").win()
    assert progress_store.path(COURSE).read_text() == "{"


def test_a_workbook_that_was_copied_over_another_is_set_aside(progress_store):
    progress_store.folder.mkdir()
    progress_store.path(COURSE).write_bytes(content := (SAMPLES / "homework-1.balance").read_bytes())
    Player(progress_store, "three").win()
    assert [path.read_bytes() for path, _cause in progress_store.unread] == [content]


def test_the_samples_of_version_1_are_marked():
    scores = progress(read_workbook((SAMPLES / "challenges-1.balance").read_text()), Control())
    assert {key: score.awards for key, score in scores.items() if score.tries} == {
        "three": set(Award),
        "nine": {Award.WON},
        "four-in-two": {Award.WON, Award.UNAIDED},
    }
    (sheet,) = mark([SAMPLES / "homework-1.balance"], SAMPLES / "set-1.toml").sheets
    assert [(score.solved, score.weighings, score.aids) for score in sheet.scores] == [
        (True, 2, {Aid.HINTS, Aid.RETRY}),
        (True, None, set()),
        (True, 1, set()),
    ]


def test_the_samples_of_version_2_are_marked():
    puzzles = load_set(SAMPLES / "set-2.toml")
    assert [(group.balls, group.name) for group in puzzles.items[0].groups] == [("1-2", "old"), ("3", "")]
    assert (puzzles.items[0].level, puzzles.items[1].level) == ("easy", None)
    (sheet,) = mark([SAMPLES / "homework-2.balance"], SAMPLES / "set-2.toml").sheets
    assert [(score.solved, score.awards) for score in sheet.scores] == [(True, set(Award)), (True, set())]


def test_a_set_is_written_in_the_lowest_version_that_holds_it():
    assert "version = 1\n" in write_set(HOMEWORK)
    assert "version = 2\n" in write_set(load_set(SAMPLES / "set-2.toml"))
