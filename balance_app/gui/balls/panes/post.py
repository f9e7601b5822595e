"""The text whose weighings are being entered, and its names for the balls."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QLineEdit, QWidget

from balance_app.balls.plans.own_tree import tried_after
from balance_app.balls.reading.names import parse_names
from balance_app.errors import InputError
from balance_app.gui.balls.text_page import TextPage
from balance_app.gui.common.game_controller import GameController
from balance_app.gui.common.theme import colours
from balance_app.gui.common.widgets import Note, Tone, button, column, labelled, panel, row
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.game import BallGame
from balance_app.play.balls.moves import Follow, Post
from balance_app.play.balls.posts import weighed_balls
from balance_app.text import _, error_sentence
from balance_app.text.balls.cases import ball_list
from balance_app.text.balls.posts import read_sentence


class PostPane(QWidget):
    closed = Signal()

    def __init__(self, controller: GameController[BallAnalysis]) -> None:
        super().__init__()
        self._controller = controller
        self._post: Post | None = None
        self.text = TextPage(_("The text that is being checked"))
        self.text.setReadOnly(True)
        self.caption = Note(tone=Tone.MUTED)
        self.names = QLineEdit()
        self.names.setToolTip(_("What the text calls the balls, such as A-L, 0-11 or A1-A4 B1-B4 C1-C4"))
        self.names.editingFinished.connect(self._rename)
        self._naming = panel(row(labelled(_("Ball names"), self.names), self.names))
        close = button(
            _("Stop checking"),
            self.closed.emit,
            _("Start a new game with your own tree. Your last game is under File > My games."),
        )
        layout = column(self.text, self.caption, row(self._naming, close))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def show_game(self, game: BallGame) -> None:
        if not (post := game.start.post):
            return
        if post is not self._post:
            self._post = post
            self.text.setPlainText(post.text)
            shaded = QTextCharFormat()
            shaded.setBackground(QColor(colours().accent_soft))
            self.text.mark([(0, max(0, post.read))], shaded)
            self.caption.say(read_sentence(tried_after(game.start.tree, ())), Tone.MUTED)
        self._naming.setVisible(game.can_be_named)
        self.names.setText(ball_list(game.puzzle.all_balls) if game.can_be_named else "")
        self.names.setCursorPosition(0)

    def _rename(self) -> None:
        if not self.names.isModified():
            return
        self.names.setModified(False)
        game = self._controller.runner.analysis.game
        kept = {ball: game.labels.get(ball, str(ball)) for ball in weighed_balls(game.tree)}
        try:
            labels = parse_names(self.names.text(), game.puzzle.all_balls, kept)
        except InputError as error:
            self._controller.refuse(error_sentence(error))
        else:
            self._controller.play(Follow(None, tuple(labels.items())))
