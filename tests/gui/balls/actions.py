"""What a user can do on the Balls tab, by real events, and what must hold after each such thing."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from balance_app.balls import BallSet, Weighing
from balance_app.balls.coach.bins import held_by
from balance_app.balls.model.descriptions import is_sorting
from balance_app.gui.balls.board.ball_view import balls_of
from balance_app.gui.common.widgets import children_of
from balance_app.play.place import Place
from balance_app.text import _
from balance_app.text.balls.plans import suspects_left, weighing_heading
from balance_app.text.instruments import BALANCE, DIGITAL_SCALE
from tests.driving import LEFT, NO_KEY, drag, pick, retype, sweep


def ball(number):
    return BallSet([number])


def load(tab, left, right):
    for numbers, place in ((left, Place.LEFT), (right, Place.RIGHT)):
        for number in numbers:
            drag(tab.view, ball(number), place)


def show_choices(tab):
    if not tab.bar.change.isChecked():
        QTest.mouseClick(tab.bar.change, LEFT)


def type_balls(tab, text):
    show_choices(tab)
    retype(tab.form.balls, text)
    QTest.keyClick(tab.form.balls, Qt.Key.Key_Return)


def show_pane(tab, pane):
    bar = tab.panes.tabBar()
    QTest.mouseClick(bar, LEFT, NO_KEY, bar.tabRect(tab.panes.indexOf(pane)).center())


def pick_method(tab, name):
    show_pane(tab, tab.plan)
    pick(tab.plan.method, name)


def click_node(tree, item):
    tree.scrollToItem(item)
    QTest.mouseClick(tree.viewport(), LEFT, NO_KEY, tree.visualItemRect(item).center())


def click_point(tree, area):
    tree.ensureVisible(area)
    QTest.mouseClick(tree.viewport(), LEFT, NO_KEY, tree.mapFromScene(area.center()))


def click_card(tree, node):
    click_point(tree, tree.canvas.cards[node])


def click_knob(tree, node):
    click_point(tree, tree.canvas.knob(node))


def cards(tree):
    """The nodes on show by what a screen reader says of them, level by level."""
    return {node.phrase: node for node in tree.canvas.cards}


def ringed(tree):
    """The node that is drawn as being on the pans, unless it is folded away."""
    ring = tree.canvas.here_ring.path()
    return None if ring.isEmpty() else tree.canvas.card_at(ring.boundingRect().center())


def check_agreement(tab, preferences):
    game = tab.store.game
    tokens = [piece.token for piece in tab.view.balance_scene.pieces.values()]
    on = {place: balls_of(token.key for token in tokens if token.place is place) for place in Place}
    assert Weighing(on[Place.LEFT], on[Place.RIGHT]) == game.pans
    assert on[Place.TRAY] == game.puzzle.all_balls - game.pans.left - game.pans.right
    assert tab.view.balance_scene.tilt == game.tilt
    marks = game.knowledge.marks() if preferences.deductions else game.tags
    for mark, balls in {} if is_sorting(game.puzzle) else marks.items():
        assert balls_of(token.key for token in tokens if token.look.mark is mark) == balls
    assert list(tab.chart.player.getOriginalDataset()[1]) == [known.bits for known in game.positions]
    over = game.ruling or game.knowledge.solved
    with game.worded():
        assert over or suspects_left(game.knowledge) in tab.position.text()
        headings = [
            weighing_heading(at, each.weighing, brief=True) for at, each in enumerate(game.results, 1)
        ]
    assert tab.view.balance_scene.instrument.kind is (DIGITAL_SCALE if game.puzzle.digital else BALANCE)
    if tab.bins.isEnabled():
        kept = [each.size for each in tab.bins.sorting.bins if each.outcome == game.tilt]
        assert kept == ([] if game.tilt is None else [held_by(game.knowledge)])
    told = tab.history.text.toPlainText()
    title = _("Weighing {number}: {weighing}")
    assert all(heading in told for heading in headings)
    assert title.format(number=len(game.results) + 1, weighing="") not in told
    assert tab.form.balls.value() == game.puzzle.balls
    if tab.plan.isVisible() and tab.plan.tree.current:
        here = tab.plan.tree.fold_state.here
        assert here.results == game.results
        on_pans = here if game.tilt is None else here.parent or here
        assert ringed(tab.plan.tree) is (on_pans if on_pans in tab.plan.tree.canvas.cards else None)


def random_action(tab, random):
    odds = {_drag: 8, _band: 2, _press_key: 6, _press_button: 10, _pick: 2, _type: 1, _use_pane: 3}
    (action,) = random.choices(list(odds), list(odds.values()))
    action(tab, random)


def plan_items(tree):
    items = [tree.invisibleRootItem()]
    for item in items:
        items += children_of(item)
    return items[1:]


def _drag(tab, random):
    for place in random.choice([[Place.LEFT, Place.RIGHT], [random.choice(list(Place))]]):
        drag(tab.view, random.choice(list(tab.view.balance_scene.pieces)), place)


def _band(tab, random):
    size = tab.view.viewport().size()
    sweep(tab.view, QPoint(1, size.height() - 1), QPoint(random.randrange(size.width()), size.height() // 2))


def _press_key(tab, random):
    keys = [Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Return, Qt.Key.Key_Escape, *map(Qt.Key, b" LRT24")]
    QTest.keyClick(tab.view, random.choice(keys))


def _press_button(tab, random):
    buttons = [
        button for button in tab.findChildren(QPushButton) if button.isVisible() and button.isEnabled()
    ]
    button = random.choice(buttons)
    if button.menu():
        random.choice(button.menu().actions()).trigger()
    else:
        QTest.mouseClick(button, LEFT)


def _pick(tab, random):
    combo = random.choice([tab.form.preset, tab.form.source, tab.plan.method])
    index = random.randrange(combo.count())
    if combo.isVisible() and combo.model().item(index).isEnabled():
        pick(combo, combo.itemText(index))


def _type(tab, random):
    type_balls(tab, random.choice(["2", "5", "27", "60", "450", "9000", "0", "many"]))


def _use_pane(tab, random):
    pane = random.choice([tab.history, tab.plan, tab.own_tree, tab.alternatives])
    show_pane(tab, pane)
    if pane in (tab.plan, tab.own_tree):
        _use_tree(pane.tree, random)
    elif pane is tab.alternatives and (items := plan_items(pane.tree)):
        click_node(pane.tree, random.choice(items))


def _use_tree(tree, random):
    arrows = [Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home]
    for key in random.choices([*arrows, *map(Qt.Key, b" *+-0")], k=random.randrange(4)):
        QTest.keyClick(tree, key)
    if tree.canvas.cards:
        random.choice([click_card, click_card, click_knob])(tree, random.choice(list(tree.canvas.cards)))
