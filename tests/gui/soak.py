"""A seeded random walk through the real window. The tests take a short one and the benchmark a long one."""

from random import seed

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from balance_app.balls.presets import presets
from balance_app.files import delete_file
from balance_app.gui.export.dialog import ExportDialog
from balance_app.gui.lessons.name_dialog import NameDialog
from balance_app.gui.lessons.set_dialog import SetDialog
from balance_app.gui.lessons.task_bar import CostCheck
from balance_app.gui.shell.main_window import MainWindow
from balance_app.lessons.marking import mark
from balance_app.play.balls.moves import Source, Start
from balance_app.play.balls.puzzle_code import write_code
from tests.driving import LEFT, dialog, name_file, press, refocus
from tests.gui.balls import actions as ball_actions
from tests.gui.salt import actions as salt_actions
from tests.gui.weights import actions as weights_actions

_KEYS = [
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Y",
    "Ctrl+1",
    "Ctrl+2",
    "Ctrl+3",
    "Ctrl+.",
    "Ctrl+N",
    "F5",
    "F6",
    "F7",
    "F7",
    "Ctrl+K",
    "Ctrl+Shift+O",
    "Ctrl+Shift+C",
]
_SETTINGS = {
    "animate": [True, False],
    "coach": [True, False],
    "deductions": [True, False],
    "salt_previews": [True, False],
    "salt_reckoning": [True, False],
    "theme": ["light", "dark"],
    "language": ["en", "zh"],
}


def live_widgets():
    """Less the one for the desktop, which Qt makes when it first needs it and then keeps."""
    return [widget for widget in QApplication.allWidgets() if widget.windowType() != Qt.WindowType.Desktop]


class Soak:
    def __init__(self, preferences, folder, random):
        self.preferences = preferences
        self.folder = folder
        self.random = random
        seed(random.random())  # The window hides its balls by the shared generator.
        self.window = None
        self._relaunch()

    def act(self):
        odds = {
            self._use_tab: 70,
            self._press_key: 20,
            self.settle: 6,
            self._save_or_open: 1.5,
            self._export: 1,
            self._paste_any_puzzle: 3,
            self._take_challenge: 3,
            self._claim_impossible: 1,
            self._do_homework: 1,
            self._change_setting: 1,
            self._relaunch: 0.3,
        }
        (action,) = self.random.choices(list(odds), list(odds.values()))
        action()
        self._run_events()
        if isinstance(check := QApplication.activePopupWidget(), CostCheck):
            self.random.choice([check.accept, check.reject])()
            self._run_events()
        refocus(self.window)
        # A search that ends can open a dialog whenever events run, so this must be the last to run them.
        while dialog():
            dialog().close()
            self._run_events()
            refocus(self.window)
        ball_actions.check_agreement(
            self.window.tabs.named["balls"], self.window.tabs.named["balls"].preferences
        )
        if self.window.tabs.named["salt"].isVisible():
            salt_actions.check_agreement(self.window.tabs.named["salt"])

    def settle(self):
        """Let quick searches end, and cancel slow ones."""
        for waited in range(10_000):
            if not self.window.service.busy:
                return
            if waited > 60:
                self.window.service.cancel_all()
            QTest.qWait(2)
        raise AssertionError("A search would not stop.")

    def close(self):
        self.window.close()
        assert not self.window.service.busy
        self.window.deleteLater()
        self._run_events()

    @staticmethod
    def _run_events():
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _use_tab(self):
        tab = self.window.tabs.current
        actions = {"balls": ball_actions, "salt": salt_actions, "weights": weights_actions}
        actions[self.window.workspace.tab.name].random_action(tab, self.random)

    def _press_key(self):
        self.window.tabs.current.setFocus()
        press(self.random.choice(_KEYS))

    def _paste_any_puzzle(self):
        puzzle = self.random.choice([puzzle for puzzle in presets().values() if not puzzle.is_plain])
        start = Start.dealt(puzzle, self.random.choice(list(Source)), self.random)
        weighings = self.random.choice([None, None, 2, 9])
        QApplication.clipboard().setText(write_code(replace(start, weighings=weighings)))
        self.window.tabs.current.setFocus()
        press("Ctrl+V")

    def _in_dialog(self):
        self.settle()
        refocus(self.window)
        return dialog()

    def _take_challenge(self):
        press("Ctrl+J")
        self._start_any_item()

    def _start_any_item(self):
        self._in_dialog()
        press(" ".join(["Home", *["Down"] * self.random.randrange(61), "Return"]))

    def _claim_impossible(self):
        bar = self.window.tabs.task_bars[self.window.tabs.current]
        if bar.refute.isVisible():
            QTest.mouseClick(bar.refute, LEFT)
            for outcome, count in self._in_dialog().rows.values():
                outcome.setCurrentIndex(self.random.randrange(3))
                count.setValue(self.random.randrange(1, 11))
            press("Return")
            self.settle()

    def _do_homework(self):
        """Set it, open it, and hand in and mark any that is on show. No file that we write may be refused."""
        lessons, homework, handed_in = (
            self.window.lessons,
            self.folder / "set.balanceset",
            self.folder / "class",
        )
        if lessons.homework:
            handed_in.mkdir(exist_ok=True)
            delete_file(path := handed_in / "ann.balance")
            press("Ctrl+S")
            name_file(path)
            assert [sheet.problem for sheet in mark([handed_in]).sheets] == [None]
            lessons.mark_folder()
            name_file(handed_in)
            self.settle()
            return
        if self.random.random() < 0.5:
            # Or each set would be longer than the last, and the soak would measure only that.
            (lessons.progress_store.folder / "draft.toml").unlink(missing_ok=True)
        press("Ctrl+D")
        if isinstance(editor := self._in_dialog(), SetDialog):
            QTest.keyClick(self.random.choice(list(editor.allowed.values())), Qt.Key.Key_Space)
            delete_file(homework)
            QTest.mouseClick(editor.save_button, LEFT)
            name_file(homework)
            editor.close()
            self.window.documents.open(homework)
            if isinstance(naming := self._in_dialog(), NameDialog):
                QTest.keyClicks(naming.name, "Ann")
                press("Return")
                self._start_any_item()

    def _save_or_open(self):
        path = self.folder / f"game-{self.random.randrange(3)}.balance"
        opening = path.exists() and self.random.random() < 0.7
        if not opening:
            delete_file(path)
        press("Ctrl+O" if opening else "Ctrl+Shift+S")
        name_file(path)

    def _export(self):
        press("Ctrl+E")
        self.settle()
        export = dialog()
        if isinstance(export, ExportDialog):
            box = export.form.format_box
            enabled = [row for row in range(box.count()) if box.model().item(row).isEnabled()]
            box.setCurrentIndex(self.random.choice(enabled))
            self.settle()
            QTest.mouseClick(export.save_button, LEFT)
            if isinstance(dialog(), QFileDialog):
                path = self.folder / f"tree{export.form.kind.extension}"
                path.unlink(missing_ok=True)
                name_file(path)
                self.settle()

    def _change_setting(self):
        name = self.random.choice(list(_SETTINGS))
        setattr(self.preferences, name, self.random.choice(_SETTINGS[name]))

    def _relaunch(self):
        before = self.window and self._moves_in_hand()
        if self.window:
            self.close()
        self.window = MainWindow(self.preferences, self.folder / "data")
        self.window.show()
        refocus(self.window)
        assert before in (None, self._moves_in_hand())

    def _moves_in_hand(self):
        return [game.moves for game in self.window.workspace.session.games]
