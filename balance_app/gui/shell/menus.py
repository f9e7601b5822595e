"""The menu bar, with every shortcut."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QMenuBar, QSpinBox, QWidget

from balance_app.export import Subject
from balance_app.gui.common.preferences import HELPING
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import add_action
from balance_app.gui.export import Exporter
from balance_app.gui.frame import Panes, TabCommand
from balance_app.gui.kinds import TAB_KINDS
from balance_app.gui.shell import help_pages
from balance_app.gui.shell.appearance import Appearance
from balance_app.gui.shell.documents import Documents
from balance_app.gui.shell.tabs import Tabs
from balance_app.lessons.worksheet import worksheet_of_item, worksheet_on
from balance_app.play.task import Help, allows, task_of
from balance_app.text import _
from balance_app.text.language import LANGUAGES

_Key = QKeySequence.StandardKey


def _add(menu: QMenu, text: str, act: Callable[[], object], *keys: str | QKeySequence.StandardKey) -> QAction:
    return _bind(add_action(menu, text, act), *keys)


def _bind(action: QAction, *keys: str | QKeySequence.StandardKey) -> QAction:
    sequences = [
        QKeySequence.keyBindings(key) if isinstance(key, _Key) else [QKeySequence(key)] for key in keys
    ]
    # A sequence given twice would be ambiguous, and then do nothing.
    action.setShortcuts(list({each.toString(): each for group in sequences for each in group}.values()))
    return action


def _add_choices(
    menu: QMenu, entries: Mapping[str, str], current: str, choose: Callable[[str], None]
) -> None:
    group = QActionGroup(menu)
    for value, text in entries.items():
        action = group.addAction(_add(menu, text, partial(choose, value)))
        action.setCheckable(True)
        action.setChecked(value == current)


class _ShortcutGuard(QObject):
    """On X11 a text field takes Ctrl+E and Ctrl+K as Emacs does, and the second deletes text."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.modifiers() == Qt.KeyboardModifier.ControlModifier
            and event.key() in (Qt.Key.Key_E, Qt.Key.Key_K)
        )


