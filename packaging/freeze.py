"""Build the stand-alone app in dist/balance-lab and, with --package, this system's package of it."""

import os
import platform
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from string import Template

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
ICON = ROOT / "resources" / "icons" / "balance-lab.svg"
VERSION = runpy.run_path(str(ROOT / "balance_app" / "__init__.py"))["__version__"]


def run(name: str, *command: object) -> None:
    if subprocess.call(list(map(str, command)), cwd=ROOT):
        sys.exit(f"{name} failed; its message is above.")


def render_icon(file: Path) -> Path:
    """Windows and macOS want the icon inside the program, each in its own format."""
    size = 512 if file.suffix == ".icns" else 256
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(size, size))
    if not reader.read().save(str(file)):
        sys.exit(f"Could not make the icon: {reader.errorString()}")
    return file


def freeze() -> Path:
    shutil.rmtree(BUILD, ignore_errors=True)
    BUILD.mkdir()
    if suffix := {"win32": "ico", "darwin": "icns"}.get(sys.platform):
        render_icon(BUILD / f"icon.{suffix}")
    options = "--noconfirm", "--log-level=WARN"
    run("PyInstaller", sys.executable, "-m", "PyInstaller", *options, HERE / "balance-lab.spec")
    app = DIST / "balance-lab"
    shutil.copytree(BUILD / "licences", app / "licences")
    return app


def windows_installer(makensis: str, app: Path, work: Path) -> Path:
    installer = app.with_name(f"balance-lab-{VERSION}-setup.exe")
    values = {"APP": app, "ICON": render_icon(work / "icon.ico"), "VERSION": VERSION, "OUTPUT": installer}
    defines = (f"-D{name}={value}" for name, value in values.items())
    run("NSIS", makensis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / "windows" / "installer.nsi")
    return installer


def debian_package(dpkg_deb: str, app: Path, work: Path) -> Path:
    tree = work / "deb"
    shutil.copytree(app, tree / "usr/lib/balance-lab", symlinks=True)
    for source, place in {
        HERE / "linux/balance-lab.desktop": "applications/balance-lab.desktop",
        HERE / "linux/balance-lab.xml": "mime/packages/balance-lab.xml",
        ICON: "icons/hicolor/scalable/apps/balance-lab.svg",
        app / "licences/NOTICE.txt": "doc/balance-lab/copyright",
    }.items():
        (tree / "usr/share" / place).parent.mkdir(parents=True)
        shutil.copyfile(source, tree / "usr/share" / place)
    (tree / "usr/share/doc/balance-lab/licences").symlink_to("../../../lib/balance-lab/licences")
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin/balance-app").symlink_to("../lib/balance-lab/balance-app")

    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = Template((HERE / "linux/control").read_text()).substitute(
        version=VERSION,
        architecture=architecture,
        kilobytes=sum(path.lstat().st_size for path in tree.rglob("*")) // 1024,
        glibc=platform.libc_ver()[1],
    )
    (tree / "DEBIAN").mkdir()
    (tree / "DEBIAN/control").write_text(control)
    # Whatever the builder's umask, every user must be able to run it.
    for path in (tree, *tree.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path.name == "balance-app" else 0o644)
    package = app.with_name(f"balance-lab_{VERSION}_{architecture}.deb")
    # xz would save a fifth of the size but is several times slower, and an older dpkg has no zstd.
    run("dpkg-deb", dpkg_deb, "--root-owner-group", "-Zgzip", "-z6", "--build", tree, package)
    return package


def mac_archive(ditto: str, app: Path, _work: Path) -> Path:
    """Unlike Python's zipfile, ditto keeps the links and signatures inside a bundle."""
    archive = app.with_name(f"balance-lab-{VERSION}-macos-{platform.machine()}.zip")
    run(
        "ditto",
        ditto,
        "-c",
        "-k",
        "--sequesterRsrc",
        "--keepParent",
        app.with_name("Balance Lab.app"),
        archive,
    )
    return archive


def package() -> Path:
    tool, source, pack = {
        "win32": ("makensis", "NSIS", windows_installer),
        "darwin": ("ditto", "macOS", mac_archive),
    }.get(sys.platform, ("dpkg-deb", "Debian's dpkg", debian_package))
    # NSIS does not put itself on the PATH.
    nsis = Path(os.environ.get("PROGRAMFILES(X86)", ROOT), "NSIS")
    if not (program := shutil.which(tool) or shutil.which(tool, path=nsis)):
        sys.exit(f"The package needs {tool}, which comes with {source}. Without it, freeze builds a folder.")
    return pack(program, freeze(), BUILD)


if __name__ == "__main__":
    print(f"Built {package() if sys.argv[1:] == ['--package'] else freeze()}")
