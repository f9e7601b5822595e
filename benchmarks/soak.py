"""The long soak: python -m benchmarks.soak [ACTIONS [SEED]]. It fails on any exception, warning or leak."""

import ctypes
import gc
import sys
import threading
from random import Random
from time import perf_counter

import psutil
from PySide6.QtCore import QtMsgType, qInstallMessageHandler

from benchmarks.desktop import scratch_desktop
from benchmarks.measure import print_table
from tests.gui.soak import Soak, live_widgets

REPORTS = 10
MOST_GROWTH = 1.15


def main(actions: int = 20_000, seed: int = 1) -> None:
    faults, megabytes, process, start = [], [], psutil.Process(), perf_counter()

    def note_exception(*exception) -> None:
        faults.append(exception[1])
        sys.__excepthook__(*exception)

    def note_warning(kind: QtMsgType, _context: object, message: str) -> None:
        if kind != QtMsgType.QtDebugMsg and not message.startswith("This plugin does not support"):
            faults.append(message)

    def stretch(number: int) -> list[object]:
        for _ in range(actions // REPORTS):
            soak.act()
            assert not faults, faults
        soak.settle()
        gc.collect()
        # Or the figure would be the largest export or search so far, which glibc keeps for reuse.
        ctypes.CDLL(None).malloc_trim(0)
        megabytes.append(process.memory_info().rss / 1e6)
        held = len(gc.get_objects()), len(live_widgets()), process.num_threads()
        return [number * actions // REPORTS, f"{perf_counter() - start:.0f}", f"{megabytes[-1]:.0f}", *held]

    sys.excepthook = note_exception
    qInstallMessageHandler(note_warning)
    with scratch_desktop("-platform", "offscreen") as (preferences, folder):
        soak = Soak(preferences, folder, Random(seed))
        headings = ["actions", "s", "MB", "Python objects", "widgets", "threads"]
        print_table(headings, map(stretch, range(1, REPORTS + 1)))
        soak.close()
    assert (faults, live_widgets(), process.children()) == ([], [], [])
    assert all(thread.daemon for thread in threading.enumerate() if thread is not threading.main_thread())
    assert megabytes[-1] <= MOST_GROWTH * megabytes[REPORTS // 2 - 1], "memory grew in the second half"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
