"""Set Balance Lab up in a folder of its own, with nothing but Python 3.11 or later, and then do one thing.

python3 packaging/bootstrap.py run [ARGUMENTS]    open the app, or run one of its commands
python3 packaging/bootstrap.py test [ARGUMENTS]   run the tests; no screen is needed
python3 packaging/bootstrap.py lint               run ruff, mypy and import-linter
python3 packaging/bootstrap.py freeze             build the stand-alone app in dist/
python3 packaging/bootstrap.py package            build it, and this system's installer or package
"""

import hashlib
import os
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# iCloud marks everything below a name with a leading dot as hidden, and Qt skips hidden plugins.
# It leaves alone a folder whose name ends in .nosync.
VENV = ROOT / ("venv.nosync" if sys.platform == "darwin" else ".venv")
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
IN_PARALLEL = "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"
EXTRAS = {"run": "", "test": "[test]", "lint": "[lint]", "freeze": "[freeze]", "package": "[freeze]"}


def call(*command: object, cwd: Path = ROOT) -> None:
    # Ctrl+C reaches the child too, which may need time to report what it had proved.
    # SIG_IGN would be inherited, and a handler is not.
    usual = signal.signal(signal.SIGINT, lambda *_: None)
    status = subprocess.call(list(map(str, command)), cwd=cwd)
    signal.signal(signal.SIGINT, usual)
    if status:
        sys.exit(status if status > 0 else 128 - status)


def can_run(code: str) -> bool:
    try:
        return subprocess.run([PYTHON, "-c", code], capture_output=True).returncode == 0
    except OSError:
        return False


def make_environment() -> None:
    """An environment only borrows its Python, which may since have been removed or upgraded."""
    in_use = any(VENV.glob("installed-for-*"))
    if in_use and can_run("import pip"):
        return
    broken = in_use or (VENV.exists() and not can_run("pass"))
    if broken:
        print(f"The Python in {VENV.name} no longer works. Setting it up again.", file=sys.stderr)
    call(sys.executable, "-m", "venv", *(["--clear"] if broken else []), VENV)


def make_link_relative() -> None:
    """pip writes this folder's path in UTF-8, and Python 3.11 reads it in the locale's encoding.

    With a Chinese name in the path, Python then cannot start. The way up from the file is plain ASCII.
    """
    for packages in (*VENV.glob("Lib/site-packages"), *VENV.glob("lib/*/site-packages")):
        for link in packages.glob("*balance_lab.pth"):
            link.write_text(os.path.relpath(ROOT, packages))


def install_python_packages(task: str) -> None:
    """Skipped while pyproject.toml is unchanged, so that later runs start at once and work offline."""
    make_environment()
    stamp = VENV / f"installed-for-{task}"
    fingerprint = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    print(f"Installing Python packages into {VENV.name} …", file=sys.stderr)
    call(PYTHON, "-m", "pip", "install", "--quiet", "--editable", "." + EXTRAS[task])
    make_link_relative()
    stamp.write_text(fingerprint)


def system_libraries() -> dict:
    """The app's own knowledge of what Qt needs, read without importing the app."""
    return runpy.run_path(str(ROOT / "balance_app" / "system_libraries.py"))


def install_system_packages() -> None:
    """Only on Debian and its relatives. Elsewhere the app itself says what it lacks."""
    missing = system_libraries()["missing_packages"](x11=True)
    if not missing or not shutil.which("apt-get"):
        return
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    if as_root and not shutil.which("sudo"):
        sys.exit(f"Qt needs system packages. As root, run: apt-get install {' '.join(missing)}")
    print(f"Qt needs system packages. Installing: {' '.join(missing)}", file=sys.stderr)
    call(*as_root, "apt-get", "update", "-qq")
    call(*as_root, "apt-get", "install", "-qq", "--yes", *missing)


def main(task: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python meets first
        sys.exit("Balance Lab needs Python 3.11 or later.")
    if task not in EXTRAS:
        sys.exit(__doc__)
    install_python_packages(task)
    if task != "lint" and not (task == "run" and arguments):
        install_system_packages()
    if task == "run":
        call(PYTHON, "-m", "balance_app", *arguments, cwd=Path.cwd())
    elif task == "test":
        call(PYTHON, "-m", "pytest", *(arguments or IN_PARALLEL))
    elif task == "lint":
        call(PYTHON, "-m", "ruff", "check")
        call(PYTHON, "-m", "ruff", "format", "--check")
        call(PYTHON, "-m", "mypy")
        call(PYTHON.with_name("lint-imports"), "--no-cache")
    else:
        call(PYTHON, "packaging/freeze.py", *(["--package"] if task == "package" else []))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    main(*sys.argv[1:])
