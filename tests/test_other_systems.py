"""Stand-ins for what a run on Windows or macOS would not show: other languages, and a coarse clock."""

import ctypes
import gettext
import os
import plistlib
import sys
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from balance_app.balls.solvers.compare import compare
from balance_app.cli.language import choose_language
from balance_app.search import Control
from balance_app.text.wording import wording


@pytest.fixture
def environment(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    domain = gettext.textdomain()
    yield os.environ
    gettext.textdomain(domain)


@pytest.mark.parametrize(("identifier", "language"), [(0x0804, "zh"), (0x0409, "en"), (0x1000, "en")])
def test_the_command_line_speaks_the_language_of_windows(environment, monkeypatch, identifier, language):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert choose_language(["balls"]) == (["balls"], None)
    assert wording().language == environment["LANGUAGE"] == language


@pytest.mark.parametrize(("variables", "language"), [({}, "zh"), ({"LANG": "en_GB.UTF-8"}, "en")])
def test_and_of_macos_unless_the_terminal_names_one(environment, monkeypatch, tmp_path, variables, language):
    settings = tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist"
    settings.parent.mkdir(parents=True)
    settings.write_bytes(plistlib.dumps({"AppleLanguages": ["fr-FR", "zh-Hans-CN"]}, fmt=plistlib.FMT_BINARY))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    environment.update(variables)
    choose_language([])
    assert wording().language == language


def test_trials_on_windows_take_some_time_but_not_that_of_their_pauses(monkeypatch):
    readings, pauses = count(), []
    for module in "balls.solvers.compare", "search":
        monkeypatch.setattr(f"balance_app.{module}.perf_counter", lambda: next(readings) / 1000 + sum(pauses))
    monkeypatch.setattr("balance_app.balls.solvers.compare.thread_time", lambda: 0.0)
    monkeypatch.setattr(sys, "platform", "win32")
    trials = compare([12], Control(between_slices=lambda: pauses.append(100)))
    assert pauses
    assert all(0 < trial.seconds < 100 for trial in trials)
