# PyInstaller's recipe. Run it through freeze.py, which makes the icon first.
import re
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
    hookspath=[str(root / "packaging/hooks")],
    excludes=[
        *("tkinter", "pytest", "hypothesis", "mypy", "babel", "psutil", "setuptools", "readline"),
        # pyqtgraph does without these, though it cannot be imported without QtOpenGL.
        *(f"PySide6.Qt{module}" for module in ("DBus", "Network", "Svg", "Test")),
    ],
)
languages = "|".join(folder.name for folder in (root / "resources/translations").iterdir())
unused = re.compile(
    rf"""
    /translations/(?!qtbase_({languages}))\w+\.qm$
  | /plugins/styles/              # the window uses Fusion, which is built in
  | opengl32sw                    # OpenGL in software
  | ^(ucrtbase|api-ms-win-)       # part of Windows 10, which Qt needs anyway
    """,
    re.VERBOSE,
)
analysis.binaries = [entry for entry in analysis.binaries if not unused.search(Path(entry[0]).as_posix())]
analysis.datas = [entry for entry in analysis.datas if not unused.search(Path(entry[0]).as_posix())]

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
    identifier = "app.balance-lab.BalanceLab"
    # Each type's identifier, name, suffix and the type that it is a kind of.
    documents = [
        (f"{identifier}.game", "Balance Lab game", "balance", "public.json"),
        (f"{identifier}.set", "Balance Lab homework", "balanceset", "public.text"),
    ]
    BUNDLE(
        folder,
        name="Balance Lab.app",
        icon=icon,
        bundle_identifier=identifier,
        version=version,
        info_plist={
            "CFBundleExecutable": "Balance Lab",
            "CFBundleVersion": version,
            # macOS tells an app the user's language only if the app lists it.
            "CFBundleLocalizations": ["en", "zh-Hans"],
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": name,
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [kind],
                }
                for kind, name, _, _ in documents
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": kind,
                    "UTTypeDescription": name,
                    "UTTypeConformsTo": [parent],
                    "UTTypeTagSpecification": {"public.filename-extension": [suffix]},
                }
                for kind, name, suffix, parent in documents
            ],
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
        },
    )
