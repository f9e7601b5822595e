import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtTest import QTest

from balance_app.export.options import Scope
from balance_app.gui.common.theme import LIGHT
from balance_app.gui.salt.tree.items import COLUMNS, SOLUTIONS, WEIGHING
from balance_app.play.place import Place
from balance_app.play.salt.arrangement import Kind
from balance_app.play.salt.tree_search import BATCH_SIZE
from balance_app.salt import Rules, SaltTree, solve
from balance_app.text.salt.weighings import step_equation
from tests.driving import click, pick
from tests.gui.salt.actions import SLOW_PUZZLE, Key, click_row, masses_on, open_form, play, type_puzzle

FIRST = ("140 = 70 + 70", "70 = 35 + 35", "35 = 15 + 20")
CLASSIC_SOLUTIONS = {
    FIRST,
    ("140 = 69 + 71", "69 = 31 + 38", "31 = 12 + 19"),
    ("140 = 69 + 71", "69 = 31 + 38", "38 = 19 + 19"),
    ("140 = 69 + 71", "71 = 33 + 38", "33 = 12 + 21"),
    ("140 = 69 + 71", "71 = 31 + 40", "40 = 19 + 21"),
}


def on_show(tab):
    return list(tab.tree_pane.view.rows_on_show())


def path_of(item):
    return tuple(map(step_equation, item.node.steps))


def texts_of(item):
    return [" ".join(item.text(column).split()) for column in COLUMNS]


def chosen_path(tab):
    return path_of(tab.tree_pane.view.currentItem())


def row_at(tab, *path):
    return next(row for row in on_show(tab) if path_of(row) == path)


def gives_nothing_away(tab):
    pane, rows = tab.tree_pane, on_show(tab)
    marks = [row.text(SOLUTIONS) or row.font(WEIGHING).bold() or is_blue(row) for row in rows]
    shown = pane.marked.isChecked() or pane.verdict.isVisible() or pane.next_button.isVisible()
    told = any(words in pane.step_list.toPlainText() for words in ("asked for", "is divided", "You need"))
    return not (any(marks) or shown or told)


def is_blue(row):
    return row.foreground(WEIGHING).color() == QColor(LIGHT.accent)


@pytest.fixture
def use(tab, settle):
    """Click each of these controls, and wait for what it starts."""

    def use(*texts):
        for text in texts:
            click(tab, text)
            settle()

    return use


def search_until_stopped(tree, node, control, **options):
    while True:
        control.tick()


def test_it_opens_on_two_levels_and_says_what_it_leaves_out(tab):
    assert sorted(len(path_of(row)) for row in on_show(tab)) == [0, 1, 1] + [2] * 8
    assert "in multiples of 1 g (the split rules)." in tab.tree_pane.note.text()
    assert tab.tree_pane.note.text().endswith(
        "2 ways to make 1 weighing, 8 ways to make 2 and 37 ways to make 3."
    )
    assert tab.tree_pane.note.isVisible()


@pytest.mark.parametrize("control", ["Show the solutions", "Solver step ›", "Solver play"])
def test_no_solution_is_marked_until_asked_for_nor_in_the_next_game(tab, use, settle, control):
    use("Expand all")
    click_row(tab.tree_pane.view, row_at(tab, *FIRST))
    settle()
    assert gives_nothing_away(tab)
    use(control)
    assert {path_of(row) for row in on_show(tab) if is_blue(row)} == CLASSIC_SOLUTIONS
    use("New game")
    assert gives_nothing_away(tab)


def test_next_tells_each_solution_in_turn_as_the_command_numbers_them(qtbot, tab, use):
    use("Show the solutions", "Next solution")
    assert tab.tree_pane.verdict.text() == (
        "Solved in 3 weighings, the fewest possible under split rules. There are 5 shortest solutions."
    )
    texts = ["35 = 15 + 20", "left: the 7 g weight; right: the 2 g weight", "✓ solution 1 of 5"]
    assert texts_of(tab.tree_pane.view.currentItem()) == texts
    assert [masses_on(tab.board, Kind.HEAP, place) for place in Place] == [[35, 70], [15], [20]]
    assert [masses_on(tab.board, Kind.WEIGHT, place) for place in Place] == [[], [7], [2]]
    assert "15 g and 35 g to make 50 g" in " ".join(tab.tree_pane.step_list.toPlainText().split())
    assert tab.tree_pane.step_list.toPlainText().startswith("You need a balance")
    bar = tab.tree_pane.step_list.verticalScrollBar()
    qtbot.waitUntil(lambda: bar.maximum() > 0)
    assert bar.value() == 0
    listed = solve(tab.tree_pane.puzzle, all_shortest=True).solutions
    for number in (2, 3, 4, 5, 1):
        assert next_solution(tab, use) == (f"✓ solution {number} of 5", listed[number - 1])


