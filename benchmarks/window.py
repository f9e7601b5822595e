"""How soon the window paints, and how it shares Python with a search. Needs a display, such as xvfb-run's."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, count, cycle, pairwise, repeat
from time import perf_counter, thread_time
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest

from balance_app import salt
from balance_app.balls import BallSet, Puzzle, solve
from balance_app.gui.shell.main_window import MainWindow
from balance_app.play.balls.kind import BALLS
from balance_app.play.balls.moves import Source, Start
from balance_app.play.place import Place
from balance_app.play.salt.arrangement import Kind
from balance_app.play.salt.kind import SALT
from balance_app.search import Control
from benchmarks.desktop import scratch_desktop, settle
from benchmarks.measure import print_table

Search = Callable[[Control], object]
Activity = Iterator[object]
"""Each step is what the user does in one frame."""

LEFT, NO_KEY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
FRAME_MILLISECONDS = 16
FRAMES_A_DRAG = 30
FRAMES_OF_REST = 20
SECONDS_A_TRIAL = 3
BETWEEN_THE_PANS = QPointF(430, 280)
SEARCHES: dict[str, Search] = {
    "exhaustive, 5,000 balls": lambda control: solve(Puzzle(5000), "exhaustive", control=control),
    "2 fakes in 1031": lambda control: solve(Puzzle(1031, "heavy", fakes=2), control=control),
    "salt, 9973 g": lambda control: salt.solve(salt.parse_puzzle("9973", "2 7", "4455"), 5, control=control),
}
EXIT_AT_FIRST_PAINT = """
import os
from PySide6.QtWidgets import QApplication
def run_until_painted(run=QApplication.exec):
    from balance_app.gui.balance import BalanceView
    def paint_and_exit(view, event, paint=BalanceView.paintEvent):
        paint(view, event)
        os._exit(0)
    BalanceView.paintEvent = paint_and_exit
    run()
QApplication.exec = staticmethod(run_until_painted)
from balance_app.cli import main
main()
"""


def first_paint() -> float:
    with tempfile.TemporaryDirectory() as home:
        start = perf_counter()
        folders = {"XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home}
        subprocess.run([sys.executable, "-c", EXIT_AT_FIRST_PAINT], env=os.environ | folders, check=True)
        return perf_counter() - start


def seconds_a_run(search: Search, control: Control) -> float:
    """The mean of as many runs as fill a trial."""
    start, runs = perf_counter(), 0
    while (seconds := perf_counter() - start) < SECONDS_A_TRIAL:
        search(control)
        runs += 1
    return seconds / runs


class Trial(NamedTuple):
    gaps: list[float]
    """Between frames, in seconds."""
    work: float
    """The interface thread's processor time for a frame."""
    speed: float
    """Of the search, where 1 is its speed with no event loop running."""


def trial(window: MainWindow, search: Search, activity: Activity | None) -> Trial:
    """With no activity there are no frames, and the window is idle."""
    alone = seconds_a_run(search, Control())
    loop, timer, times, speeds = QEventLoop(), QTimer(), [], []

    def frame() -> None:
        times.append(perf_counter())
        next(activity)

    def end(seconds: float) -> None:
        speeds.append(alone / seconds)
        loop.quit()

    if activity:
        timer.setTimerType(Qt.TimerType.PreciseTimer)
        timer.timeout.connect(frame)
        timer.start(FRAME_MILLISECONDS)
    start = thread_time()
    window.service.submit(window, "trial", partial(seconds_a_run, search), end, label="", time_limit=None)
    loop.exec()
    timer.stop()
    return Trial([b - a for a, b in pairwise(times)], (thread_time() - start) / max(len(times), 1), *speeds)


def carrying(view, thing, goal: QPoint) -> Activity:
    start = view.position_of(thing)
    QTest.mousePress(view.viewport(), LEFT, NO_KEY, start)
    for frame in range(1, FRAMES_A_DRAG):
        yield QTest.mouseMove(view.viewport(), start + (goal - start) * (frame / (FRAMES_A_DRAG - 1)))
    yield QTest.mouseRelease(view.viewport(), LEFT, NO_KEY, goal)


