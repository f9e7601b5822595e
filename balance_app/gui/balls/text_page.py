"""A page of plain text, in which passages can be marked."""

from collections.abc import Iterable

from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit


class TextPage(QPlainTextEdit):
    def __init__(self, name: str, text: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)

    def mark(self, spans: Iterable[tuple[int, int]], look: QTextCharFormat) -> None:
        """Each span has the indices at which it starts and ends. Any earlier marks go."""
        text, marks = self.toPlainText(), []
        for start, end in spans:
            cursor = self.textCursor()
            cursor.setPosition(_qt_length(text[:start]))
            cursor.setPosition(_qt_length(text[:end]), QTextCursor.MoveMode.KeepAnchor)
            mark = QTextEdit.ExtraSelection()
            mark.cursor, mark.format = cursor, look  # type: ignore[attr-defined, unused-ignore]
            marks.append(mark)
        self.setExtraSelections(marks)


def _qt_length(text: str) -> int:
    """Qt counts an emoji as two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
