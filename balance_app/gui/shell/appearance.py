"""Applies the language, the wording, the theme and the type size to the whole application."""

from collections.abc import Callable

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, Qt, QTranslator, Signal
from PySide6.QtWidgets import QApplication

from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.theme import (
    DARK,
    LIGHT,
    Colours,
    apply_palette_and_font,
    apply_style_sheet,
    apply_theme,
)
from balance_app.text.language import LANGUAGES, closest_language
from balance_app.text.wording import set_wording

_QT_TRANSLATIONS = {"zh": "qtbase_zh_CN"}


class Appearance(QObject):
    changed = Signal()

    def __init__(self, preferences: Preferences, asked_language: str | None, parent: QObject) -> None:
        """`asked_language` holds until another is chosen from the menu, and is not remembered."""
        super().__init__(parent)
        self.preferences = preferences
        self._asked_language = asked_language
        self._type_scale = 1.0
        self._applied: tuple[str, Colours, float, bool] | None = None
        self._has_style_sheet = False
        self._qt_translator = QTranslator(self)
        preferences.changed.connect(self._apply)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    @property
    def language_choice(self) -> str:
        return self._asked_language or self.preferences.language

    def choose_language(self, language: str) -> None:
        self._asked_language = None
        self.preferences.language = language
        self._apply()

    def set_type_scale(self, scale: float) -> None:
        self._type_scale = scale
        self._apply()

    def add_style_sheet(self) -> None:
        """Once the first widgets are built: under a sheet, Qt restyles each at every change of ancestor."""
        self._has_style_sheet = True
        self._dress(apply_style_sheet)

    def _apply(self) -> None:
        language = self.language_choice
        if language not in LANGUAGES:
            language = closest_language(QLocale.system().uiLanguages())
        system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme = {"light": LIGHT, "dark": DARK}.get(self.preferences.theme, DARK if system_is_dark else LIGHT)
        if (wanted := (language, theme, self._type_scale, self.preferences.bits)) == self._applied:
            return
        self._applied = wanted
        set_wording(language=language, bits=self.preferences.bits)
        QApplication.removeTranslator(self._qt_translator)
        if language in _QT_TRANSLATIONS:
            folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
            self._qt_translator.load(_QT_TRANSLATIONS[language], folder)
            QApplication.installTranslator(self._qt_translator)
        self._dress(apply_theme if self._has_style_sheet else apply_palette_and_font)
        self.changed.emit()

    def _dress(self, apply: Callable[[QApplication, Colours, float], None]) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        assert self._applied
        _language, theme, type_scale, _bits = self._applied
        apply(app, theme, type_scale)
