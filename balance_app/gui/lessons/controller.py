"""The commands of challenges and homework: list, play, set, hand in and mark."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from balance_app.errors import InputError
from balance_app.files import file_stem
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import ask_for_file, confirm, open_dialog, show_problem, usual_folder
from balance_app.gui.common.workspace import Workspace
from balance_app.gui.export import Exporter
from balance_app.gui.kinds import TAB_KINDS
from balance_app.gui.lessons.items_dialog import ItemsDialog
from balance_app.gui.lessons.marks_dialog import MarksDialog
from balance_app.gui.lessons.name_dialog import NameDialog
from balance_app.gui.lessons.set_dialog import SetDialog
from balance_app.lessons.free_play import FreeGame
from balance_app.lessons.scoring import Score, progress
from balance_app.lessons.set_draft import SetDraft
from balance_app.lessons.set_file import as_homework
from balance_app.lessons.sets import Item, PuzzleSet
from balance_app.lessons.workbook import COURSE, Consult, Workbook, save_workbook
from balance_app.lessons.worksheet import worksheet_of
from balance_app.opening import ZipOfHomework
from balance_app.play.history import History, Move
from balance_app.play.kinds import kind_of
from balance_app.play.save_file import SAVE_SUFFIX, Session
from balance_app.play.task import Help, allows, task_of
from balance_app.text import _, error_sentence
from balance_app.text.common import abridged, sentences


class LessonController(QObject):
    file_wanted = Signal()
    item_begun = Signal()

    def __init__(
        self,
        workspace: Workspace,
        service: SolverService,
        exporter: Exporter,
        preferences: Preferences,
        window: QWidget,
    ) -> None:
        super().__init__(window)
        self.workspace = workspace
        self.service = service
        self.progress_store = workspace.progress_store
        self._draft = SetDraft(self.progress_store.folder)
        self._free_games: dict[object, FreeGame] = {}
        self._exporter = exporter
        self._preferences = preferences
        self._window = window
        workspace.changed.connect(self._follow_games)
        preferences.changed.connect(self._follow_games)
        self._follow_games()

    def _follow_games(self) -> None:
        for tab in TAB_KINDS:
            history = self.workspace.stores[tab.game].history
            shown = (
                tab.game.weighings_made(history.now)
                and any(getattr(self._preferences, name) for name in tab.deduction_settings)
                and allows(history, Help.DEDUCTIONS)
            )
            self.record(history, *[Consult(Help.DEDUCTIONS)] * bool(shown))

    def record(self, history: History[Any, Any], *entries: Move) -> None:
        self._keep(partial(self.progress_store.record, history, *entries))

    def free_game(self, history: History[Any, Any]) -> FreeGame:
        """Each is followed while Undo or Leave can bring it back, since its moves do not show all help."""
        if history.lineage not in self._free_games:
            held = {
                game.lineage for store in self.workspace.stores.values() for game in store.undo_stack.games
            }
            self._free_games = {key: game for key, game in self._free_games.items() if key in held}
            self._free_games[history.lineage] = FreeGame.of(history)
        return self._free_games[history.lineage]

    def count_for(self, challenges: list[Item], game: FreeGame) -> None:
        self._keep(partial(self.progress_store.keep, game.as_work_on(challenges)))
        news = _("That also wins the challenge “{title}”.")
        self.workspace.told.emit(sentences(*(news.format(title=each.title) for each in challenges)))

    def _keep(self, write: Callable[[], None]) -> None:
        self.workspace.keep_progress(write)
        self._report_unread()

    def _report_unread(self) -> None:
        # Queued, since this may be while the window is built, or before another dialog opens.
        for sentence in self.workspace.unread_files():
            QTimer.singleShot(0, self, partial(show_problem, self._window, sentence))

    @property
    def history(self) -> History[Any, Any]:
        """Of the game on show."""
        return self.workspace.stores[self.workspace.tab].history

    @property
    def homework(self) -> Workbook | None:
        """That of the game on show."""
        task = task_of(self.history)
        return self.progress_store.workbook(task.workbook) if task and task.workbook != COURSE else None

    @property
    def key_in_use(self) -> str:
        """Of the workbook of the game on show, or else of another game in hand."""
        games = self.history, *self.workspace.session.games
        return next((task.workbook for task in map(task_of, games) if task), COURSE)

    @property
    def item(self) -> Item | None:
        """The challenge or piece of homework on show."""
        found = self.progress_store.attempt(self.history)
        return found[1] if found else None

    def list_items(self, key: str = "") -> None:
        """Of that workbook, or else of the one in use."""
        task = task_of(self.history)
        key = key or self.key_in_use
        dialog = ItemsDialog(
            self.progress_store.workbooks(key), key, task, kind_of(self.history), self.service, self._window
        )
        dialog.chosen.connect(self.play)
        dialog.hand_in_wanted.connect(self.hand_in)
        dialog.file_wanted.connect(self.file_wanted)
        open_dialog(dialog)
        self._report_unread()

    def play(self, workbook: Workbook, item: Item) -> None:
        self.workspace.take_up(Session.of_one(self.progress_store.game_for(workbook, item)))
        self.item_begun.emit()

    def play_next(self, history: History[Any, Any]) -> None:
        if found := self.progress_store.attempt(history):
            workbook, item, _attempt = found
            items = workbook.puzzles.items
            if later := items[items.index(item) + 1 :]:
                self.play(workbook, later[0])
            else:
                self.list_items(workbook.key)

    def leave(self) -> None:
        """Each tab goes back to its last game of free play."""
        for kind, store in self.workspace.stores.items():
            if task_of(store.history):
                free = (game for game in reversed(store.undo_stack.behind) if not task_of(game))
                first = History.begin(kind.next_state, self.workspace.next_game(kind, kind.first_opening()))
                store.take_up(next(free, first))

    def receive(self, opened: PuzzleSet | Workbook | ZipOfHomework, path: Path) -> None:
        """A set is begun under a name. A pupil's file may have been opened by the pupil or by the teacher."""
        if isinstance(opened, ZipOfHomework):
            self._mark(path)
        elif isinstance(opened, PuzzleSet):
            begun = (
                each
                for each in self.progress_store.workbooks()
                if each.set and opened.matches_for(each.puzzles)
            )
            dialog = NameDialog(opened, list(dict.fromkeys(each.name for each in begun)), self._window)
            dialog.chosen.connect(self._take_up)
            open_dialog(dialog)
        elif opened.set:
            question = _("This is homework that {name} handed in. Mark it, or go on with it under that name?")
            go_on = _("Go on with it"), partial(self._take_up, opened)
            mark = _("Mark it"), partial(self._mark, path)
            confirm(self._window, question.format(name=abridged(opened.name)), go_on, safer=mark)
        else:
            self._take_up(opened)

    def _take_up(self, workbook: Workbook) -> None:
        """Work that was saved elsewhere joins any that is here."""
        self._keep(partial(self.progress_store.keep, workbook))
        self.list_items(workbook.key)

    def hand_in(self, workbook: Workbook | None = None) -> None:
        if workbook := workbook or self.homework:
            kinds = _("Balance Lab games ({patterns})").format(patterns=f"*{SAVE_SUFFIX}")
            suggested = usual_folder() / f"{file_stem(workbook.name, workbook.puzzles.title)}{SAVE_SUFFIX}"
            ask_for_file(self._window, _("Hand in"), kinds, partial(self._save, workbook), save_as=suggested)

    def _save(self, workbook: Workbook, path: Path) -> None:
        workbook = self.progress_store.latest(workbook.key)
        try:
            save_workbook(workbook, path)
        except InputError as error:
            show_problem(self._window, error_sentence(error))
        else:
            job, done = partial(progress, workbook), partial(self._report_saved, path)
            self.service.submit(self, "handed in", job, done, label=_("Marking"))

    def _report_saved(self, path: Path, scores: dict[str, Score]) -> None:
        solved = sum(score.solved for score in scores.values())
        news = _("Saved {name}, with {solved} of {count} solved. Give that file to your teacher.")
        rest = _("You can still solve the rest, and hand in again.") if solved < len(scores) else ""
        self.workspace.told.emit(
            sentences(news.format(name=path.name, solved=solved, count=len(scores)), rest)
        )

    def edit_set(self, on_show: Item, *, adding: bool = False) -> None:
        if item := self.item:
            on_show = replace(item, chapter="") if self.homework else as_homework(item)
        dialog = SetDialog(self._draft, on_show, self.service, self._window)
        dialog.worksheet_wanted.connect(self._print)
        if adding:
            dialog.add_puzzle_on_show()
        open_dialog(dialog)

    def _print(self, puzzles: PuzzleSet) -> None:
        try:
            sheet = worksheet_of(puzzles)
        except InputError as error:
            show_problem(self._window, error_sentence(error))
        else:
            self._exporter.export(sheet, [sheet.key])

    def mark_folder(self) -> None:
        dialog = QFileDialog(
            self._window,
            _("Choose the folder of homework. For a zip file, use File > Open."),
            str(usual_folder()),
        )
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
        dialog.fileSelected.connect(self._mark)
        open_dialog(dialog)

    def _mark(self, path: str | Path) -> None:
        open_dialog(MarksDialog(Path(path), self.service, self._preferences, self._window))
