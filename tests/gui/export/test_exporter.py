import sys
import threading

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QWidget,
)

from balance_app import balls, salt
from balance_app.export import Format, Options, render
from balance_app.export.balls.chart import Chart
from balance_app.export.balls.game import GameSubject
from balance_app.export.balls.subject import BallSubject
from balance_app.export.salt.subject import SaltSubject
from balance_app.gui.export import Exporter
from balance_app.gui.export.dialog import ExportDialog
from balance_app.gui.export.printing import PrintDialog
from tests.faults import refusing

PATIENCE = 20_000
IN_WORDS = Options(style="words", noun="coins")


def plan(count, **limits):
    return BallSubject(balls.solve(balls.Puzzle(count), **limits))


class User:
    def __init__(self, qtbot, service):
        self.qtbot, self.service = qtbot, service
        self.window = QWidget()
        self.window.show()
        self.exporter = Exporter(self.window, service)
        self.told = []
        self.exporter.reported.connect(self.told.append)

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.service.busy, timeout=PATIENCE)

    def showing(self, kind):
        return next((dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()), None)

    def open(self, subject):
        self.exporter.export(subject)
        self.wait()
        return self.showing(ExportDialog)

    def click(self, button):
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        self.wait()

    def press(self, widget, key):
        self.qtbot.keyClick(widget, key)
        self.wait()

    def choose(self, box, name):
        self.press(box, Qt.Key.Key_Home)
        for _row in range(box.findText(name)):
            if box.currentText() != name:
                self.qtbot.keyClick(box, Qt.Key.Key_Down)
        self.wait()
        assert box.currentText() == name

    def save_as(self, dialog, path):
        self.press(dialog.form.title_edit, Qt.Key.Key_Return)
        name = self.showing(QFileDialog).findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))
        self.press(name, Qt.Key.Key_Return)


@pytest.fixture
def user(qtbot, service):
    user = User(qtbot, service)
    yield user
    service.shut_down()
    user.window.deleteLater()


def test_choosing_and_saving_by_keyboard(user, qtbot, tmp_path):
    dialog = user.open(plan(12))
    user.choose(dialog.form.format_box, "Plain text")
    user.choose(dialog.form.subtree_box, "balanced")
    user.press(dialog.form.depth_box, Qt.Key.Key_Up)
    qtbot.keyClicks(dialog.form.title_edit, "Year 9")
    user.wait()
    expected = render(plan(12), Format.TEXT, Options(subtree=(2,), depth=1, title="Year 9")).decode()
    assert dialog.preview.text.toPlainText() == expected
    user.save_as(dialog, tmp_path / "mine")
    assert (tmp_path / "mine.txt").read_text("utf-8") == expected
    assert user.told == [f"Exported to {tmp_path / 'mine.txt'}."]
    assert not user.showing(ExportDialog)


def test_turning_the_pages_of_the_preview(user):
    preview = user.open(plan(39)).preview
    first = preview.picture.pixmap().toImage()
    assert not preview.previous_button.isEnabled()
    user.click(preview.next_button)
    assert preview.page_label.text() == "Page 2 of 4"
    assert preview.picture.pixmap().toImage() != first


def test_a_refusal_is_beside_the_field_that_mends_it(user):
    dialog = user.open(plan(120))
    user.choose(dialog.form.format_box, "Picture (PNG)")
    assert "depth of 4 or less" in dialog.form.problems["depth"].text()
    assert dialog.form.problems["depth"].isVisible()
    assert not dialog.save_button.isEnabled()
    assert dialog.minimumSizeHint().height() <= dialog.height() <= 600
    user.press(dialog.form.depth_box, Qt.Key.Key_Up)
    assert not dialog.form.problems["depth"].isVisible()
    assert dialog.save_button.isEnabled()


def test_a_failed_save_keeps_the_dialog_and_says_why(user, qtbot, tmp_path):
    dialog = user.open(plan(3))
    (path := tmp_path / "plan.pdf").write_text("old")
    with refusing("replace", path):
        dialog.save(path)
        qtbot.waitUntil(dialog.save_button.isEnabled)
    assert "close that program" in dialog.status.text()
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


@pytest.mark.parametrize(("typed", "saved"), [("Class 5.2", "Class 5.2.pdf"), ("plan.SVG", "plan.SVG")])
def test_a_name_gets_the_suffix_of_the_format_unless_it_names_another(user, tmp_path, typed, saved):
    user.save_as(user.open(plan(3)), tmp_path / typed)
    assert [file.name for file in tmp_path.iterdir()] == [saved]