@pytest.mark.parametrize("by_key", [False, True])
def test_a_chosen_row_goes_on_the_balance_and_play_goes_on_from_there(tab, store, settle, by_key):
    view = tab.tree_pane.view
    if by_key:
        for key in (Key.Key_Down, Key.Key_Down, Key.Key_Return):
            assert not store.game.steps
            QTest.keyClick(view, key)
    else:
        click_row(view, row_at(tab, *FIRST[:2]))
    assert masses_on(tab.board, Kind.HEAP) == [35, 35, 70]
    play(tab, "w2>L w7>R h35>M")
    settle()
    assert chosen_path(tab) == FIRST
    click_row(view, row_at(tab, "140 = 69 + 71"))
    assert masses_on(tab.board, Kind.HEAP) == [69, 71]


def test_a_move_outside_the_tree_is_allowed_and_said_and_changes_nothing_else(tab, store, use, settle):
    pane, before = tab.tree_pane, list(map(path_of, on_show(tab)))
    play(tab, "w2>L w7>L h140>R")
    settle()
    assert (store.game.position.heaps, chosen_path(tab)) == ((9, 131), ())
    assert pane.remark.isVisible()
    assert (
        pane.remark.text() == "One of your moves is not in this tree. Tick “Show every weighing” to see more."
    )
    assert (list(map(path_of, on_show(tab))), pane.levels) == (before, [2, 8, 37])
    assert (store.game.puzzle.rules, store.game.most_weighings) == (Rules.FREE, 3)
    use("Show every weighing")
    assert (chosen_path(tab), pane.remark.isHidden()) == (("140 = 9 + 131",), True)
    assert "leaves out" not in pane.note.text()
    use("Show every weighing", "‹ Back")
    assert (list(map(path_of, on_show(tab))), pane.remark.isHidden()) == (before, True)


def test_the_whole_classic_tree_marks_its_five_solutions_and_the_ways_to_them(tab, use):
    use("Show the solutions", "Expand all")
    rows = on_show(tab)
    assert len(rows) == 1 + 2 + 8 + 37
    assert {path_of(row) for row in rows if "✓" in row.text(SOLUTIONS)} == CLASSIC_SOLUTIONS
    for row in rows:
        below = sum(path[: len(row.node.steps)] == path_of(row) for path in CLASSIC_SOLUTIONS)
        assert row.font(WEIGHING).bold() == bool(below)
        none = "not solved" if row.is_leaf else "none in this tree"
        assert row.node.groups or row.text(SOLUTIONS) == str(below or none)


def next_solution(tab, use):
    use("Next solution")
    row = tab.tree_pane.view.currentItem()
    return texts_of(row)[SOLUTIONS], row.node.solution


def test_a_deeper_tree_counts_longer_solutions_too(tab, use):
    pick(open_form(tab).limit, "4")
    use("Show the solutions")
    assert next_solution(tab, use)[0] == "✓ solution 1 of 5"
    assert int(tab.tree_pane.view.rows[()].text(SOLUTIONS)) > 5


def test_next_skips_reordered_solutions_and_the_export_follows(tab, store, use):
    pick(open_form(tab).preset, "300 g into")
    use("Show the solutions")
    families = solve(store.game.puzzle, all_shortest=True).numbering.families
    pair = next(family for family in families if len(family) == 2)
    assert "40 different solutions" in tab.tree_pane.verdict.text()
    texts, visited = zip(*(next_solution(tab, use) for _ in range(pair[0] + 1)), strict=True)
    assert texts[-2:] == (f"✓ solution {pair[0]} of 43", f"✓ solution {pair[1] + 1} of 43")
    tab.with_subjects((subjects := []).extend)
    (subject,) = subjects
    assert (subject.scopes[0], subject.scopes[-1]) == (Scope.CHOSEN, Scope.GAME)
    assert (subject.chosen, subject.game.steps) == (visited[-1], visited[-1].steps)


@pytest.mark.parametrize("preset", ["300 g into", "173 g from"])
def test_no_text_is_cut_short(tab, use, preset):
    tab.resize(1100, 540)
    pick(open_form(tab).preset, preset)
    use("Show the solutions")
    view = tab.tree_pane.view
    assert view.header().length() <= view.viewport().width()
    for item in on_show(tab):
        for column in COLUMNS:
            cell = view.visualRect(view.indexFromItem(item, column))
            metrics = QFontMetrics(item.font(column).resolve(view.font()))
            needed = metrics.boundingRect(cell, Qt.TextFlag.TextWordWrap, item.text(column))
            assert needed.width() <= cell.width()
            assert needed.height() <= cell.height()


def test_the_tree_follows_the_solver_and_the_way_back(tab, use):
    tab.panes.setCurrentWidget(tab.panes.history)
    for control, length in [*(("Solver step ›", n) for n in (1, 2, 3)), *(("‹ Back", n) for n in (2, 1, 0))]:
        use(control)
        assert (chosen_path(tab), tab.tree_pane.isVisible()) == (FIRST[:length], True)


