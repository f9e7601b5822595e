"""The settings that are remembered between launches."""

from collections.abc import Callable
from typing import Generic, TypeVar, cast

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

from balance_app.play.task import Help, Task

T = TypeVar("T")

HELPING = {
    "coach": Help.HINTS,
    "deductions": Help.DEDUCTIONS,
    "bins": Help.DEDUCTIONS,
    "salt_previews": Help.DEDUCTIONS,
}


class _Setting(Generic[T]):
    def __init__(self, default: T) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, preferences: "Preferences", owner: type) -> T:
        if self._name in HELPING and not preferences.allows(HELPING[self._name]):
            return cast(T, False)
        return cast(T, preferences.settings.value(self._name, self._default, type(self._default)))

    def __set__(self, preferences: "Preferences", value: T) -> None:
        if value != self.__get__(preferences, Preferences):
            preferences.settings.setValue(self._name, value)
            preferences.changed.emit(self._name)


class Preferences(QObject):
    changed = Signal(str)
    """Carries the name of the setting."""

    language = _Setting("system")
    theme = _Setting("system")
    animate = _Setting(True)
    coach = _Setting(True)
    bits = _Setting(True)
    bins = _Setting(True)
    deductions = _Setting(True)
    typed_pans = _Setting(False)
    salt_previews = _Setting(False)
    salt_reckoning = _Setting(False)
    open_folder = _Setting("")
    open_kind = _Setting("")
    method = _Setting("optimal")
    recent_files = _Setting(list[str]())
    geometry = _Setting(QByteArray())

    def __init__(self, settings: QSettings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings = settings
        self.allows: Callable[[Help], bool] = lambda _kind: True

    def typed_plan(self, task: Task | None) -> str:
        """What Check my plan last held. Each challenge and each piece of homework has its own."""
        return str(self.settings.value(_plan_key(task), "", str))

    def keep_typed_plan(self, task: Task | None, text: str) -> None:
        self.settings.setValue(_plan_key(task), text)

    def limited_by(self, allows: Callable[[Help], bool], parent: QObject) -> "Preferences":
        """The same settings, but one that gives help reads as off while that help is not allowed."""
        limited = Preferences(self.settings, parent)
        limited.allows = allows
        self.changed.connect(limited.changed)
        return limited


def _plan_key(task: Task | None) -> str:
    return f"typed_plans/{task.workbook}-{task.item}" if task else "typed_plan"