def test_cancel_stops_a_save_and_keeps_the_earlier_file(user, qtbot, tmp_path):
    dialog = user.open(subject := plan(12))
    cancelled, document = threading.Event(), subject.document
    subject.document = lambda *choices: cancelled.wait(PATIENCE / 1000) and document(*choices)
    (path := tmp_path / "plan.pdf").write_text("earlier")
    dialog.save(path)
    qtbot.mouseClick(dialog.cancel_button, Qt.MouseButton.LeftButton)
    cancelled.set()
    user.wait()
    assert (path.read_text(), dialog.status.text()) == ("earlier", "The export was cancelled.")
    user.press(dialog, Qt.Key.Key_Escape)
    assert not user.showing(ExportDialog)


def test_closing_in_mid_preview_deletes_the_dialog(user, qtbot):
    user.exporter.export(plan(1092))
    user.press(user.showing(ExportDialog), Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: not user.window.findChildren(ExportDialog), timeout=PATIENCE)
    assert user.told == []


def test_tab_reaches_every_control_and_each_has_a_name(user, qtbot):
    dialog = user.open(plan(39))
    dialog.activateWindow()
    qtbot.waitUntil(dialog.isActiveWindow, timeout=PATIENCE)
    names = []
    for _stop in range(13):
        focused = QApplication.focusWidget()
        names.append(focused.text() if isinstance(focused, QAbstractButton) else focused.accessibleName())
        qtbot.keyClick(focused, Qt.Key.Key_Tab)
    assert ", ".join(names) == (
        "Format, Style, Things weighed, Branch, Depth, Title, Paper, Show the heading, "
        "Preview, Next page, Print…, Save…, Cancel"
    )
    assert dialog.width() <= 1024


def test_the_contents_of_a_salt_export(user):
    puzzle = salt.parse_puzzle("140", "2 7", "50 90", salt.Rules.SPLIT)
    tree = salt.SaltTree(puzzle, 3)
    dialog = user.open(
        SaltSubject(salt.solve(puzzle, all_shortest=True), tree, list(tree.children(tree.root)))
    )
    user.choose(dialog.form.format_box, "Graphviz (DOT)")
    for contents, branches in (
        ("All the solutions", 11),
        ("The whole tree", 47),
        ("The tree as it is expanded", 2),
    ):
        user.choose(dialog.form.scope_box, contents)
        assert dialog.preview.text.toPlainText().count(" -> ") == branches
    user.click(dialog.copy_button)
    assert QApplication.clipboard().text().count(" -> ") == 2


def test_the_chart_has_its_own_formats(user, tmp_path):
    dialog = user.open(Chart([2, 1, 0], [2, 0], 2))
    box = dialog.form.format_box
    assert [box.itemData(row) for row in range(box.count())] == ["png", "svg", "pdf", None, "csv"]
    assert not dialog.form.depth_box.isVisible()
    user.choose(dialog.form.format_box, "Table (CSV)")
    user.save_as(dialog, tmp_path / "bits.csv")
    assert "1,1,0,1.585" in (tmp_path / "bits.csv").read_text("utf-8")


def test_a_figure_can_leave_out_its_heading(user, tmp_path):
    dialog = user.open(plan(3))
    user.choose(dialog.form.format_box, "Drawing (SVG)")
    user.press(dialog.form.heading_box, Qt.Key.Key_Space)
    assert not dialog.form.title_edit.isEnabled()
    user.choose(dialog.form.format_box, "Plain text")
    assert (dialog.form.heading_box.isVisible(), dialog.save_button.isEnabled()) == (False, True)
    user.choose(dialog.form.format_box, "Drawing (SVG)")
    user.save_as(dialog, tmp_path / "bare.svg")
    assert (tmp_path / "bare.svg").read_bytes() == render(plan(3), Format.SVG, Options(heading=False))


def test_copying(user):
    user.exporter.copy_text(plan(12))
    user.wait()
    assert QApplication.clipboard().text() == render(plan(12), Format.TEXT).decode()
    user.exporter.copy_picture(plan(12))
    user.wait()
    assert QApplication.clipboard().image().width() > 1000
    assert user.told == ["Copied as text.", "Copied as a picture."]
    QApplication.clipboard().clear()


def test_a_picture_too_large_to_copy_opens_the_dialog(user):
    user.exporter.copy_picture(plan(120))
    user.wait()
    assert "too large" in user.showing(ExportDialog).form.problems["depth"].text()


