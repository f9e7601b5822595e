"""Gathers the licence notice of everything that PyInstaller puts into the stand-alone app."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from string import Template

from PySide6.QtCore import qVersion

HERE = Path(__file__).resolve().parent
MISSING = "NO NOTICE FOUND"

_LICENCE_NAME = re.compile("LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)
_QT_FOR_PYTHON = re.compile("pyside6|shiboken6", re.IGNORECASE)
_MICROSOFT_RUNTIME = re.compile(r"(vcruntime|msvcp|concrt|vcomp)140.*\.dll", re.IGNORECASE)

Owner = tuple[str, list[Path]]
"""A package's name, and the files that hold its notices."""


def gather(bundled: Iterable[tuple[str, str]], folder: Path) -> list[str]:
    """Fill `folder` for the `bundled` pairs of name and source file. Returns the names with no notice."""
    shutil.copytree(HERE / "licences", folder)
    preface = folder / "NOTICE.txt"
    preface.write_text(Template(preface.read_text()).substitute(version=qVersion()))
    index = {name: _notice_for(Path(source), folder) for name, source in bundled}
    lines = (f"{name}\t{notice}\n" for name, notice in sorted(index.items()))
    (folder / "INDEX.txt").write_text("".join(lines), encoding="utf-8")
    return [name for name, notice in index.items() if notice == MISSING]


def _notice_for(source: Path, folder: Path) -> str:
    # Python, Qt and NumPy each bring a copy, which is not under their licences.
    if _MICROSOFT_RUNTIME.fullmatch(source.name):
        return "Microsoft.txt"
    finders = _python_package, _conda_package, _python_itself, _system_package
    name, texts = next(filter(None, (find(source) for find in finders)), ("", []))
    if _QT_FOR_PYTHON.match(name):
        return "NOTICE.txt"
    if not texts:
        return MISSING
    notice = folder / f"{name}.txt"
    if not notice.exists():
        content = b"\n\n".join(text.read_bytes() for text in texts)
        notice.write_bytes(content)
        # Debian's notices point to these texts instead of repeating them.
        for cited in set(re.findall(rb"/usr/share/common-licenses/[\w.+-]*\w", content)):
            if (text := Path(cited.decode())).is_file():
                (folder / "common-licenses").mkdir(exist_ok=True)
                shutil.copyfile(text, folder / "common-licenses" / text.name)
    return notice.name


def _python_package(source: Path) -> Owner | None:
    return _installed_files().get(source.resolve())


@cache
def _installed_files() -> dict[Path, Owner]:
    owners = {}
    for distribution in metadata.distributions():
        files = [Path(file.locate()).resolve() for file in distribution.files or ()]
        texts = [
            file for file in files if _LICENCE_NAME.match(file.name) and file.suffix not in (".py", ".pyc")
        ]
        owners |= dict.fromkeys(files, (distribution.name, texts))
    return owners


def _conda_package(source: Path) -> Owner | None:
    return _conda_files(Path(sys.base_prefix).resolve()).get(source.resolve())


@cache
def _conda_files(home: Path) -> dict[Path, Owner]:
    """Conda's Python has OpenSSL and the rest as separate packages, whose notices stay in its cache."""
    owners = {}
    for record in home.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        found = Path(package.get("extracted_package_dir", home), "info", "licenses").rglob("*")
        texts = sorted(text for text in found if text.is_file())
        owners |= dict.fromkeys((home / file for file in package["files"]), (package["name"], texts))
    return owners


def _python_itself(source: Path) -> Owner | None:
    library, home = Path(sysconfig.get_path("stdlib")).resolve(), Path(sys.base_prefix).resolve()
    # The licence file of python.org's Windows build covers the libraries that come with it, such as OpenSSL.
    own = home if sys.platform == "win32" else library
    in_own_folder = source.resolve().is_relative_to(own) and "site-packages" not in source.parts
    if in_own_folder or re.fullmatch(r"libpython3.*|Python", source.name):
        return "Python", [text for place in (library, home) for text in place.glob("LICENSE.txt")]
    return None


def _system_package(source: Path) -> Owner | None:
    # Where /lib is a link to /usr/lib, a package may list its file under either name.
    real = str(source.resolve())
    if found := _answer("dpkg-query", "--search", real, real.removeprefix("/usr")):
        package = found[-1].partition(":")[0]
        return package, list(Path("/usr/share/doc", package).glob("copyright"))
    texts = [Path(line) for line in _answer("rpm", "--query", "--licensefiles", "--file", real)]
    texts = [text for text in texts if text.is_file()]
    return (texts[0].parent.name, texts) if texts else None


def _answer(program: str, *arguments: str) -> list[str]:
    if not shutil.which(program):
        return []
    return subprocess.run([program, *arguments], capture_output=True, text=True).stdout.splitlines()
