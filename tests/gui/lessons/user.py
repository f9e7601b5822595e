"""A pupil or a teacher at the real window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from balance_app.balls import BallSet, Mark
from balance_app.play.place import Place
from tests.driving import (
    LEFT,
    choose_from_menu,
    click,
    dialog,
    drag,
    find_button,
    name_file,
    press,
    refocus,
    retype,
    tap,
)


class User:
    def __init__(self, window, settle):
        self.window, self.balls, self.salt = window, window.tabs.named["balls"], window.tabs.named["salt"]
        self._settle = settle

    @property
    def bar(self):
        return self.window.tabs.task_bars[self.window.tabs.current]

    @property
    def ending(self):
        return self.window.tabs.current.ending

    @property
    def marks(self):
        return self.ending.marks.text() if self.ending.marks.isVisible() else ""

    def settle(self):
        self._settle(self.window)
        refocus(self.window)
        return self

    def click(self, text, parent=None):
        click(parent or dialog() or self.window, text)
        return self.settle()

    def press(self, keys):
        press(keys)
        return self.settle()

    def menu(self, *titles):
        choose_from_menu(self.window, *titles)
        return self.settle()

    def answer_check(self, text):
        return self.click(text, QApplication.activePopupWidget())

    def take_help(self):
        return self.answer_check("Use the help")

    def name_file(self, path):
        name_file(path)
        return self.settle()

    def list_puzzles(self):
        return self.click(self.window.tabs.challenges.text())

    def row(self, title):
        if not dialog():
            self.list_puzzles()
        flags = Qt.MatchFlag.MatchEndsWith | Qt.MatchFlag.MatchRecursive | Qt.MatchFlag.MatchCaseSensitive
        return dialog().table.findItems(f". {title}", flags)[0]

    def start(self, title):
        row, table = self.row(title), dialog().table
        table.scrollToItem(row)
        QTest.mouseClick(table.viewport(), LEFT, pos=table.visualItemRect(row).center())
        return self.click("Start")

    def weigh(self, left, right):
        self.press("Ctrl+L")
        for balls, place in (left, Place.LEFT), (right, Place.RIGHT):
            for ball in balls:
                drag(self.balls.view, BallSet([ball]), place)
        return self.click("Weigh")

    def finish(self):
        """Of one heavy ball, by thirds."""
        while len(suspects := list(self.balls.store.game.knowledge.marks()[Mark.HEAVY])) > 1:
            third = (len(suspects) + 1) // 3
            self.weigh(suspects[:third], suspects[third : 2 * third])
        tap(self.balls.view, BallSet(suspects))
        if QApplication.activePopupWidget():
            press("Down Return")
        return self.settle()

    def open_homework(self, path, name):
        self.press("Ctrl+O").name_file(path)
        assert not find_button(dialog(), "OK").isEnabled()
        retype(dialog().name, name)
        return self.click("OK")


def grid_rows():
    grid = dialog().grid
    cells = range(grid.columnCount())
    return [
        [grid.verticalHeaderItem(row).text(), *(item.text() for at in cells if (item := grid.item(row, at)))]
        for row in range(grid.rowCount())
    ]


def click_cell(row, column):
    grid = dialog().grid
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualItemRect(grid.item(row, column)).center())
