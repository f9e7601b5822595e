"""Real mouse and key events, for the tests and the soak."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QLineEdit

LEFT = Qt.MouseButton.LeftButton
NO_KEY = Qt.KeyboardModifier.NoModifier


def sweep(view, start, end, modifier=NO_KEY):
    """Press at one point of a balance view, move to another and let go."""
    QTest.mousePress(view.viewport(), LEFT, modifier, start)
    QTest.mouseMove(view.viewport(), (start + end) / 2)
    QTest.mouseMove(view.viewport(), end)
    QTest.mouseRelease(view.viewport(), LEFT, modifier, end)


def drag(view, key, place):
    sweep(view, view.position_of(key), view.position_of(place))


def find_button(parent, text):
    (found,) = (
        button
        for button in parent.findChildren(QAbstractButton)
        if button.isVisible() and button.text().replace("&", "") == text
    )
    return found


def click(parent, text):
    QTest.mouseClick(find_button(parent, text), LEFT)


def retype(field, text):
    field.setFocus()
    QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(field, Qt.Key.Key_Delete)
    for number, line in enumerate(text.split("\n")):
        if number:
            QTest.keyClick(field, Qt.Key.Key_Return)
        QTest.keyClicks(field, line)


def pick(combo, text):
    """Choose an entry from a combo box's list."""
    QTest.mouseClick(combo, LEFT)
    view = combo.view()
    row = combo.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert row >= 0, text
    QTest.keyClick(view, Qt.Key.Key_Home)
    for _ in range(combo.count()):
        if view.currentIndex().row() != row:
            QTest.keyClick(view, Qt.Key.Key_Down)
    QTest.keyClick(view, Qt.Key.Key_Return)
    refocus(combo.window())


def dialog():
    return QApplication.activeModalWidget()


def press(keys):
    """Press keys such as `Ctrl+Z`, `F7` or `L`, wherever the focus is."""
    for key in keys.split():
        combination = QKeySequence(key)[0]
        target = QApplication.activePopupWidget() or QApplication.focusWidget() or QApplication.activeWindow()
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())


def choose_from_menu(window, *titles):
    """Click down through the menu bar."""
    menu = window.menuBar()
    for title in titles:
        (action,) = (action for action in menu.actions() if action.text().replace("&", "").startswith(title))
        QTest.mouseClick(menu, LEFT, NO_KEY, menu.actionGeometry(action).center())
        if QApplication.activePopupWidget() is menu:
            QTest.keyClick(menu, Qt.Key.Key_Right)  # A submenu opens to the mouse only after a delay.
        menu = QApplication.activePopupWidget()
    refocus(window)


def refocus(window):
    """Do what a window manager does when a dialog opens or closes."""
    front = dialog() or window
    front.activateWindow()
    QApplication.processEvents()
    assert QTest.qWaitForWindowActive(front)


def name_file(path):
    """Answer the file dialog that is open."""
    field = dialog().findChild(QLineEdit, "fileNameEdit")
    dialog().findChild(QAbstractItemView, "listView").clearSelection()
    field.setText(str(path))
    QTest.keyClick(field, Qt.Key.Key_Return)


def tap(view, key):
    """Click a thing on a balance view, or one of its places."""
    QTest.mouseClick(view.viewport(), LEFT, NO_KEY, view.position_of(key))


def choose_entry(text):
    """Click an entry of the menu that has popped up."""
    menu = QApplication.activePopupWidget()
    (action,) = (action for action in menu.actions() if action.text() == text)
    QTest.mouseClick(menu, LEFT, NO_KEY, menu.actionGeometry(action).center())
