import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest
from PySide6.QtGui import QImageReader

from balance_app import __version__
from balance_app.lessons.set_file import SET_SUFFIX

PACKAGING = Path(__file__).parents[1] / "packaging"
FROZEN = PACKAGING.parent / "dist" / "balance-lab"

needs_frozen = pytest.mark.skipif(not FROZEN.exists(), reason="needs packaging/bootstrap.py freeze")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def script(name):
    return runpy.run_path(str(PACKAGING / name))


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {', '.join(programs)}")


# Stands in for pip: it leaves the link that an editable install leaves, and counts its runs.
PIP = """
import pathlib, sysconfig
root = pathlib.Path.cwd()
link = pathlib.Path(sysconfig.get_path("purelib"), "_editable_impl_balance_lab.pth")
link.write_text(str(root), encoding="utf-8")
with open("installs", "a") as installs:
    installs.write("+")
"""
# `python -m venv`, with that pip in place of the real one.
VENV = f"""
import pathlib, sys
sys.path.remove(str(pathlib.Path(__file__).parent))
import venv
venv.create(sys.argv[-1], clear="--clear" in sys.argv, symlinks=True)
pip = next(pathlib.Path(sys.argv[-1]).glob("lib/*/site-packages")) / "pip"
pip.mkdir(exist_ok=True)
(pip / "__init__.py").touch()
(pip / "__main__.py").write_text({PIP!r})
"""


@pytest.fixture
def checkout(tmp_path):
    """The real bootstrap.py, in a project that needs no downloads."""
    root = tmp_path / "天平实验室"
    for name, text in {
        "packaging/bootstrap.py": (PACKAGING / "bootstrap.py").read_text(encoding="utf-8"),
        "balance_app/__main__.py": "print('started')",
        "pyproject.toml": "",
        "venv.py": VENV,
    }.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


def bootstrap(checkout, **environment):
    command = [sys.executable, checkout / "packaging" / "bootstrap.py", "run", "balls"]
    done = subprocess.run(
        command, cwd=checkout.parent, env=os.environ | environment, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stdout) == (0, "started\n"), done.stderr
    return done.stderr


@on_linux
def test_bootstrap_starts_from_a_chinese_folder_when_the_locale_is_not_utf8(checkout):
    bootstrap(checkout)
    assert bootstrap(checkout, LC_ALL="C", PYTHONUTF8="0") == ""
    assert (checkout / "installs").read_text() == "+"


@on_linux
@pytest.mark.parametrize("fault", ["removed", "upgraded"])
def test_bootstrap_sets_up_again_when_its_python_is_gone(checkout, fault):
    bootstrap(checkout)
    if fault == "removed":
        (checkout / ".venv/bin/python").unlink()
        (checkout / ".venv/bin/python").symlink_to(checkout / "gone")
    else:
        next(checkout.glob(".venv/lib/python3*")).rename(checkout / ".venv/lib/python3.0")
    assert "Setting it up again" in bootstrap(checkout)
    assert (checkout / "installs").read_text() == "++"


