import json
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance_app import salt
from balance_app.balls import Case, Mark, Plan, Puzzle, solve
from balance_app.balls.formats.document import plan_json
from balance_app.balls.referee import Verdict
from balance_app.errors import InputError
from balance_app.files import MAX_FILE_BYTES, replacing
from balance_app.opening import open_file
from balance_app.play.balls.files import TypedText
from balance_app.play.balls.game import ball_rule
from balance_app.play.balls.kind import BALLS
from balance_app.play.balls.moves import BallMove, Source, Start
from balance_app.play.balls.puzzle_code import read_code, write_code
from balance_app.play.game_store import GameStore
from balance_app.play.history import Back, History
from balance_app.play.salt.game import SaltMove, new_history
from balance_app.play.salt.kind import SALT
from balance_app.play.save_file import Session, read_session, save_session
from balance_app.play.task import Help, Task
from balance_app.text.balls.cases import ball_name
from balance_app.text.wording import Noun
from tests.faults import refusing
from tests.play.balls.moves import load, tag, weigh

SAMPLE = Path(__file__).parent / "samples" / "version-1.balance"
SALT_PUZZLE = salt.parse_puzzle("140", "2 7", "50 90")


def opened(tmp_path, content):
    path = tmp_path / "file"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return open_file(path)


def test_an_empty_saved_game_is_not_taken_for_a_typed_plan(tmp_path):
    (path := tmp_path / "game.balance").touch()
    with pytest.raises(InputError, match="empty or damaged"):
        open_file(path)


def test_version_1_opens_whole():
    session = open_file(SAMPLE)
    earlier, in_hand = session.games_of(BALLS)
    game = in_hand.now
    assert session.tab is SALT
    assert (game.knowledge.answer(), len(game.results), list(game.tags[Mark.GENUINE])) == (
        Case((11,), "light"),
        3,
        [*range(1, 9)],
    )
    assert in_hand.redo().now.ruling.verdict is Verdict.PROVED
    assert earlier.now.puzzle == Puzzle(7, "heavy", genuine=1, pan=3, fakes=2)
    assert (earlier.now.labels, len(earlier.now.own_plan.weighings)) == ({1: "A", 2: "B"}, 1)
    assert sorted(session.games_of(SALT)[0].now.position.heaps) == [25, 115]


def test_version_1_keeps_the_games_after_its_cursor_too(tmp_path):
    later, in_hand = opened(tmp_path, SAMPLE.read_text().replace('"cursor": 6', '"cursor": 0')).games_of(
        BALLS
    )
    assert (in_hand.now.puzzle.balls, later.now.ruling.verdict) == (7, Verdict.PROVED)


def test_version_2_opens_whole():
    session = open_file(SAMPLE.with_stem("version-2"))
    digital, homework, in_hand = session.games_of(BALLS)
    assert (digital.now.start.title, digital.now.start.weighings) == ("Four on a scale", 2)
    assert list(digital.now.knowledge.answer().fakes) == [2]
    assert homework.now.start.task == Task("0123456789abcdef", "2", (Help.PLAN,), Noun.PARTS, False, True)
    assert (homework.now.labels, len(homework.now.own_plan.weighings)) == ({1: "A", 2: "B"}, 1)
    assert (in_hand.now.hints, in_hand.now.advised, len(in_hand.now.tree)) == (1, [True, False], 1)
    assert in_hand.redo().now.ruling.verdict is Verdict.PROVED
    game = session.games_of(SALT)[0].now
    assert (game.is_solved, len(game.steps), game.reckoning.marks) == (True, 1, (True, False))


def test_version_3_opens_whole_and_has_every_kind_of_move():
    session = open_file(SAMPLE.with_stem("version-3"))
    assert {type(move) for game in session.games for move in game.moves} == {*get_args(BallMove | SaltMove)}
    with session.games_of(BALLS)[-1].now.worded():
        assert [ball_name(ball) for ball in (1, 3, 4)] == ["1 (old)", "3 (blue)", "4"]
    assert sorted(session.games_of(SALT)[-1].now.position.heaps) == [35, 35, 70]


def test_a_game_under_the_split_rules_opens_under_them():
    game = open_file(SAMPLE.with_stem("version-2-split")).games_of(SALT)[-1].now
    assert (game.puzzle.rules, game.most_weighings) == (salt.Rules.SPLIT, 3)
    assert [step.parts for step in game.steps] == [(70, 70), (35, 35)]


def test_the_exports_of_release_1_open():
    plan = open_file(SAMPLE.with_name("plan-1.json")).content.plan
    assert (plan.puzzle, plan.weighings) == (Puzzle(4, genuine=1), 2)
    assert sorted(open_file(SAMPLE.with_name("salt-1.json")).content.redo().now.position.heaps) == [8, 12]


def test_a_version_1_puzzle_code_still_gives_its_puzzle():
    assert read_code("BL1-IMQBZ-G4QTX-IPV76-I43YL-A5Y") == Start(
        Puzzle(12), Source.HIDDEN, Case((7,), "light")
    )


