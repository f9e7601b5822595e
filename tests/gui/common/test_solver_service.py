import gc
import threading

import pytest
from PySide6.QtCore import QEvent, QObject, QThread

from balance_app.errors import IllegalError
from balance_app.gui.common import solver_service


def forever(control):
    while True:
        control.tick(1)


@pytest.fixture
def owner():
    return QObject()


@pytest.fixture
def idle(qtbot, service):
    return lambda: qtbot.waitUntil(lambda: not service.busy)


def test_the_job_runs_in_a_worker_and_reports_on_the_interface_thread(service, owner, idle):
    threads = []
    service.submit(
        owner,
        "a",
        lambda _: threading.get_ident(),
        lambda worker: threads.extend([worker, threading.get_ident()]),
        label="",
    )
    idle()
    assert threads[0] != threads[1] == threading.get_ident()
    assert gc.isenabled()


def test_a_newer_request_drops_the_older_even_if_it_has_finished(service, owner, idle):
    heard, finished = [], threading.Event()
    service.submit(owner, "a", lambda _: finished.set(), heard.append, label="")
    finished.wait()
    service.submit(owner, "a", forever, heard.append, label="", failed=heard.append)
    service.submit(owner, "a", lambda _: "new", heard.append, label="")
    idle()
    assert heard == ["new"]


def test_progress_and_cancel(service, owner, idle, qtbot):
    heard = []
    with qtbot.waitSignal(service.progressed, check_params_cb=lambda progress: progress.examined > 0):
        service.submit(owner, "a", forever, heard.append, label="Looking", failed=heard.append)
    service.cancel_all()
    idle()
    assert heard == ["The search was cancelled."]


def test_a_job_waits_for_a_busy_interface_and_then_goes_on(service, owner, idle, qtbot, monkeypatch):
    waiting, controls = threading.Event(), []

    class Watched(threading.Event):
        def wait(self, timeout):
            waiting.set()
            return super().wait()

    monkeypatch.setattr(solver_service, "Event", Watched)
    service.submit(owner, "a", lambda control: forever(controls.append(control) or control), print, label="")
    assert waiting.wait(30)
    examined = controls[0].examined
    qtbot.waitUntil(lambda: controls[0].examined > examined)
    service.cancel_all()
    idle()


def test_a_job_ends_even_if_the_interface_never_answers(service, owner):
    ended = threading.Event()

    def job(control):
        while control.paused_seconds < 0.02:
            control.tick()
        ended.set()

    service.submit(owner, "a", job, print, label="")
    assert ended.wait(30)


def test_a_deleted_owner_hears_nothing_and_its_job_ends(service, owner, idle, qapp):
    heard = []
    service.submit(owner, "a", forever, heard.append, label="", failed=heard.append)
    owner.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    idle()
    assert heard == []


def test_bad_input_is_a_sentence_and_a_fault_is_raised(service, owner, idle, qtbot):
    def refuse(_control):
        raise IllegalError("There must be at least 1 ball.")

    with qtbot.waitSignal(service.failed) as failure:
        service.submit(owner, "a", refuse, print, label="")
    assert failure.args == ["There must be at least 1 ball."]
    with qtbot.captureExceptions() as faults:
        service.submit(owner, "a", lambda _: 1 / 0, print, label="")
        idle()
    assert [kind for kind, *_ in faults] == [ZeroDivisionError]


def test_shutting_down_in_mid_search(service, owner, qapp):
    heard = []
    service.submit(owner, "a", forever, heard.append, label="", failed=heard.append)
    service.shut_down()
    qapp.processEvents()
    assert (service.busy, heard) == (False, [])


def test_a_job_gets_a_stack_that_is_deep_enough_on_macos(qtbot, service):
    sizes = []
    service.submit(service, "stack", lambda _: QThread.currentThread().stackSize(), sizes.append, label="")
    qtbot.waitUntil(lambda: sizes == [16 * 2**20])


def test_results_so_far_come_before_the_last_and_only_while_they_are_wanted(qtbot, service):
    owner, heard, go = QObject(), [], threading.Event()

    def job(control):
        control.improved("long")
        assert go.wait(30)
        control.improved("shorter")
        return "last"

    for end, expected in ((service.cancel_all, ["shorter", "last"]), (lambda: service.drop(owner, "it"), [])):
        heard.clear()
        go.clear()
        service.submit(owner, "it", job, heard.append, label="", improved=heard.append)
        qtbot.waitUntil(lambda: heard == ["long"])
        end()
        go.set()
        qtbot.waitUntil(lambda: not service.busy)
        assert heard == ["long", *expected]
