"""What a player does on the Weights tab, by real events."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from balance_app.gui.weights.board import Kind, Thing
from balance_app.play.place import Place
from tests.driving import LEFT, drag, retype


def choose(tab, *numbers):
    for at, number in enumerate(numbers):
        retype(tab.numbers.fields[at], str(number))


def click_value(tab, value):
    QTest.mouseClick(tab.line.viewport(), LEFT, pos=tab.line.position_of(value))


def put(tab, mass, place):
    drag(tab.view, Thing(Kind.WEIGHT, tab.store.game.numbers.index(mass)), place)


def answer(tab, text):
    retype(tab.answer, str(text))
    QTest.keyClick(tab.answer, Qt.Key.Key_Return)


def random_action(tab, random):
    pieces, draw = list(tab.view.balance_scene.pieces), random.random()
    if draw < 0.35:
        retype(random.choice(tab.numbers.fields), str(random.randrange(28)))
    elif draw < 0.6 and pieces:
        drag(tab.view, random.choice(pieces), random.choice(list(Place)))
    elif draw < 0.75:
        click_value(tab, random.choice(tab.line.cells).value)
    elif draw < 0.8:
        tab.form.choose_preset(random.randrange(tab.form.preset.count()))
    elif tab.answer.isVisible():
        answer(tab, random.choice([*tab.store.game.trial.hidden, 1, "x"]))
    else:
        QTest.keyClick(tab.view, Qt.Key.Key_Return)
