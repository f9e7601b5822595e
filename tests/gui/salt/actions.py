"""What a user can do on the Salt tab, by real events, and what must hold after each such thing."""

from collections import Counter

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QPushButton

from balance_app.gui.salt.tree.items import SOLUTIONS
from balance_app.play.place import Place
from balance_app.play.salt.arrangement import Kind
from balance_app.text.salt.weighings import puzzle_text, step_equation
from tests.driving import LEFT, NO_KEY, pick, refocus, retype, sweep

Key = Qt.Key
CONTROL = Qt.KeyboardModifier.ControlModifier
SLOW_PUZZLE = ("9973", "2, 7", "4455")

MIDDLE = QPointF(430, 280)
UNDER_THE_PAN = {Place.LEFT: QPointF(180, 375), Place.RIGHT: QPointF(680, 375)}
_KINDS = {"w": Kind.WEIGHT, "h": Kind.HEAP, "b": Kind.BOWL, "s": Kind.BAG}
HALVING = "h140>M h70>M w2>L w7>R h35>M"
FILLING = "h15>b50 h35>b50 h20>b90 h70>b90"

_BAD_TEXT = ["", "0", "-3", "salt", "1/0", "2,5 g", "3 stone", "99999", "<b>", "30x1"]
_TREE_KEYS = [Key.Key_Up, Key.Key_Down, Key.Key_Left, Key.Key_Right, Key.Key_End, Key.Key_Asterisk]
_BOARD_KEYS = [Key.Key_Left, Key.Key_Right, Key.Key_Escape, *map(Key, b"LRTSWGB12")]
_KEYS_OF_BOTH = [Key.Key_Space, Key.Key_Return, Key.Key_Home]


def turn_to(tab, pane):
    """Click the tab of a pane beside the balance."""
    bar = tab.panes.tabBar()
    QTest.mouseClick(bar, LEFT, NO_KEY, bar.tabRect(tab.panes.indexOf(pane)).center())


def open_form(tab):
    if tab.form.isHidden():
        press(tab.bar.change)
        QApplication.processEvents()
    return tab.form


def type_puzzle(tab, total, weights, targets):
    form = open_form(tab)
    for field, text in ((form.total, total), (form.weights, weights), (form.targets, targets)):
        retype(field, text)
    QTest.keyClick(form.targets, Key.Key_Return)


