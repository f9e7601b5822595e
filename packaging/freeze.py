"""Build the stand-alone app in dist/balance-lab and, with --package, this system's package of it."""

import os
import platform
import runpy
import shutil
import struct
import subprocess
import sys
from pathlib import Path
from string import Template

from PySide6.QtCore import QBuffer, QSize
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


def icon_in(format_name: str, size: int) -> bytes:
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(size, size))
    buffer = QBuffer()
    if not reader.read().save(buffer, format_name):
        sys.exit(f"Could not make the icon: {reader.errorString()}")
    return buffer.data().data()


def windows_icon(folder: Path) -> Path:
    """Qt writes only one size to an .ico file, and Windows shrinks a large icon coarsely."""
    pictures = {size: icon_in("png", size) for size in (16, 24, 32, 48, 64, 256)}
    index, offset = struct.pack("<3H", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for size, picture in pictures.items():
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    (folder / "icon.ico").write_bytes(index + b"".join(pictures.values()))
    return folder / "icon.ico"


def freeze() -> Path:
    shutil.rmtree(BUILD, ignore_errors=True)
    BUILD.mkdir()
    if sys.platform == "win32":
        windows_icon(BUILD)
    elif sys.platform == "darwin":
        (BUILD / "icon.icns").write_bytes(icon_in("icns", 512))
    options = "--noconfirm", "--log-level=WARN"
    run("PyInstaller", sys.executable, "-m", "PyInstaller", *options, HERE / "balance-lab.spec")
    app = DIST / "balance-lab"
    shutil.copytree(BUILD / "licences", app / "licences")
    return app


def windows_installer(makensis: str, app: Path, work: Path) -> Path:
    installer = app.with_name(f"balance-lab-{VERSION}-setup.exe")
    values = {"APP": app, "ICON": windows_icon(work), "VERSION": VERSION, "OUTPUT": installer}
    defines = (f"-D{name}={value}" for name, value in values.items())
    run("NSIS", makensis, "-V2", "-INPUTCHARSET", "UTF8", *defines, HERE / "windows" / "installer.nsi")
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
