"""The weighings so far, with the coach's grades and the review at the end."""

from html import escape

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from balance_app.gui.common.theme import colours
from balance_app.gui.common.widgets import Transcript, announce, button, column, paragraph, section
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.coaching import Graded
from balance_app.play.balls.game import BallGame
from balance_app.play.balls.moves import Source
from balance_app.text import _, ngettext
from balance_app.text.balls.cases import case_phrase
from balance_app.text.balls.coach import bits_sentence, bits_tell, grade_sentence, review_lines
from balance_app.text.balls.game import lie_lines
from balance_app.text.balls.plans import suspects_left, weighing_heading
from balance_app.text.instruments import outcome_name


class HistoryPane(QWidget):
    retry_wanted = Signal(int)
    """The index of the weighing to make again."""

    def __init__(self) -> None:
        super().__init__()
        self._html = ""
        self._graded = 0
        self._slip: int | None = None
        self.text = Transcript(_("History"))
        self.text.document().setDocumentMargin(10)
        self._retry = button("", self._ask_to_retry)
        layout = column(self.text, self._retry)
        layout.setContentsMargins(0, 4, 0, 0)
        self.setLayout(layout)

    def show_analysis(self, analysis: BallAnalysis, *, coach: bool, deductions: bool) -> None:
        game = analysis.game
        grades, review = (analysis.grades, analysis.review) if coach else ([], None)
        parts = [paragraph(words, colours().muted) for words in [_introduction(game)] if words]
        parts += (_entry(game, index, grades) for index in range(len(game.results)))
        doubted = deductions and game.puzzle.lies and game.results and not game.knowledge.solved
        if doubted and (lies := lie_lines(game.knowledge, game.results)):
            parts.append(
                section(
                    _("Which weighings may have lied"),
                    [
                        *lies,
                        _("Under the balance, a red number such as “#1” means: only if that weighing lied."),
                    ],
                )
            )
        if review:
            adversary = game.source is Source.ADVERSARY
            lines = review_lines(
                review, grades[0].allowed, game.ruling, adversary=adversary, by_bits=_by_bits(game)
            )
            if (coaching := analysis.coaching) and coaching.winnable is False:
                lines.append(_("With so few weighings, no plan is sure to work."))
            hints = ngettext("You took {count} hint.", "You took {count} hints.", game.hints)
            parts.append(section(_("Review"), lines + [hints.format(count=game.hints)] * bool(game.hints)))
        if len(grades) > self._graded:
            announce(self.text, grade_sentence(*grades[-1]))
        self._graded, self._slip = len(grades), review.slip if review else None
        self._retry.setVisible(self._slip is not None)
        self._retry.setText(_("Retry from weighing {number}").format(number=(self._slip or 0) + 1))
        if (html := "".join(parts)) != self._html:
            self._html = html
            self.text.show_html(html)

    def _ask_to_retry(self) -> None:
        self.retry_wanted.emit(self._slip)


def _by_bits(game: BallGame) -> bool:
    return bits_tell(game.puzzle) and game.start.task is None


def _introduction(game: BallGame) -> str:
    if game.source is Source.CHOSEN and game.truth is not None:
        return _("You chose that {case}.").format(case=case_phrase(game.truth))
    if game.source is Source.ADVERSARY:
        return _("Luck plays no part here: every weighing gets its worst outcome.")
    return "" if game.results else _("Your weighings go here. For an easy start, press Challenges.")


def _entry(game: BallGame, index: int, grades: list[Graded]) -> str:
    weighing, outcome = game.results[index]
    shown = _("{outcome}, {cases}").format(
        outcome=outcome_name(outcome), cases=suspects_left(game.positions[index + 1])
    )
    title = weighing_heading(index + 1, weighing, brief=True)
    lines = [f"<b>{escape(title)}</b>", escape(shown)]
    if index < len(grades):
        grade, risk, held, allowed = grades[index]
        colour = colours().error if grade.safe is False and held else colours().text
        comments = (
            (grade_sentence(grade, risk, held, allowed), colour),
            (bits_sentence(grade) if _by_bits(game) else "", colours().muted),
        )
        lines += (f"<span style='color: {ink}'>{escape(words)}</span>" for words, ink in comments if words)
    return f"<p>{'<br>'.join(lines)}</p>"