def dragging(puzzle: Puzzle, window: MainWindow) -> Activity:
    """Balls go onto the pans and back. After each, the cases are left to move to their bins."""
    window.workspace.stores[BALLS].play(Start(puzzle, Source.REAL))
    view = window.tabs.named["balls"].view
    yield
    for places in cycle([[Place.LEFT, Place.RIGHT] * 3, [Place.TRAY] * 6]):
        for ball, place in enumerate(places, 1):
            yield from carrying(view, BallSet([ball]), view.position_of(place))
            assert view.balance_scene.pieces[BallSet([ball])].token.place is place
            yield from repeat(None, FRAMES_OF_REST)


def charting(window: MainWindow) -> Activity:
    window.workspace.stores[BALLS].play(Start(Puzzle(12), Source.REAL))
    for frame in count():
        yield window.tabs.named["balls"].chart.player.setData([4.5, 3, frame % 30 / 10])


def scrolling(tree) -> Activity:
    bar = tree.verticalScrollBar()
    assert bar.maximum() > 20
    return (bar.setValue(7 * frame % bar.maximum()) for frame in count())


def scrolling_plan(window: MainWindow) -> Activity:
    """The drawn tree fills the window, with as many nodes unfolded as it allows."""
    window.workspace.stores[BALLS].play(Start(Puzzle(1000), Source.REAL))
    tab = window.tabs.named["balls"]
    tab.panes.setCurrentWidget(tab.plan)
    QTest.mouseClick(tab.panes.cornerWidget(), LEFT)
    settle(window)
    QTest.keyClick(tab.plan.tree, Qt.Key.Key_Asterisk)
    yield from scrolling(tab.plan.tree)


def scrolling_salt(window: MainWindow) -> Activity:
    window.workspace.show_tab(SALT)
    settle(window)
    tree = window.tabs.named["salt"].tree_pane.view
    tree.setCurrentItem(tree.topLevelItem(0))
    QTest.keyClick(tree, Qt.Key.Key_Asterisk)
    settle(window)
    yield from scrolling(tree)


def pouring(window: MainWindow) -> Activity:
    """The heap is carried between the pans and shared out, and then that is taken back."""
    window.workspace.show_tab(SALT)
    tab = window.tabs.named["salt"]
    tab.new_game()
    board = tab.board
    yield
    while True:
        heap = next(thing for thing in board.balance_scene.pieces if thing.kind is Kind.HEAP)
        yield from carrying(board, heap, board.mapFromScene(BETWEEN_THE_PANS))
        assert tab.store.game.steps
        while board.salt_scene.streams:
            yield
        tab.new_game()
        yield from repeat(None, FRAMES_OF_REST)


ACTIVITIES: dict[str, Callable[[MainWindow], Activity]] = {
    "dragging among 12 balls": partial(dragging, Puzzle(12)),
    "dragging among 400 balls": partial(dragging, Puzzle(400)),
    "dragging among 9 balls, with a lie": partial(dragging, Puzzle(9, "heavy", lies=1)),
    "redrawing the chart": charting,
    "scrolling the drawn tree": scrolling_plan,
    "scrolling the salt tree": scrolling_salt,
    "pouring salt": pouring,
}


def row(window: MainWindow, name: str) -> list[str]:
    """The worst over the searches, but for their speeds."""
    activity = ACTIVITIES[name](window)
    next(activity)
    settle(window)
    trials = [trial(window, search, activity) for search in SEARCHES.values()]
    seconds = (
        max(statistics.quantiles(each.gaps, n=20)[-1] for each in trials),
        max(max(each.gaps) for each in trials),
        max(each.work for each in trials),
    )
    return [name, *(f"{1000 * each:.1f}" for each in seconds), *(f"{each.speed:.2f}" for each in trials)]


def main() -> None:
    print(f"Launch to first paint: {statistics.median(first_paint() for _ in range(5)):.2f} s\n")
    with scratch_desktop() as (preferences, folder):
        window = MainWindow(preferences, folder)
        window.show()
        QTest.qWaitForWindowExposed(window)
        for search in SEARCHES.values():
            search(Control())  # The first run pays for imports.
        settle(window)
        idle = ["idle", "", "", "", *(f"{trial(window, each, None).speed:.2f}" for each in SEARCHES.values())]
        headings = ["p95 gap, ms", "longest gap", "work a frame", *(f"speed: {name}" for name in SEARCHES)]
        print_table(["the window", *headings], chain([idle], map(partial(row, window), ACTIVITIES)))
        window.close()


if __name__ == "__main__":
    main()
