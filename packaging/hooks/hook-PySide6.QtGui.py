"""Replaces PyInstaller's hook, which takes all of Qt's plugins and so every library that they need."""

import re
from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

UNUSED = re.compile(
    r"""
    /plugins/(
        (egldeviceintegrations|generic|xcbglintegrations)/  # embedded devices, and OpenGL
      | imageformats/(?!(lib)?qsvg)                         # PNG is built in, and the icon is SVG
      | platforms/(lib)?q(direct2d|eglfs|linuxfb|minimal|vkkhrdisplay|vnc)
      | platformthemes/libqgtk3                             # would bring in GTK
      | platforminputcontexts/(lib)?qtvirtualkeyboard       # not under the LGPL
    )
    """,
    re.VERBOSE,
)

hiddenimports, binaries, datas = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in binaries if not UNUSED.search(Path(source).as_posix())]