def test_a_free_tree_is_lazy_and_paged_with_solutions_first(tab, use, settle):
    use("Show every weighing", "Show the solutions")
    view = tab.tree_pane.view
    assert view.rows[()].text(SOLUTIONS) == "56"
    assert len(view.rows) < 13 * BATCH_SIZE
    click_row(view, view.rows[()].rows[1])
    for key in (Key.Key_Right, Key.Key_Down, Key.Key_Right):
        QTest.keyClick(view, key)
        settle()
    wide = view.currentItem()
    assert len(wide.rows) == BATCH_SIZE < wide.total
    while wide.notice:
        click_row(view, wide.notice)
        settle()
    assert [wide.child(index).rank for index in range(wide.childCount())] == list(range(wide.total))
    leads = [row.leads_to_solution for row in wide.rows]
    assert leads == sorted(leads, reverse=True)
    assert leads[0] != leads[-1]


def test_expanding_everything_stops_at_a_few_hundred_rows(tab, use, settle):
    use("Show every weighing")
    QTest.keyClick(tab.tree_pane.view, Key.Key_Asterisk)
    settle()
    assert 500 <= len(on_show(tab)) < 500 + 3 * BATCH_SIZE
    assert "Only part of the tree" in tab.tree_pane.remark.text()


def test_the_classic_doubled_has_the_same_tree_under_split_rules(tab, settle):
    pick(open_form(tab).rules, "Split")
    type_puzzle(tab, "280", "4, 14", "100, 180")
    settle()
    assert (tab.tree_pane.levels, tab.tree_pane.wide.isEnabled()) == ([2, 8, 37], False)


def test_where_split_rules_fail_the_tree_says_what_free_rules_can_do(tab, use):
    pick(open_form(tab).rules, "Split")
    type_puzzle(tab, "140", "2, 7", "1")
    use("Show the solutions")
    verdict = tab.tree_pane.verdict
    assert verdict.text().startswith("No solution under split rules within 3 weighings. Under free rules it")
    assert tab.tree_pane.next_button.isHidden()


def test_a_stopped_search_claims_nothing_and_can_be_run_again(tab, service, settle):
    pane = tab.tree_pane
    pick(open_form(tab).limit, "No limit")
    type_puzzle(tab, *SLOW_PUZZLE)
    click(tab, "Show the solutions")
    service.cancel_all()
    settle()
    assert pane.verdict.text().startswith("The search was cancelled.")
    assert not any(row.text(SOLUTIONS) for row in on_show(tab))
    click(tab, "Search again")
    assert service.busy
    assert pane.verdict.text().startswith("Searching")
    pick(tab.form.preset, "Classic:")
    settle()
    assert pane.levels == [2, 8, 37]


def test_a_row_whose_search_was_stopped_offers_to_search_again(tab, service, settle, monkeypatch):
    view = tab.tree_pane.view
    row = row_at(tab, *FIRST[:2])
    for _ in range(2):
        QTest.keyClick(view, Key.Key_Down)
    with monkeypatch.context() as patch:
        patch.setattr(SaltTree, "plain_children", search_until_stopped)
        QTest.keyClick(view, Key.Key_Right)
        service.cancel_all()
        settle()
    assert (row.rows, row.total) == ([], None)
    assert tab.tree_pane.remark.text() == "The search was cancelled."
    QTest.keyClick(view, Key.Key_Down)
    QTest.keyClick(view, Key.Key_Return)
    settle()
    assert len(row.rows) == row.childCount() == row.total > 0
    assert view.currentItem() is row.rows[0]


def test_an_export_has_every_solution_and_the_rows_on_show(tab, settle):
    subjects = []
    for key in (Key.Key_Down, Key.Key_Left):
        QTest.keyClick(tab.tree_pane.view, key)
    tab.with_subjects(subjects.extend)
    settle()
    (subject,) = subjects
    assert subject.scopes == (Scope.TREE, Scope.CHOSEN, Scope.SOLUTIONS, Scope.EXPANDED)
    assert {tuple(map(step_equation, found.steps)) for found in subject.result.solutions} == CLASSIC_SOLUTIONS
    assert [len(node.steps) for node in subject.expanded] == [1, 1] + [2] * 6


@pytest.mark.parametrize(("drags", "pan"), [("w2>L w7>R", "right"), ("w7>L w2>R", "left")])
def test_the_row_of_my_weighing_is_told_with_the_pans_that_i_used(tab, settle, drags, pan):
    play(tab, f"h140>M h70>M {drags} h35>M")
    settle()
    assert f"The {pan} pan starts 7 − 2" in " ".join(tab.tree_pane.step_list.toPlainText().split())
