import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from balance_app.export import Format, render
from tests.driving import choose_from_menu, click, dialog, find_button, name_file, pick, press
from tests.gui.balls.actions import show_pane


@pytest.fixture
def copied(window, wait, monkeypatch):
    """The subject that Copy as picture puts on the clipboard."""
    subjects, copy = [], window.exporter.copy_picture
    monkeypatch.setattr(window.exporter, "copy_picture", lambda each: (subjects.append(each), copy(each)))

    def choose():
        choose_from_menu(window, "Edit", "Copy as picture")
        wait()
        assert QApplication.clipboard().image().width() > 500
        QApplication.clipboard().clear()
        return subjects.pop()

    return choose


def test_the_export_dialog_offers_all_that_is_on_screen(window, wait, tmp_path):
    press("F7")
    wait()
    press("Ctrl+E")
    wait()
    box = dialog().form.scope_box
    assert [box.itemText(index) for index in range(box.count())][-3:] == [
        "The balance and the cases",
        "Information remaining",
        "Compare weighings",
    ]
    pick(box, "The balance and the cases")
    pick(dialog().form.format_box, "Drawing (SVG)")
    wait()
    click(dialog(), "Save…")
    name_file(tmp_path / "now.svg")
    wait()
    drawing = (tmp_path / "now.svg").read_text("utf-8")
    assert "Weighed so far: (1 2 3 4) " in " ".join(drawing.split())
    assert all(f">{words}<" in drawing for words in ("genuine", "2 more weighings can separate only 9"))


def test_copy_as_picture_takes_what_is_in_view(window, wait, copied):
    assert copied().name == "The balance and the cases"
    window.preferences.bins = False
    assert copied().name == "The balance"
    for keys, name in (
        ("Ctrl+5", "My tree, as it is shown"),
        ("Ctrl+6", "Plan, as it is shown"),
        ("Ctrl+7", "Compare weighings"),
    ):
        window.activateWindow()
        press(keys)
        wait()
        assert copied().name == name


def test_an_unfinished_tree_is_exported_as_it_stands(window, wait):
    press("F7 Ctrl+5")
    wait()
    press("Ctrl+E")
    wait()
    tree = dialog().form.subject
    assert render(tree, Format.SVG).count(b">no weighing yet<") == 3
    assert render(tree, Format.PDF).count(b"/Type /Page\n") == 1
    click(dialog(), "Cancel")


def test_the_decoding_table_is_copied_while_it_is_open(window, wait, copied):
    window.preferences.method = "fixed"
    wait()
    show_pane(window.tabs.named["balls"], window.tabs.named["balls"].decoding)
    assert render(copied(), Format.SVG).count(b">ball ") == 24


def test_with_deductions_off_a_figure_gives_none_away(window, wait, copied):
    window.preferences.deductions = False
    press("F7 Ctrl+4")
    wait()
    figure = copied()
    assert [ball.side for ball in figure.balls] == [-1] * 4 + [1] * 4 + [0] * 4
    assert figure.shown == window.tabs.named["balls"].store.game.tilt
    assert not any(ball.mark for ball in figure.balls)
    assert not any(each.listed for each in figure.sorting.bins)


def test_a_worksheet_is_previewed_and_saved_with_its_key(window, wait, tmp_path):
    choose_from_menu(window, "File", "Worksheet")
    wait()
    pick(dialog().form.paper_box, "A4")
    wait()
    assert dialog().preview.page_label.text() == "Page 1 of 2"
    for tick in "Begin with warm-ups", "Ask for the fewest weighings":
        QTest.keyClick(find_button(dialog(), tick), Qt.Key.Key_Space)
    wait()
    assert (dialog().form.subject.ask_fewest, dialog().preview.page_label.text()) == (True, "Page 1 of 1")
    (tmp_path / "class-answers.pdf").write_text("mine")
    click(dialog(), "Save…")
    name_file(tmp_path / "class.pdf")
    wait()
    starts = {path.name: path.read_bytes()[:4] for path in tmp_path.glob("*.pdf")}
    assert starts == {"class.pdf": b"%PDF", "class-answers.pdf": b"mine", "class-answers-2.pdf": b"%PDF"}
    assert window.statusBar().currentMessage().endswith("The answer key is in class-answers-2.pdf.")


def test_salt_has_a_worksheet_and_the_lesson_is_always_offered(window, wait):
    press("Ctrl+2")
    wait()
    choose_from_menu(window, "File", "Worksheet")
    wait()
    form = dialog().form
    assert form.subject.title.startswith("Salt: ")
    assert dialog().save_button.isEnabled()
    pick(form.scope_box, "The lesson's answer key")
    wait()
    assert (form.subject.file_stem, form.fewest_box.isVisible()) == ("faulty-part-answers", False)
    click(dialog(), "Cancel")


def test_the_whole_job_is_three_steps_export_and_save_and_the_choices_are_remembered(
    window, wait, tmp_path, open_window, settle_window
):
    for button in *["Solver step ›"] * 3, "Export…":
        click(window, button)
        wait()
    box = dialog().form.format_box
    names = [box.itemText(row) for row in range(box.count())]
    assert names[:4] == ["Picture (PNG)", "Drawing (SVG)", "Pages (PDF)", "Web page (HTML)"]
    assert names.index("For other programs:") < min(row for row, name in enumerate(names) if "JSON" in name)
    pick(box, "Drawing (SVG)")
    wait()
    click(dialog(), "Save…")
    (folder := tmp_path / "trees").mkdir()
    name_file(folder / "tree.svg")
    wait()
    assert (folder / "tree.svg").read_text("utf-8").count(">ball ") == 24
    window.close()
    again = open_window()
    press("Ctrl+E")
    settle_window(again)
    assert dialog().form.format_box.currentText() == "Drawing (SVG)"
    click(dialog(), "Save…")
    assert dialog().directory().absolutePath() == folder.as_posix()


def test_one_click_copies_the_answer_in_words(window, wait):
    press("Ctrl+6")
    wait()
    click(window, "Copy answer")
    wait()
    text = QApplication.clipboard().text()
    assert text.startswith("12 balls")
    assert "Step 1. Weigh 1 2 3 4 against 5 6 7 8." in text
