"""The one way to run slow work: in a worker thread, with progress, cancellation and no stale results."""

import gc
import sys
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import count
from threading import Event
from time import perf_counter
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QThread, QTimer, Signal
from shiboken6 import isValid

from balance_app.errors import InputError
from balance_app.search import DEFAULT_TIME_LIMIT, Control, StopCause, StoppedError
from balance_app.text import error_sentence
from balance_app.text.common import stop_sentence

T = TypeVar("T")

_POLL_MILLISECONDS = 100
# A knock costs the job a little, so knocks come often only for a while after one had to wait.
_OFTEN_SECONDS = 0.002
_SELDOM_SECONDS = 0.02
_WATCHFUL_SECONDS = 0.25
# So that a job still creeps on while the interface thread is held up, or waits for it.
_PATIENCE_SECONDS = 0.005
_SWITCH_SECONDS = 0.0002
# What Python gives its own threads on macOS, where Qt's get 512 KB: too little for the recursive searches.
_STACK_BYTES = 16 * 2**20


@dataclass(frozen=True)
class Progress:
    label: str
    examined: int
    fraction: float | None


class _Worker(QThread):
    """It gives way to a busy interface, since it holds Python's lock, which a repaint needs many times.

    It tells that the interface is busy by knocking: only an event loop with nothing else to do answers soon.
    """

    _knocked = Signal()

    def __init__(self, job: Callable[[Control], object], time_limit: float | None, parent: QObject) -> None:
        super().__init__(parent)
        self.setStackSize(_STACK_BYTES)
        self.control = Control(time_limit, self._give_way)
        self.result: object = None
        self.error: Exception | None = None
        self.unseen: deque[object] = deque(maxlen=1)
        """The newest result so far, until the interface takes it."""
        self._job = job
        self._answered = Event()
        self._answered.set()
        self._last_knock = self._watchful_until = 0.0
        self._knocked.connect(self._answer, Qt.ConnectionType.QueuedConnection)

    def _give_way(self) -> None:
        now = perf_counter()
        if not self._answered.is_set():
            self._watchful_until = now + _WATCHFUL_SECONDS
            self._answered.wait(_PATIENCE_SECONDS)
        elif now - self._last_knock >= (_OFTEN_SECONDS if now < self._watchful_until else _SELDOM_SECONDS):
            self._last_knock = now
            self._answered.clear()
            self._knocked.emit()

    def _answer(self) -> None:
        self._answered.set()

    def run(self) -> None:
        try:
            self.result = self._job(self.control)
        except Exception as error:
            self.error = error


@dataclass(frozen=True)
class _Request:
    id: int
    owner: QObject
    label: str
    worker: _Worker
    done: Callable[[Any], None]
    failed: Callable[[str], None]
    improved: Callable[[Any], None] | None


class SolverService(QObject):
    """Runs jobs off the interface thread and calls back on it.

    An owner wants one result a topic. A newer request cancels the older, whose result is dropped, as is
    that of an owner that has been deleted.
    """

    progressed = Signal(object)
    """A `Progress` ten times a second while there is work, and then `None`."""
    failed = Signal(str)
    """Why a job gave no result, if its request had no `failed` of its own."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._ids = count()
        self._running: dict[int, _Request] = {}
        self._wanted: dict[tuple[int, Hashable], int] = {}
        self._poll = QTimer(self)
        self._poll.setInterval(_POLL_MILLISECONDS)
        self._poll.timeout.connect(self._pass_on_results_so_far)
        self._poll.timeout.connect(self._report_progress)
        # For stretches of a job that do not tick: the interface then waits this long for the lock, not 5 ms.
        sys.setswitchinterval(_SWITCH_SECONDS)

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def submit(
        self,
        owner: QObject,
        topic: Hashable,
        job: Callable[[Control], T],
        done: Callable[[T], None],
        *,
        label: str,
        failed: Callable[[str], None] | None = None,
        improved: Callable[[T], None] | None = None,
        time_limit: float | None = DEFAULT_TIME_LIMIT,
        until_proved: bool = False,
    ) -> None:
        """Run `job`, which must touch no widget. Then `done` gets its result, or `failed` a sentence.

        Before that, `improved` gets the best result so far whenever there is a new one, at most ten times a
        second. If the job is cancelled or fails, it still gets the last of them.
        """
        self.drop(owner, topic)
        worker = _Worker(job, time_limit, self)
        worker.control.until_proved = until_proved
        worker.control.improved = worker.unseen.append if improved else None
        request = _Request(next(self._ids), owner, label, worker, done, failed or self.failed.emit, improved)
        self._running[request.id] = request
        self._wanted[id(owner), topic] = request.id
        worker.finished.connect(self._collect)
        # A collection that began in a worker could destroy widgets there, which Qt does not survive.
        gc.disable()
        worker.start()
        if not self._poll.isActive():
            self._poll.start()

    def is_pending(self, owner: QObject, topic: Hashable) -> bool:
        return (id(owner), topic) in self._wanted

    def drop(self, owner: QObject, topic: Hashable) -> None:
        """Stop a request, and hear no more of it."""
        if (request_id := self._wanted.pop((id(owner), topic), None)) is not None:
            self._running[request_id].worker.control.cancel()

    def cancel_all(self) -> None:
        """Stop every job. Each owner still hears how its own ended."""
        for request in self._running.values():
            request.worker.control.cancel()

    def shut_down(self) -> None:
        """Stop every job and wait for it: Qt aborts if the program ends with a thread running."""
        self._wanted.clear()
        self.cancel_all()
        for request in list(self._running.values()):
            self._retire(request)

    def _collect(self) -> None:
        worker = self.sender()
        request = next((request for request in self._running.values() if request.worker is worker), None)
        if request is None:
            return
        if request.worker.control.cancelled or request.worker.error:
            self._pass_on(request)
        wanted = self._is_wanted(request)
        self._retire(request)
        if wanted:
            self._deliver(request)

    def _is_wanted(self, request: _Request) -> bool:
        return request.id in self._wanted.values() and isValid(request.owner)

    def _pass_on_results_so_far(self) -> None:
        for request in list(self._running.values()):
            self._pass_on(request)

    def _pass_on(self, request: _Request) -> None:
        if request.improved and self._is_wanted(request) and request.worker.unseen:
            request.improved(request.worker.unseen.pop())

    def _retire(self, request: _Request) -> None:
        request.worker.wait()
        request.worker.deleteLater()
        del self._running[request.id]
        self._wanted = {key: wanted for key, wanted in self._wanted.items() if wanted != request.id}
        if not self._running:
            gc.enable()
            self._poll.stop()
            self.progressed.emit(None)

    def _deliver(self, request: _Request) -> None:
        match request.worker.error:
            case None:
                request.done(request.worker.result)
            case InputError() as error:
                request.failed(error_sentence(error))
            case StoppedError(cause=cause):
                request.failed(stop_sentence(cause))
            case MemoryError():
                request.failed(stop_sentence(StopCause.MEMORY))
            case error:
                request.failed(str(error))
                raise error  # A fault of ours: the application's handler logs and shows it.

    def _report_progress(self) -> None:
        shown = None
        for request in self._running.values():
            control = request.worker.control
            if not isValid(request.owner):
                control.cancel()
            elif not control.cancelled:
                shown = Progress(request.label, control.examined, control.fraction)
        self.progressed.emit(shown)
