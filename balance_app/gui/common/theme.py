"""Colours and type, light and dark. Widgets read `colours()` as they are built."""

import re
from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication

from balance_app.assets import RESOURCES

_LEAST_POINTS = 10.0
# Left to itself, Qt may fall back on a Japanese font, in which many characters have other shapes.
_CHINESE_FAMILIES = ["Noto Sans CJK SC", "Microsoft YaHei UI", "PingFang SC"]


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    """Behind scenes, charts, lists and fields."""
    sunken: str
    """The tray, and a button under the pointer."""
    border: str
    text: str
    muted: str
    accent: str
    """The main action, focus, selection and solutions."""
    accent_soft: str
    on_accent: str
    error: str
    error_soft: str
    good: str
    warm: str
    """A second line on a chart."""


LIGHT = Colours(
    window="#f3f2ee",
    surface="#ffffff",
    sunken="#eceae3",
    border="#cfccc2",
    text="#22252b",
    muted="#62666f",
    accent="#1b5fc1",
    accent_soft="#dde9fb",
    on_accent="#ffffff",
    error="#b3261e",
    error_soft="#fbe6e3",
    good="#1d7340",
    warm="#b35c00",
)
DARK = Colours(
    window="#1e2126",
    surface="#282c33",
    sunken="#353a43",
    border="#4b515c",
    text="#e9eaed",
    muted="#a4a9b3",
    accent="#7db2ff",
    accent_soft="#2c4266",
    on_accent="#10223d",
    error="#ff9a90",
    error_soft="#4d2f30",
    good="#7fd6a0",
    warm="#ffb45e",
)


def colours() -> Colours:
    """The theme in use."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def scaled_font(scale: float, *, bold: bool = False) -> QFont:
    """The application's font, at `scale` times its size."""
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(bold)
    return font


def apply_theme(app: QApplication, theme: Colours, type_scale: float = 1.0) -> None:
    apply_palette_and_font(app, theme, type_scale)
    apply_style_sheet(app, theme, type_scale)


def apply_style_sheet(app: QApplication, theme: Colours, type_scale: float) -> None:
    sheet = Template((RESOURCES / "theme.qss").read_text(encoding="utf-8"))
    # Borders and padding grow with the type, or large type would look cramped.
    rules = sheet.substitute(asdict(theme))
    app.setStyleSheet(re.sub(r"\d+(?=px)", lambda size: str(round(int(size[0]) * type_scale)), rules))


def apply_palette_and_font(app: QApplication, theme: Colours, type_scale: float) -> None:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    font.setPointSizeF(max(font.pointSizeF(), _LEAST_POINTS) * type_scale)
    font.setFamilies([QFontInfo(font).family(), *_CHINESE_FAMILIES])
    app.setPalette(_palette(theme))
    app.setFont(font)
    # Before the event loop runs, Qt does not tell a window that already exists.
    for window in app.topLevelWidgets():
        app.sendEvent(window, QEvent(QEvent.Type.ApplicationFontChange))


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.window))
    for colour, roles in (
        (theme.surface, (role.Base, role.Button, role.ToolTipBase)),
        (theme.window, (role.Window, role.AlternateBase)),
        (theme.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    faded = QColor(theme.muted)
    faded.setAlpha(160)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    return palette