@pytest.mark.parametrize("command", ["print", "copy_picture"])
def test_without_a_solution_there_is_nothing_to_draw(user, command):
    getattr(user.exporter, command)(plan(13, most_weighings=3))
    assert "no tree to draw" in user.showing(QMessageBox).text()


def test_with_no_printer_print_says_so_and_offers_a_pdf(user, tmp_path, monkeypatch):
    monkeypatch.setattr("balance_app.gui.export.exporter.has_printer", lambda: False)
    user.exporter.print(plan(39))
    user.press(user.showing(QMessageBox), Qt.Key.Key_Escape)
    assert user.showing(QFileDialog) is None
    user.click(user.open(plan(39)).print_button)
    offer = user.showing(QMessageBox)
    assert offer.text().startswith("No printer was found.")
    user.click(offer.defaultButton())
    name = user.showing(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    name.setText(str(tmp_path / "pages"))
    user.press(name, Qt.Key.Key_Return)
    assert user.told == [f"Exported to {tmp_path / 'pages.pdf'}."]
    assert (tmp_path / "pages.pdf").read_bytes().count(b"/Type /Page\n") == 4


@pytest.mark.qt_log_ignore("QPrintDialog: Cannot be used on non-native printers", extend=True)
def test_printing_gives_the_pages_of_the_pdf(user, tmp_path, monkeypatch):
    monkeypatch.setattr("balance_app.gui.export.exporter.has_printer", lambda: True)
    if sys.platform != "linux":
        # There the dialog is the system's own: it needs a printer, and no test can answer it.
        monkeypatch.setattr(PrintDialog, "open", lambda _dialog: None)
    user.click(user.open(plan(39)).print_button)
    dialog = user.window.findChild(PrintDialog)
    assert dialog.isVisible() == (sys.platform == "linux")
    # Past the dialog's own fields, so that the test can never reach a real printer.
    dialog.job.printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    dialog.done(PrintDialog.DialogCode.Accepted)
    user.wait()
    assert user.told == ["Sent to the printer."]
    assert (tmp_path / "printed.pdf").read_bytes().count(b"/Type /Page\n") == 4


def test_the_style_and_noun_are_previewed_remembered_and_copied(user, service, tmp_path):
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    user.exporter = Exporter(user.window, service, settings)
    dialog = user.open(plan(12))
    user.choose(dialog.form.format_box, "Plain text")
    user.choose(dialog.form.style_box, "Steps in words")
    user.choose(dialog.form.noun_box, "Coins")
    assert dialog.preview.text.toPlainText() == render(plan(12), Format.TEXT, IN_WORDS).decode()
    assert dialog.form.title_edit.placeholderText() == "12 coins, 1 fake"
    assert not dialog.form.depth_box.isVisible()
    user.click(dialog.copy_button)
    Exporter(user.window, service, settings).copy_text(plan(13))
    user.wait()
    assert QApplication.clipboard().text() == render(plan(13), Format.TEXT, IN_WORDS).decode()


def test_a_style_is_offered_only_where_it_applies_and_cancel_forgets_it(user):
    assert user.open(plan(12)).form.style_box.count() == 2
    user.click(user.showing(ExportDialog).cancel_button)
    nine = BallSubject(balls.solve(balls.Puzzle(9, "light")))
    dialog = user.open(nine)
    user.choose(dialog.form.style_box, "Sizes: 9(3,3,3)")
    assert dialog.form.options().style == "sizes"
    user.choose(dialog.form.format_box, "Picture (PNG)")
    assert not dialog.form.style_box.isVisible()
    assert dialog.form.options().style == "tree"
    user.click(dialog.cancel_button)
    assert user.open(nine).form.options().style == "tree"


def test_choosing_among_subjects(user):
    game = GameSubject(balls.Puzzle(12), [balls.parse_result("1 > 2")])
    user.exporter.export(plan(12), [game])
    user.wait()
    dialog = user.showing(ExportDialog)
    assert dialog.form.scope_box.currentText() == "The solver's plan"
    user.choose(dialog.form.format_box, "Plain text")
    user.choose(dialog.form.scope_box, "This game")
    assert dialog.preview.text.toPlainText() == render(game, Format.TEXT).decode()


def test_a_depth_out_of_range_is_refused_and_not_cut_short(user, qtbot):
    form = user.open(plan(12)).form
    form.depth_box.selectAll()
    qtbot.keyClicks(form.depth_box, "3001")
    user.press(form.depth_box, Qt.Key.Key_Return)
    assert "“3001” is not a whole number" in form.problems["depth"].text()
    assert form.problems["depth"].isVisible()
    assert form.options().depth is None
