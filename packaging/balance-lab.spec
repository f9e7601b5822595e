# PyInstaller's recipe. Run it through freeze.py, which makes the icon first.
import runpy
import sys
from pathlib import Path

import PyInstaller
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

root = Path(SPECPATH).parent
icon = {"win32": str(root / "build/icon.ico"), "darwin": str(root / "build/icon.icns")}.get(sys.platform)

analysis = Analysis(
    [str(root / "balance_app/__main__.py")],
    pathex=[str(root)],
    datas=[
        (str(root / "resources"), "balance_app/resources"),
        *((str(file), str(file.parent.relative_to(root))) for file in root.glob("balance_app/**/*.lark")),
        *collect_data_files("lark", includes=["**/*.lark"]),
    ],
    # Subcommands and export writers are imported by name.
    hiddenimports=collect_submodules("balance_app"),
    excludes=["tkinter", "pytest", "hypothesis", "mypy", "babel", "setuptools", "readline"],
)
# These plugins would bring in GTK and the whole of Qt Quick, and the virtual keyboard is not under the LGPL.
unused = ("libqgtk3", "virtualkeyboard", "Qt6Quick", "Qt6Qml", "libgtk-3", "libgdk-3")
analysis.binaries = [entry for entry in analysis.binaries if not any(part in entry[0] for part in unused)]
analysis.datas = [entry for entry in analysis.datas if not any(part in entry[0] for part in unused)]

bundled = [("bootloader", PyInstaller.__file__)] + [
    (name, source)
    for name, source, kind in [*analysis.binaries, *analysis.pure]
    if kind != "SYMLINK" and source not in (None, "-") and not name.startswith("balance_app")
]
licences = root / "build/licences"
for name in runpy.run_path(str(root / "packaging/notices.py"))["gather"](bundled, licences):
    print(f"WARNING: no licence notice was found for {name}. Add it before you share the app.", file=sys.stderr)
analysis.datas += Tree(str(licences), prefix="licences")

code = PYZ(analysis.pure)
programs = [EXE(code, analysis.scripts, exclude_binaries=True, name="balance-app", icon=icon)]
if sys.platform != "linux":
    # There a program either has a console or has none, so the window gets a launcher of its own.
    programs.insert(0, EXE(code, analysis.scripts, exclude_binaries=True, name="Balance Lab", icon=icon, console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="balance-lab")
if sys.platform == "darwin":
    version = runpy.run_path(str(root / "balance_app/__init__.py"))["__version__"]
    BUNDLE(
        folder,
        name="Balance Lab.app",
        icon=icon,
        bundle_identifier="app.balance-lab.BalanceLab",
        version=version,
        info_plist={
            "CFBundleExecutable": "Balance Lab",
            "CFBundleVersion": version,
            # macOS tells an app the user's language only if the app lists it.
            "CFBundleLocalizations": ["en", "zh-Hans"],
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
        },
    )