def test_on_macos_the_environment_is_not_hidden(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    name = script("bootstrap.py")["VENV"].name
    assert not name.startswith(".")
    assert f"{name}/" in (PACKAGING.parent / ".gitignore").read_text().split()


SLOW_TO_STOP = """
import sys, time
try:
    print("searching", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.4)  # Longer than `subprocess` waits before it kills.
    print("proved so far")
    sys.exit(3)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_under_bootstrap_lets_the_command_finish():
    code = "import runpy, sys; runpy.run_path(sys.argv[1])['call'](sys.executable, '-c', sys.argv[2])"
    with subprocess.Popen(
        [sys.executable, "-c", code, PACKAGING / "bootstrap.py", SLOW_TO_STOP],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as terminal:
        terminal.stdout.readline()
        os.killpg(terminal.pid, signal.SIGINT)
        assert (*terminal.communicate(), terminal.returncode) == ("proved so far\n", "", 3)


def test_a_library_of_unknown_origin_is_named(tmp_path):
    bundled = [("click", click.__file__), ("stray.so", str(tmp_path / "stray.so"))]
    assert script("notices.py")["gather"](bundled, tmp_path / "licences") == ["stray.so"]
    assert "Redistribution" in (tmp_path / "licences" / "click.txt").read_text()


def notices(folder):
    """The file that holds the notice of each thing in the app."""
    lines = (folder / "INDEX.txt").read_text(encoding="utf-8").splitlines()
    return {name: folder / notice for name, notice in (line.split("\t") for line in lines)}


def test_microsofts_runtime_and_condas_openssl_have_their_own_notices(tmp_path, monkeypatch):
    home, cached = tmp_path / "python", tmp_path / "cache"
    (cached / "info/licenses").mkdir(parents=True)
    (cached / "info/licenses/LICENSE.txt").write_text("The terms of OpenSSL")
    (home / "conda-meta").mkdir(parents=True)
    record = {"name": "openssl", "files": ["bin/libcrypto.dll"], "extracted_package_dir": str(cached)}
    (home / "conda-meta/openssl.json").write_text(json.dumps(record))
    monkeypatch.setattr(sys, "base_prefix", str(home))
    names = "libcrypto.dll", "VCRUNTIME140_1.dll", "msvcp140-a4c2229b.dll"
    script("notices.py")["gather"]([(name, str(home / "bin" / name)) for name in names], tmp_path / "out")
    openssl, *runtime = (notices(tmp_path / "out")[name].read_text() for name in names)
    assert openssl == "The terms of OpenSSL"
    assert all("copyright Microsoft" in text for text in runtime)


@pytest.fixture
def app(tmp_path):
    """A small stand-in for the stand-alone app, made by a user who shares nothing."""
    folder = tmp_path / "dist" / "balance-lab"
    shutil.copytree(PACKAGING / "licences", folder / "licences")
    (folder / "balance-app").write_text('#!/bin/sh\nprintf "opened %s" "$1"\n')
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o700)
    return folder


@needs("dpkg-deb", "gio", "update-mime-database", "update-desktop-database")
def test_the_debian_package_opens_games_and_sets(app, tmp_path):
    package = script("freeze.py")["debian_package"]("dpkg-deb", app, tmp_path)
    assert (
        subprocess.check_output(["dpkg-deb", "--field", package, "Version"], text=True) == f"{__version__}\n"
    )
    listing = subprocess.check_output(["dpkg-deb", "--contents", package], text=True).splitlines()
    assert {(line[7], line.split()[1]) for line in listing} == {("r", "root/root")}

    subprocess.run(["dpkg-deb", "--extract", package, tmp_path / "system"], check=True)
    usr = tmp_path / "system" / "usr"
    environment = {"PATH": f"{usr}/bin:{os.defpath}", "HOME": str(tmp_path), "XDG_DATA_DIRS": f"{usr}/share"}
    # On a real system, dpkg's triggers run these two.
    subprocess.run(["update-mime-database", usr / "share/mime"], env=environment, check=True)
    subprocess.run(["update-desktop-database", usr / "share/applications"], env=environment, check=True)
    for file in tmp_path / "my game.balance", tmp_path / f"week 1{SET_SUFFIX}":
        file.write_text("text")
        assert subprocess.check_output(["gio", "open", file], env=environment, text=True) == f"opened {file}"


def test_the_windows_icon_is_drawn_at_each_size(tmp_path):
    reader = QImageReader(str(script("freeze.py")["windows_icon"](tmp_path)))
    sizes = [reader.jumpToImage(number) and reader.read().width() for number in range(reader.imageCount())]
    assert sizes == [16, 24, 32, 48, 64, 256]


@needs("makensis")
def test_the_windows_installer_builds_and_asks_for_no_administrator(app, tmp_path):
    installer = script("freeze.py")["windows_installer"]("makensis", app, tmp_path)
    assert b'requestedExecutionLevel level="asInvoker"' in installer.read_bytes()


@needs_frozen
def test_every_bundled_library_has_a_notice():
    inside, index = FROZEN / "_internal", notices(FROZEN / "licences")
    found = (path for pattern in ("*.so*", "*.dll", "*.pyd", "*.dylib") for path in inside.rglob(pattern))
    libraries = {str(path.relative_to(inside)) for path in found if not path.is_symlink()}
    assert len(libraries) > 20
    assert libraries | {"bootloader", "click"} <= set(index)
    assert [name for name, notice in index.items() if not notice.is_file()] == []


@on_linux
@needs_frozen
def test_the_stand_alone_app_has_the_parts_of_qt_that_it_uses_and_no_others():
    names = " ".join(path.name for path in (FROZEN / "_internal" / "PySide6").rglob("*"))
    used = "qxcb", "qwayland", "xdg-shell", "ibusplatforminput", "cupsprinter", "qsvgicon", "qtbase_zh_CN"
    unused = "Network", "Qml", "Quick", "virtualkeyboard", "gtk", "qjpeg", "qtbase_de"
    assert tuple(part for part in (*used, *unused) if part in names) == used


@needs_frozen
def test_the_stand_alone_app_reads_a_typed_plan(tmp_path):
    (tmp_path / "plan.txt").write_text("# 第一次称量\n1 v 2\n1 v 3\n", encoding="utf-16")
    told = subprocess.check_output(
        [FROZEN / "balance-app", "verify", tmp_path / "plan.txt"], encoding="utf-8"
    )
    assert "right in all 6 cases" in told
