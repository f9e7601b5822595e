"""My games: every game that was played in, to open again or to delete."""

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from balance_app.errors import InputError
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import Note, Tone, button, close_button, column, confirm, fit, table_view
from balance_app.gui.common.workspace import Workspace
from balance_app.play.game_store import KeptGame
from balance_app.play.kind import Summary
from balance_app.play.save_file import Session
from balance_app.text import _, error_sentence, ngettext
from balance_app.text.wording import wording


def _summary(content: Session | InputError) -> Summary:
    if isinstance(content, InputError):
        return Summary(_("A game that cannot be read"), error_sentence(content), "")
    kind, game = next(iter(content.in_hand.items()))
    return kind.summary(game)


class GamesDialog(QDialog):
    def __init__(self, workspace: Workspace, service: SolverService, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._games: dict[QTreeWidgetItem, KeptGame] = {}
        session, path_of = workspace.session, workspace.game_store.path_of
        self._in_hand = {path_of(game.lineage): kind for kind, game in session.in_hand.items()}
        self.setWindowTitle(_("My games"))
        fit(self, 116, 26)
        self.note = Note(_("Looking for your games…"), Tone.MUTED)
        self.table = table_view(_("My games"), [_("Puzzle"), _("Progress"), _("Last played")])
        self.table.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.table.itemSelectionChanged.connect(self._show_choice)
        self.table.itemDoubleClicked.connect(self.accept)
        self._open = button(_("Open"), self.accept, primary=True)
        self._delete = button(_("Delete…"), self._ask_to_delete)
        QShortcut(QKeySequence.StandardKey.Delete, self, self._delete.click)
        buttons = close_button(self)
        for control in (self._delete, self._open):
            buttons.addButton(control, QDialogButtonBox.ButtonRole.ActionRole)
        self.setLayout(column(self.table, self.note, buttons))
        self._open.setDefault(True)
        self._allow(opening=False, deleting=False)
        service.submit(
            self, "list", workspace.game_store.games, self._list, label=_("Opening"), failed=self.note.say
        )

    @property
    def _chosen(self) -> list[KeptGame]:
        return [self._games[item] for item in self.table.selectedItems()]

    def _list(self, games: list[KeptGame]) -> None:
        system, spoken = QLocale(), QLocale(wording().language)
        # --lang changes the system locale's language, but not its dates.
        agrees = system.language() == spoken.language() and system.monthName(1) == spoken.monthName(1)
        locale = system if agrees else spoken
        for game in games:
            title, _statement, progress = _summary(game.content)
            changed = QDateTime.fromSecsSinceEpoch(int(game.changed.timestamp()))
            when = locale.toString(changed, QLocale.FormatType.ShortFormat)
            item = QTreeWidgetItem([title, progress, _("open now") if game.path in self._in_hand else when])
            self._games[item] = game
        self.table.addTopLevelItems(list(self._games))
        self.table.setCurrentIndex(self.table.model().index(0, 0))
        self.table.setFocus(Qt.FocusReason.OtherFocusReason)
        self._show_choice()

    def _show_choice(self) -> None:
        chosen = self._chosen
        single = chosen[0] if len(chosen) == 1 else None
        self._allow(
            opening=single is not None and isinstance(single.content, Session),
            deleting=any(game.path not in self._in_hand for game in chosen),
        )
        about = _("Every game that you play in is kept here until you delete it.")
        self.note.say(_summary(single.content).statement if single else about, Tone.MUTED)

    def _allow(self, *, opening: bool, deleting: bool) -> None:
        self._open.setEnabled(opening)
        self._delete.setEnabled(deleting)

    def _deletable(self) -> list[QTreeWidgetItem]:
        """A game in hand would only be kept again."""
        return [item for item in self.table.selectedItems() if self._games[item].path not in self._in_hand]

    def _ask_to_delete(self) -> None:
        count = len(self._deletable())
        text = ngettext("Delete {count} game for good?", "Delete {count} games for good?", count)
        confirm(self, text.format(count=count), (_("Delete"), self._delete_chosen))

    def _delete_chosen(self) -> None:
        try:
            for item in self._deletable():
                self._workspace.game_store.delete(self._games[item].path)
                self.table.takeTopLevelItem(self.table.indexOfTopLevelItem(item))
        except InputError as error:
            self.note.say(error_sentence(error), Tone.ERROR)

    def accept(self) -> None:
        if not self._open.isEnabled():
            return
        (game,) = self._chosen
        super().accept()
        if game.path in self._in_hand:
            self._workspace.show_tab(self._in_hand[game.path])
        elif isinstance(game.content, Session):
            self._workspace.take_up(game.content)