def test_a_byte_order_mark_and_windows_lines_change_nothing(tmp_path):
    content = b"\xef\xbb\xbf\r\n" + SAMPLE.read_bytes().replace(b"\n", b"\r\n\r\n")
    assert opened(tmp_path, content).games_of(BALLS)[-1].moves == open_file(SAMPLE).games_of(BALLS)[-1].moves


starts = st.builds(
    Start.dealt,
    st.builds(
        Puzzle,
        st.integers(3, 10**6),
        st.sampled_from(["either", "heavy"]),
        st.sampled_from(("name", "find")),
        st.integers(0, 3),
        st.booleans(),
        st.none() | st.integers(1, 9),
    )
    | st.builds(Puzzle, st.integers(4, 9), fakes=st.integers(2, 3)),
    st.sampled_from(Source),
    st.integers().map(Random),
)
balls = st.sampled_from(["1", "2", "3", "1 2"])
moves = (
    st.just(Back())
    | st.builds(load, balls, balls)
    | st.builds(tag, balls, st.sampled_from(Mark))
    | st.builds(weigh, st.tuples(balls, st.sampled_from("<=>"), balls).map("".join))
)


@given(starts, st.lists(moves | st.none(), max_size=15))
def test_saving_and_opening_keeps_every_move_and_the_cursor(tmp_path_factory, start, actions):
    history = History.replay(ball_rule, [start])
    for action in actions:
        with suppress(InputError):
            history = history.undo() if action is None else history.play(action)
    path = tmp_path_factory.getbasetemp() / "round-trip.balance"
    save_session(Session((history, new_history(SALT_PUZZLE))), path)
    again = open_file(path).games_of(BALLS)[0]
    assert (again.moves, again.cursor, again.now.results) == (
        history.moves,
        history.cursor,
        history.now.results,
    )


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:200], "cut short"),
        (lambda text: text.replace('"version": 1', '"version": 9'), "version 9"),
        (lambda text: text.replace("balance-save", "other"), "not a game or a plan"),
        (lambda text: "[{}]", "does not hold"),
        (lambda text: text.replace("9 = 10", "9 > 10"), "Saved move 6 cannot be made"),
        (lambda text: text.replace('"cursor": 6', '"cursor": 60'), "place in the history"),
        (lambda text: text.replace('"move": "tag"', '"move": "dance"'), "dance"),
        (lambda text: '{"a":' * 100_000, "nested too deeply"),
        (lambda text: b"\x89PNG\xff", "not UTF-8"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, damage, cause):
    with pytest.raises(InputError, match=cause):
        opened(tmp_path, damage(SAMPLE.read_text()))


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="too large"):
        open_file(tmp_path / "big")


@given(st.integers(0, SAMPLE.stat().st_size - 1), st.sampled_from([*'019-"{}[],: x', ""]))
def test_a_file_with_any_one_character_changed_opens_or_is_refused(index, character):
    text = SAMPLE.read_text()
    with suppress(InputError):
        assert (
            read_session(text[:index] + character + text[index + 1 :])
            .games_of(BALLS)[-1]
            .now.knowledge.case_count
        )


def test_exports_and_typed_plans_open_too(tmp_path):
    written = plan_json(solve(Puzzle(12)), "")
    assert isinstance(opened(tmp_path, written).content.plan, Plan)
    assert opened(tmp_path, "{1} v {2}").content == TypedText("{1} v {2}")
    history = opened(tmp_path, salt.write_document(salt.to_document(salt.solve(SALT_PUZZLE)))).content
    assert history.redo().redo().redo().now.groups
    with pytest.raises(InputError, match="The plan is wrong"):
        opened(tmp_path, json.dumps(json.loads(written) | {"weighings": 2}))


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "game"
    path.write_text("old")

    def fail_half_way():
        with replacing(path) as scratch:
            scratch.write_text("half")
            raise OSError(28, "No space left on device")

    with pytest.raises(InputError, match="No space left"):
        fail_half_way()
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_a_kept_game_takes_the_place_of_one_that_is_just_being_read(tmp_path):
    game_store, game = GameStore(tmp_path), open_file(SAMPLE).games_of(BALLS)[-1]
    game_store.keep(Session((game,)))
    with refusing("unlink", earlier := game_store.path_of(game.lineage), times=2):
        game_store.keep(Session((game.redo(),)))
    (kept,) = game_store.folder.iterdir()
    assert kept != earlier


@given(starts)
def test_a_puzzle_code_round_trips_inside_a_message(start):
    assert read_code(f"try this: {write_code(start).lower()}. Good luck!") == start


def test_the_length_of_a_code_does_not_give_the_ball_away():
    random = Random(0)
    codes = {write_code(Start.dealt(Puzzle(300, maybe_none=True), Source.HIDDEN, random)) for _ in range(900)}
    assert len(set(map(len, codes))) == 1


@pytest.mark.parametrize(
    "damage", [lambda code: code[:-3], lambda code: code[:9] + "-A" + code[11:], lambda code: "hello"]
)
def test_a_damaged_code_is_refused(damage):
    with pytest.raises(InputError, match="code"):
        read_code(damage(write_code(Start(Puzzle(12), Source.ADVERSARY))))
