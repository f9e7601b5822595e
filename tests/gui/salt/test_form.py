import pytest
from PySide6.QtTest import QTest

from balance_app.salt import Rules, load_presets
from balance_app.text.salt.weighings import preset_title
from tests.driving import click, pick, retype
from tests.gui.salt.actions import Key, check_agreement, open_form, press, type_puzzle


@pytest.fixture
def form(tab):
    return open_form(tab)


def fields(form):
    lists = (form.limit.currentText(), form.rules.currentText())
    return (form.total.text(), form.weights.text(), form.targets.text(), *lists)


def test_the_form_is_behind_change(tab):
    for shown in (False, True, False):
        assert tab.form.isVisible() == shown
        click(tab, "Change…")


@pytest.mark.parametrize(("rules", "limit"), [("Free rules", "3"), ("Split rules", "No limit")])
def test_a_typed_puzzle_keeps_the_rules_and_the_limit(tab, form, store, rules, limit):
    pick(form.rules, rules)
    pick(form.limit, limit)
    before = store.game.puzzle.rules, store.game.most_weighings
    type_puzzle(tab, "0.3 kg", "5 g; 30 g", "150 100 50 g")
    assert (store.game.puzzle.rules, store.game.most_weighings) == before
    assert fields(form) == ("0.3 kg", "5 g; 30 g", "150 100 50 g", limit, rules)
    said = tab.bar.statement.text()
    assert said.startswith("Divide 300 g of salt into 150 g, 100 g and 50 g.")
    assert ("You have 3 weighings." in said) == (limit == "3")
    assert ("Split rules:" in said) == (rules == "Split rules")


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("total", "lots", "is not a mass"),
        ("targets", "two portions", "For ten masses of 2, write 10x2."),
        ("weights", "2, 0", "more than 0"),
        ("targets", "100, 90", "there is only 140 g"),
        ("targets", "", "at least one heap"),
    ],
)
def test_an_error_marks_its_field_and_changes_nothing(form, store, name, text, said):
    before, field, error = store.history, getattr(form, name), form.note
    retype(field, text + "\n")
    assert store.history is before
    assert said in error.text()
    assert field.hasFocus()
    assert field.property("invalid")
    assert error.text().endswith("This is still the previous puzzle.")
    pick(form.preset, "Classic:")
    assert (error.isHidden(), field.property("invalid")) == (True, False)
    assert fields(form) == ("140 g", "2, 7", "50, 90", "3", "Free rules")


def test_a_bag_under_split_rules_blames_the_rules(form, store):
    pick(form.preset, "15 g from a bag")
    pick(form.rules, "Split")
    assert "cannot be split" in form.note.text()
    assert form.rules.hasFocus()
    assert store.game.puzzle.rules is Rules.FREE


def test_the_fields_follow_undo_and_redo(tab, form, store):
    type_puzzle(tab, "1/2 lb", "", "1/8")
    store.undo()
    assert fields(form) == ("140 g", "2, 7", "50, 90", "3", "Free rules")
    assert form.preset.currentText().startswith("Classic:")
    store.redo()
    assert fields(form) == ("0.5 lb", "", "0.125 lb", "3", "Free rules")


def test_an_edit_is_played_only_once_the_form_is_left(tab, form, store):
    retype(form.weights, "1")
    QTest.keyClick(form.weights, Key.Key_Tab)
    assert (form.preset.currentIndex(), form.note.text()) == (-1, "Press Enter to play this puzzle.")
    assert store.game.puzzle.weights == (2, 7)
    click(tab, "Expand all")
    assert (store.game.puzzle.weights, *fields(form)[3:]) == ((1,), "3", "Free rules")


def test_every_preset_opens_unmarked_and_has_its_answer_on_request(qtbot, tab, form, store):
    pane = tab.tree_pane
    for name, preset in load_presets().items():
        pick(form.preset, preset_title(name))
        assert (store.game.puzzle, store.game.most_weighings) == (preset.puzzle, preset.most_weighings)
        assert not pane.marked.isChecked()
        check_agreement(tab)
        press(pane.marked)
        qtbot.waitUntil(lambda: not pane.verdict.text().startswith("Searching"), timeout=30_000)
        assert pane.view.rows[()].leads_to_solution == (name != "thirty")
        check_agreement(tab)
