"""Makes the pictures of the README and the manual, by following their steps in the real window.

    xvfb-run -s "-screen 0 1366x900x24" .venv/bin/python -m docs.pictures.make [NAME ...]

A name is that of a function in `SCENES`. Only methods.png is made elsewhere: `benchmarks.methods` plots it.
"""

import sys
from collections.abc import Hashable
from pathlib import Path
from time import perf_counter

from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from balance_app.balls import BallSet, Case, Direction, Puzzle
from balance_app.gui.balance import BalanceView
from balance_app.gui.shell.main_window import MainWindow
from balance_app.lessons.set_file import SET_SUFFIX
from balance_app.play.balls.moves import Source, Start
from balance_app.play.place import Place
from balance_app.text import _
from benchmarks.desktop import scratch_desktop, settle
from tests.driving import LEFT, NO_KEY, dialog, find_button, pick, retype
from tests.gui.lessons.user import User, click_cell
from tests.gui.salt import actions as salt_actions
from tests.gui.weights import actions as weights_actions

HERE = Path(__file__).parent
WINDOW_SIZE = 1100, 720
FRAME_MILLISECONDS = 70
MILLISECONDS_TO_REST = 1500
"""How long the beam may swing."""
POINTER = [(0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 16), (17, 16)]
FAULTY_PLAN = "1 2 3 v 4 5 6\n1 4 v 2 5"


def photograph(widget: QWidget) -> Image.Image:
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return Image.frombytes("RGBX", image.size().toTuple(), bytes(image.constBits())).convert("RGB")


def palette_for(picture: Image.Image) -> Image.Image:
    """A picture of 255 colours is a third of the size. A GIF needs the last for what has not changed."""
    return picture.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)


def save(widget: QWidget, name: str) -> None:
    QTest.qWait(MILLISECONDS_TO_REST)
    palette_for(photograph(widget)).save(HERE / f"{name}.png", optimize=True)