class Menus(QMenuBar):
    presentation_toggled = Signal()

    def __init__(
        self,
        tabs: Tabs,
        documents: Documents,
        exporter: Exporter,
        service: SolverService,
        appearance: Appearance,
    ) -> None:
        super().__init__()
        self._tabs = tabs
        self._documents = documents
        self._exporter = exporter
        self._preferences = appearance.preferences
        self._helping: dict[QAction, Help] = {}
        self._of_some_tabs: dict[QAction, TabCommand] = {}
        self._shortcut_guard = _ShortcutGuard(self)
        self._fill_file(self.addMenu(_("&File")))
        self._fill_edit(self.addMenu(_("&Edit")))
        self._fill_solver(self.addMenu(_("&Solver")), service)
        self._fill_view(self.addMenu(_("&View")), appearance)
        self._fill_help(self.addMenu(_("&Help")))
        self._add_keys()
        fields: list[QWidget] = [*tabs.findChildren(QLineEdit), *tabs.findChildren(QSpinBox)]
        for field in fields:
            field.installEventFilter(self._shortcut_guard)
        tabs.workspace.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        undo_stack = self._tabs.current.store.undo_stack
        self._undo.setEnabled(undo_stack.can_undo)
        self._redo.setEnabled(undo_stack.can_redo)
        for action in {*self._of_some_tabs, *self._helping}:
            allowed = action not in self._helping or allows(undo_stack.history, self._helping[action])
            command = self._of_some_tabs.get(action)
            action.setEnabled(allowed and (command is None or command in self._tabs.current.commands))
        task = task_of(undo_stack.history)
        self._exporter.task_noun = task.noun if task else None
        self._hand_in.setEnabled(self._tabs.lessons.homework is not None)

    def _add_command(self, menu: QMenu, text: str, command: TabCommand, *keys: str) -> QAction:
        """It is enabled while the tab on show has that command."""
        action = _add(menu, text, lambda: self._tabs.current.commands[command](), *keys)
        self._of_some_tabs[action] = command
        return action

    def _paste_code(self) -> None:
        """From any tab."""
        tabs = self._tabs.named.values()
        next(tab.commands[TabCommand.PASTE_CODE] for tab in tabs if TabCommand.PASTE_CODE in tab.commands)()

    def _with_subjects(self, use: Callable[[Sequence[Subject]], None]) -> None:
        """All that the tab can export, the likeliest first."""
        tab, kind = self._tabs.current, self._tabs.current_kind
        tab.with_subjects(lambda trees: use(kind.with_figures(trees, tab)))

    def _with_likeliest(self, use: Callable[[Subject], None]) -> Callable[[], None]:
        return lambda: self._with_subjects(lambda subjects: use(subjects[0]))

    def _export(self) -> None:
        self._with_subjects(lambda subjects: self._exporter.export(subjects[0], subjects[1:]))

    def _make_worksheet(self) -> None:
        tab, item = self._tabs.current, self._tabs.lessons.item
        if item is None:
            tab.with_subjects(lambda subjects: self._exporter.worksheet(worksheet_on(subjects)))
        elif tab.controller.permits(Help.PLAN, self._make_worksheet):  # It comes with its answer key.
            self._exporter.worksheet(worksheet_of_item(item))

    def _copy_view(self) -> None:
        shown = self._tabs.current_kind.in_view(self._tabs.current)
        if isinstance(shown, Subject):
            self._exporter.copy_picture(shown)
        else:
            QGuiApplication.clipboard().setImage(shown)
            self._exporter.reported.emit(_("Copied as a picture."))

    def _copy_answer(self) -> None:
        self._with_likeliest(self._exporter.copy_answer)()

    def _fill_file(self, menu: QMenu) -> None:
        tabs, documents, exporter = self._tabs, self._documents, self._exporter
        _add(menu, _("&New game"), lambda: tabs.current.new_game(), _Key.New)
        _add(menu, _("&My games…"), documents.list_games, "Ctrl+Shift+O")
        _add(menu, _("&Open…"), documents.browse, _Key.Open)
        self._recent = menu.addMenu(_("Open &recent"))
        menu.aboutToShow.connect(self._list_recent)
        _add(menu, _("&Save"), self._or_hand_in(documents.save), _Key.Save)
        _add(menu, _("Save &as…"), self._or_hand_in(documents.save_as), "Ctrl+Shift+S")
        menu.addSeparator()
        _add(menu, _("&Challenges…"), tabs.lessons.list_items, "Ctrl+J")
        self._fill_homework(menu.addMenu(_("&Homework")))
        menu.addSeparator()
        _add(menu, _("&Export…"), self._export, "Ctrl+E")
        for tab in tabs.named.values():
            tab.export_wanted.connect(self._export)
            tab.copy_wanted.connect(self._copy_answer)
        _add(menu, _("&Worksheet…"), self._make_worksheet)
        _add(menu, _("&Print…"), self._with_likeliest(exporter.print), _Key.Print)
        menu.addSeparator()
        _bind(add_action(menu, _("&Quit"), tabs.window().close, QAction.MenuRole.QuitRole), "Ctrl+Q")

    def _or_hand_in(self, save: Callable[[], None]) -> Callable[[], None]:
        """What a pupil saves is what a teacher can mark."""
        lessons = self._tabs.lessons
        return lambda: lessons.hand_in() if lessons.homework else save()

    def _fill_homework(self, menu: QMenu) -> None:
        lessons = self._tabs.lessons
        _add(menu, _("&Open homework…"), self._documents.browse)
        self._hand_in = _add(menu, _("&Hand in…"), lessons.hand_in)
        menu.addSeparator()
        edit = _add(menu, _("&Set homework…"), partial(self._edit_set, adding=False))
        add = _add(menu, _("&Add this puzzle to the set…"), partial(self._edit_set, adding=True), "Ctrl+D")
        self._helping |= dict.fromkeys((edit, add), Help.PLAN)
        _add(menu, _("&Mark a folder…"), lessons.mark_folder)

    def _edit_set(self, *, adding: bool) -> None:
        """The teacher's form says whether the puzzle can be done, and in how many weighings."""
        if self._tabs.current.controller.permits(Help.PLAN, partial(self._edit_set, adding=adding)):
            self._tabs.lessons.edit_set(self._tabs.current.item, adding=adding)

    def _list_recent(self) -> None:
        self._recent.clear()
        for name in self._preferences.recent_files:
            _add(self._recent, name.replace("&", "&&"), partial(self._documents.open, Path(name)))
        self._recent.setEnabled(not self._recent.isEmpty())

    def _fill_edit(self, menu: QMenu) -> None:
        tabs = self._tabs
        self._undo = _add(menu, _("&Undo"), lambda: tabs.current.store.undo(), _Key.Undo)
        self._redo = _add(menu, _("&Redo"), lambda: tabs.current.store.redo(), _Key.Redo, "Ctrl+Y")
        menu.addSeparator()
        _add(menu, _("C&lear pans"), lambda: tabs.current.clear_pans(), "Ctrl+L")
        self._add_command(menu, _("&Answer…"), TabCommand.ANSWER, "Ctrl+Return")
        menu.addSeparator()
        _add(menu, _("Copy as &text"), self._with_likeliest(self._exporter.copy_text), "Ctrl+Shift+C")
        _add(menu, _("Copy as p&icture"), self._copy_view)
        self._add_command(menu, _("&Copy puzzle code"), TabCommand.COPY_CODE)
        _add(menu, _("&Paste puzzle code"), self._paste_code, _Key.Paste)

    def _fill_solver(self, menu: QMenu, service: SolverService) -> None:
        tabs = self._tabs
        self._helping[_add(menu, _("&Hint"), lambda: tabs.current.controller.hint(), "F5")] = Help.HINTS
        _add(menu, _("&Back"), lambda: tabs.current.controller.back(), "F6")
        step = _add(menu, _("Solver &step"), lambda: tabs.current.controller.step(), "F7")
        play = _add(menu, _("Solver &play or pause"), lambda: tabs.current.controller.toggle_playing(), "F8")
        _add(menu, _("&Cancel search"), service.cancel_all, "Ctrl+.")
        menu.addSeparator()
        self._add_command(menu, _("Check &my plan…"), TabCommand.CHECK_PLAN, "Ctrl+K", "Ctrl+G")
        self._helping |= dict.fromkeys((step, play), Help.PLAN)

    def _add_keys(self) -> None:
        """They turn to a tab or a pane. Those are in view, so they need no place on a menu."""
        tabs, keys = self._tabs, (f"Ctrl+{number}" for number in count(1))

        def show(pane: Callable[[Panes], QWidget]) -> Callable[[], None]:
            return lambda: tabs.current.tab_layout.show_pane(pane(tabs.current.panes))

        hidden = QMenu(self)
        for kind in TAB_KINDS:
            _add(hidden, _(kind.title), partial(tabs.workspace.show_tab, kind.game), next(keys))
        _add(hidden, _("History"), show(lambda panes: panes.history), next(keys))
        self._add_command(hidden, _("My tree"), TabCommand.SHOW_OWN_TREE, next(keys))
        plan = _add(hidden, _("Plan"), show(lambda panes: panes.solvers[0]), next(keys))
        compare = self._add_command(hidden, _("Compare"), TabCommand.SHOW_COMPARISON, next(keys))
        self._helping |= dict.fromkeys((plan, compare), Help.PLAN)
        tabs.addActions(hidden.actions())

    def _fill_view(self, menu: QMenu, appearance: Appearance) -> None:
        preferences = self._preferences
        for setting, text in (
            ("deductions", _("Show &deductions")),
            ("bins", _("Show the cas&es")),
            ("bits", _("Show b&its")),
            ("coach", _("&Coach")),
            ("typed_pans", _("Load pans by t&yping")),
            ("salt_previews", _("P&review salt weighings")),
            ("salt_reckoning", _("Wor&k out each heap myself")),
            ("animate", _("&Animation")),
        ):
            action = _add(menu, text, partial(self._toggle, setting))
            action.setCheckable(True)
            action.setChecked(getattr(preferences, setting))
            if setting in HELPING:
                self._helping[action] = HELPING[setting]
        menu.addSeparator()
        themes = {"system": _("Follow the system"), "light": _("Light theme"), "dark": _("Dark theme")}
        _add_choices(
            menu.addMenu(_("&Theme")), themes, preferences.theme, partial(setattr, preferences, "theme")
        )
        _add_choices(
            menu.addMenu(_("&Language")),
            {"system": _("Follow the system"), **LANGUAGES},
            appearance.language_choice,
            appearance.choose_language,
        )
        # macOS keeps F11 for itself, and has a key of its own for this.
        keys = [_Key.FullScreen] if sys.platform == "darwin" else []
        self.presenting = _add(menu, _("&Presentation mode"), self.presentation_toggled.emit, *keys, "F11")
        self.presenting.setCheckable(True)

    def _toggle(self, setting: str) -> None:
        setattr(self._preferences, setting, not getattr(self._preferences, setting))

    def _fill_help(self, menu: QMenu) -> None:
        window = self._tabs.window()
        _add(menu, _("&Rules and ideas"), partial(help_pages.show_rules, window), "F1")
        _add(menu, _("&Keyboard shortcuts"), partial(help_pages.show_shortcuts, window, self), "Ctrl+/")
        about = partial(help_pages.show_about, window)
        add_action(menu, _("&About Balance Lab"), about, QAction.MenuRole.AboutRole)