def press(control):
    """Near its left edge, where a check box has its box."""
    QTest.mouseClick(control, LEFT, NO_KEY, QPoint(8, control.height() // 2))


def click_row(view, item):
    view.scrollToItem(item)
    middle = QPoint(view.viewport().width() // 2, view.visualItemRect(item).center().y())
    QTest.mouseClick(view.viewport(), LEFT, NO_KEY, middle)


def click_thing(board, thing, modifier=NO_KEY):
    QTest.mouseClick(board.viewport(), LEFT, modifier, board.position_of(thing))


def carry(board, thing, goal):
    """`goal` is a point of the scene, a place, or another thing where it rests once this is lifted."""
    viewport, start = board.viewport(), board.position_of(thing)
    QTest.mousePress(viewport, LEFT, NO_KEY, start)
    QTest.mouseMove(viewport, start - QPoint(0, 20))
    board.balance_scene.finish()
    end = board.mapFromScene(goal) if isinstance(goal, QPointF) else board.position_of(goal)
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, LEFT, NO_KEY, end)


def find(tab, name, last=False):
    """`w2`, `h9` and `b50` are a weight, a heap and a bowl, and `s0` is the bag."""
    found = [
        key
        for key in tab.board.balance_scene.pieces
        if (key.kind, key.mass) == (_KINDS[name[0]], int(name[1:]))
    ]
    return found[-1 if last else 0]


def play(tab, drags):
    """Each drag is `thing>goal`. The goals are L, R, T, M for the middle, l and r under a pan, or a thing."""
    goals = {"L": Place.LEFT, "R": Place.RIGHT, "T": Place.TRAY, "M": MIDDLE}
    goals |= {"l": UNDER_THE_PAN[Place.LEFT], "r": UNDER_THE_PAN[Place.RIGHT]}
    for drag in drags.split():
        thing, goal = drag.split(">")
        carry(tab.board, find(tab, thing), goals.get(goal) or find(tab, goal, last=True))


def random_action(tab, random):
    """Do one thing. It does not wait for any search that it starts."""
    odds = {_press_any_button: 8, _turn: 1}
    if tab.bar.change.isVisible() and tab.bar.change.isEnabled():
        odds |= {_type_small_puzzle: 1, _type_badly: 0.5, _type_slow_puzzle: 0.15, _pick_option: 1}
    if tab.board.isVisible():
        odds |= {_drag: 12, _click_things: 2, _select_by_band: 1, _press_board_key: 6, _answer: 3}
    if tab.tree_pane.isVisible():
        odds |= {_click_any_row: 4, _press_tree_key: 5}
    (action,) = random.choices(list(odds), list(odds.values()))
    action(tab, random)


def check_agreement(tab):
    game = tab.store.game
    assert tab.bar.statement.text().startswith(puzzle_text(game.puzzle))
    # Fields that were refused stay as they were typed, to be mended.
    if tab.form.note.isHidden():
        assert tab.form.typed() == (game.puzzle, game.most_weighings)
    _check_play(tab, game)
    if tab.tree_pane.isVisible() and not tab.board.salt_scene.streams:
        _check_tree(tab.tree_pane, game)


def masses_on(board, kind, place=None):
    tokens = [piece.token for piece in board.balance_scene.pieces.values()]
    return sorted(
        token.key.mass for token in tokens if token.key.kind is kind and place in (None, token.place)
    )


def _check_play(tab, game):
    board, loading = tab.board, game.arrangement
    assert masses_on(board, Kind.HEAP) == list(loading.loose)
    assert masses_on(board, Kind.WEIGHT) == sorted(game.puzzle.weights)
    assert len(masses_on(board, Kind.BAG, Place.TRAY)) == (game.puzzle.total is None)
    assert masses_on(board, Kind.BOWL) == sorted(game.puzzle.targets)
    assert not board.zones
    for thing, piece in board.balance_scene.pieces.items():
        assert piece.token.place is loading.place_of(thing)
    assert not (loading.poured and loading.left_excess)
    assert tab.answer.isHidden() == (not game.reckoning.asked)
    assert game.is_solved or tab.ending.of_game is None
    told = tab.panes.step_list.toPlainText()
    known = game.steps[:-1] if game.reckoning.asked else game.steps
    for equation, times in Counter(map(step_equation, known)).items():
        assert told.count(equation) >= times or tab.is_pouring


def _check_tree(pane, game):
    view = pane.view
    assert view.rows[()].node.position == game.stages[0].position
    if not pane.marked.isChecked():
        assert (view.isColumnHidden(SOLUTIONS), pane.verdict.isHidden()) == (True, True)
        assert not any(item.leads_to_solution for item in view.rows.values())
    for item in view.rows.values():
        assert item.leads_to_solution or not any(child.leads_to_solution for child in item.rows)
        assert item.total is None or len(item.rows) <= item.total


def _type_small_puzzle(tab, random):
    total = random.randint(6, 40)
    weights = ", ".join(str(random.randint(1, 9)) for _ in range(random.randint(0, 2)))
    targets = ", ".join(str(random.randint(1, total // 2)) for _ in range(random.randint(1, 2)))
    type_puzzle(tab, random.choice([f"{total}", f"{total} g", f"{total} lb", "bag"]), weights, targets)


def _type_slow_puzzle(tab, random):
    type_puzzle(tab, *SLOW_PUZZLE)


def _type_badly(tab, random):
    form = open_form(tab)
    field = random.choice([form.total, form.weights, form.targets])
    retype(field, random.choice(_BAD_TEXT))
    QTest.keyClick(field, Key.Key_Return)


def _pick_option(tab, random):
    form = open_form(tab)
    combo = random.choice([form.preset, form.preset, form.limit, form.rules])
    pick(combo, combo.itemText(random.randrange(min(combo.count(), 9))))


def _turn(tab, random):
    turn_to(tab, random.choice([tab.tree_pane, tab.tree_pane, tab.panes.history]))


def _press_any_button(tab, random):
    controls = tab.findChildren(QPushButton) + tab.findChildren(QCheckBox)
    press(random.choice([control for control in controls if control.isVisible() and control.isEnabled()]))


def _click_any_row(tab, random):
    view = tab.tree_pane.view
    rows = list(view.rows_on_show())
    notices = [row.notice for row in rows if row.notice and row.isExpanded()]
    if rows:
        click_row(view, random.choice(notices if notices and random.random() < 0.2 else rows))


def _press_tree_key(tab, random):
    QTest.keyClick(tab.tree_pane.view, random.choice(_TREE_KEYS + _KEYS_OF_BOTH))


def _drag(tab, random):
    board = tab.board
    things = [thing for thing in board.balance_scene.pieces if thing.kind is not Kind.CUP]
    goals = [*Place, MIDDLE, MIDDLE, *UNDER_THE_PAN.values(), *random.choices(things, k=3)]
    carry(board, random.choice(things), random.choice(goals))


def _click_things(tab, random):
    board = tab.board
    for modifier in (NO_KEY, CONTROL)[: random.randint(1, 2)]:
        click_thing(board, random.choice(list(board.balance_scene.pieces)), modifier)


def _select_by_band(tab, random):
    board = tab.board
    size = board.viewport().size()
    sweep(board, QPoint(2, size.height() - 2), QPoint(random.randrange(size.width()), size.height() // 2))


def _press_board_key(tab, random):
    QTest.keyClick(tab.board, random.choice(_BOARD_KEYS + _KEYS_OF_BOTH))
    if bowls := QApplication.activePopupWidget():
        QTest.keyClick(bowls, random.choice([Key.Key_Return, Key.Key_Escape]))
        refocus(tab.window())


def _answer(tab, random):
    if asked := tab.store.game.reckoning.asked:
        retype(tab.answer, random.choice([str(asked[0]), str(asked[0]), "1", *_BAD_TEXT[:2]]) + "\n")