class Film:
    """Works the window with a pointer that can be seen, and keeps the frames."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._pointer = window.rect().center()
        self._frames: list[Image.Image] = []
        self._milliseconds: list[int] = []

    def hold(self, milliseconds: int = FRAME_MILLISECONDS) -> None:
        QApplication.processEvents()
        frame = photograph(self._window)
        if dialog():
            front = photograph(dialog())
            frame = frame.point(lambda level: level * 2 // 3)
            frame.paste(front, ((frame.width - front.width) // 2, (frame.height - front.height) // 2))
        else:
            x, y = self._pointer.toTuple()
            ImageDraw.Draw(frame).polygon([(x + dx, y + dy) for dx, dy in POINTER], "black", "white")
        self._frames.append(frame)
        self._milliseconds.append(milliseconds)

    def watch(self, seconds: float) -> None:
        end = perf_counter() + seconds
        while perf_counter() < end:
            QTest.qWait(2 * FRAME_MILLISECONDS)
            self.hold(2 * FRAME_MILLISECONDS)

    def glide(self, widget: QWidget, goal: QPoint, frames: int = 4) -> None:
        start, end = self._pointer, widget.mapTo(self._window, goal)
        for frame in range(1, frames + 1):
            self._pointer = start + (end - start) * (frame / frames)
            QTest.mouseMove(widget, widget.mapFrom(self._window, self._pointer))
            self.hold()

    def drag(self, view: BalanceView, thing: Hashable, place: Place) -> None:
        start, end = view.position_of(thing), view.position_of(place)
        self.glide(view.viewport(), start, 3)
        QTest.mousePress(view.viewport(), LEFT, NO_KEY, start)
        self.glide(view.viewport(), end)
        QTest.mouseRelease(view.viewport(), LEFT, NO_KEY, end)
        QTest.qWait(800)
        self.hold(350)

    def click(self, text: str, seconds_of_motion: float = 0) -> None:
        button = find_button(self._window, text)
        self.glide(button, button.rect().center())
        QTest.mouseClick(button, LEFT)
        self.watch(seconds_of_motion)
        settle(self._window)
        QTest.qWait(MILLISECONDS_TO_REST)
        self.hold(2400)

    def save(self, name: str) -> None:
        """With one palette for all the frames, each need hold only what has changed."""
        samples = self._frames[::-10]
        width, height = samples[0].size
        sheet = Image.new("RGB", (width, height * len(samples)))
        for at, frame in enumerate(samples):
            sheet.paste(frame, (0, at * height))
        palette = palette_for(sheet)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self._frames)
        first.save(
            HERE / f"{name}.gif", save_all=True, append_images=rest, duration=self._milliseconds, loop=0
        )


def hide_ball_three(user: User) -> None:
    """So that the pictures come out the same each time."""
    user.balls.store.play(Start(Puzzle(12), Source.HIDDEN, Case((3,), Direction.HEAVY)))
    user.settle()


def walk(user: User, _folder: Path) -> None:
    hide_ball_three(user)
    film, view = Film(user.window), user.balls.view
    film.hold(1200)
    for ball in range(1, 9):
        film.drag(view, BallSet([ball]), Place.LEFT if ball <= 4 else Place.RIGHT)
    film.click("Weigh", 0.5)
    film.click("Solver step ›")
    film.click("Solver step ›")
    film.click("Export…")
    film.hold(1500)
    film.save("walk")


def balls(user: User, _folder: Path) -> None:
    hide_ball_three(user)
    user.press("L L L L R R R R")
    save(user.balls.view.parentWidget(), "cases")
    user.window.resize(1280, 760)
    user.click("Weigh").click("Solver step ›")
    save(user.window, "balls")


def my_tree(user: User, _folder: Path) -> None:
    hide_ball_three(user)
    user.weigh([1, 2, 3, 4], [5, 6, 7, 8]).weigh([1, 2, 5], [3, 4, 6]).weigh([3], [4])
    user.press("Ctrl+5").click("Enlarge").click("Fit")
    save(user.balls.panes, "my-tree")


def salt(user: User, _folder: Path) -> None:
    user.press("Ctrl+2")
    for move in ("h140>M", "h70>M", "w7>L", "w2>R"):
        salt_actions.play(user.salt, move)
        QTest.qWait(2500)
    board = user.salt.board
    start = board.position_of(salt_actions.find(user.salt, "h35"))
    QTest.mousePress(board.viewport(), LEFT, NO_KEY, start)
    for point in (start - QPoint(0, 20), board.mapFromScene(salt_actions.MIDDLE)):
        QTest.mouseMove(board.viewport(), point)
    save(user.window, "salt")
    QTest.mouseRelease(board.viewport(), LEFT, NO_KEY, start)


def weights(user: User, _folder: Path) -> None:
    tab = user.press("Ctrl+3").window.tabs.current
    weights_actions.choose(tab, 1, 3, 9)
    user.settle()
    weights_actions.click_value(tab, 5)
    save(user.window, "weights")


def bags(user: User, _folder: Path) -> None:
    tab = user.press("Ctrl+3").click("Change…").window.tabs.current
    pick(tab.form.preset, "Ten bags")
    user.click("Change…")
    weights_actions.choose(tab, 1, 2, 3, 4, 5, 6)
    user.settle()
    save(user.window, "bags")


def custom(user: User, _folder: Path) -> None:
    user.click("Change…").click("Custom…")
    fields = dialog().form.fields
    retype(fields["balls"], "9")
    retype(fields["fakes"], "2")
    pick(fields["fake"], "light")
    user.settle()
    save(dialog(), "custom")


def check(user: User, _folder: Path) -> None:
    user.click("Change…")
    pick(user.balls.form.preset, "9 balls")
    user.settle().menu("Solver", "Check my plan")
    retype(dialog().editor, FAULTY_PLAN)
    user.settle()
    save(dialog(), "check")


def projector(user: User, _folder: Path) -> None:
    user.start("Among 8 parts").menu("View", "Language", "简体中文").press("F11")
    user.window.resize(*WINDOW_SIZE)
    user.balls = user.window.tabs.current
    user.balls.view.setFocus()
    user.press("Home L L L R R R").click(_("Weigh"))
    save(user.window, "projector")


def homework(user: User, folder: Path) -> None:
    set_file, hand_ins = folder / f"week-3{SET_SUFFIX}", folder / "class"
    hand_ins.mkdir()
    user.menu("File", "Homework", "Set homework")
    retype(dialog().title, "Week 3")
    (thirds,) = (menu for menu in dialog().findChildren(QMenu) if menu.title() == "Thirds")
    thirds.actions()[0].trigger()
    user.settle()
    save(dialog(), "homework")
    user.click("Save…").name_file(set_file).click("Close")
    for number, titles in enumerate([["Three balls", "Nine balls", "Twenty balls"], ["Three balls"]], 1):
        user.open_homework(set_file, f"Pupil {number}")
        for title in titles:
            user.start(title).finish()
        if number == 2:
            user.start("Nine balls").weigh([1, 2, 3, 4], [5, 6, 7, 8])
        user.click("Hand in…").name_file(hand_ins / f"pupil-{number}.balance")
    user.menu("File", "Homework", "Mark a folder").name_file(hand_ins)
    click_cell(1, 2)
    user.settle()
    dialog().replay.moves.setFocus()
    user.press("Down")
    save(dialog(), "marks")


SCENES = walk, balls, my_tree, salt, weights, bags, custom, check, projector, homework


def main(*names: str) -> None:
    scenes = {scene.__name__: scene for scene in SCENES}
    for name in names or scenes:
        with scratch_desktop() as (preferences, folder):
            preferences.theme = "light"
            window = MainWindow(preferences, folder / "data", "en")
            window.resize(*WINDOW_SIZE)
            window.show()
            try:
                scenes[name](User(window, settle).settle(), folder)
            finally:
                while dialog():
                    dialog().close()
                window.close()
                window.deleteLater()
        print(f"Made {name}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
