"""The cases under the balance, moving between their bins as the pans are loaded."""

from collections import Counter
from html import escape

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFontInfo, QMouseEvent, QPainter, QResizeEvent, QShowEvent, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsView, QSizePolicy

from balance_app.balls import BallSet, Case
from balance_app.balls.coach.bins import Sorting
from balance_app.drawing.balls.bins import bins_figure, bins_height
from balance_app.drawing.shapes import Inset
from balance_app.gui.common.drawing_items import drawing_item
from balance_app.gui.common.preferences import Preferences
from balance_app.gui.common.theme import colours
from balance_app.text import _
from balance_app.text.balls.bins import chip_phrase, sorting_description
from balance_app.text.balls.statement import instrument_of
from balance_app.text.wording import worded, wording

_MARGIN = 6
_ROWS_OF_READINGS = 4
_PLAIN_WIDTH = 640
_LEAST_WIDTH = 560
_PLAIN_TYPE = 14
_LARGEST_ZOOM = 2.2
_FADED = 0.22
_MOVE_MILLISECONDS = 320
_BEAM_MILLISECONDS = 700


class BinsView(QGraphicsView):
    pointed = Signal(object)
    """The balls of the case under the pointer, or none."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.sorting: Sorting | None = None
        self._wording = wording()
        self._every_chip: list[tuple[Case, QGraphicsItem]] = []
        self.fallen: list[QGraphicsItem] = []
        self._preferences = preferences
        self._drawn_in: tuple[int, float] | None = None
        self._chip_moves: list[tuple[QGraphicsItem, QPointF, QPointF]] = []
        self._animation = QVariantAnimation(self)
        self._animation.valueChanged.connect(self._show_moment)
        self.setScene(QGraphicsScene(self))
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setBackgroundBrush(QColor(colours().surface))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setMouseTracking(True)
        self.setAccessibleName(_("The cases"))

    def show_sorting(self, sorting: Sorting | None) -> None:
        """With `None`, while the cases are being counted, the last picture stays but is dimmed."""
        self.setEnabled(sorting is not None)
        dimming = QColor(colours().surface)
        dimming.setAlpha(0 if sorting else 120)
        self.setForegroundBrush(dimming)
        if sorting and (sorting, wording()) != (self.sorting, self._wording):
            self.sorting, self._wording = sorting, wording()
            self.setAccessibleDescription(sorting_description(sorting))
            self._draw(animate=self._preferences.animate and self.isVisible())

    @property
    def chips(self) -> dict[Case, QGraphicsItem]:
        return dict(self._every_chip)

    @property
    def _zoom(self) -> float:
        """How much to enlarge the figure: more in a large window or with large type, as on a projector."""
        by_room = min(self.width() / _PLAIN_WIDTH, self.window().height() / 680)
        by_type = QFontInfo(self.font()).pixelSize() / _PLAIN_TYPE
        return max(1.0, min(by_room, _LARGEST_ZOOM), min(by_type * 1.1, self.width() / _LEAST_WIDTH))

    @property
    def _room(self) -> tuple[int, float]:
        return self.viewport().width(), self._zoom

    def sizeHint(self) -> QSize:
        """The height does not follow the number of a scale's readings, or the scale above would jump."""
        rows = (len(instrument_of(self.sorting.puzzle).outcomes) or _ROWS_OF_READINGS) if self.sorting else 0
        height = bins_height(rows) + 2 * _MARGIN
        return QSize(_PLAIN_WIDTH, round(height * self._zoom))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def _draw(self, *, animate: bool) -> None:
        self.updateGeometry()
        # A window is laid out several times before it is first seen.
        if self.sorting is None or not self.window().isVisible():
            self._drawn_in = None
            return
        with worded(self._wording):
            self._draw_sorting(self.sorting)
        self._start(animate=animate)

    def _draw_sorting(self, sorting: Sorting) -> None:
        self._drawn_in = self._room
        self._animation.stop()
        earlier = {case: chip.pos() for case, chip in self.chips.items()}
        # With lies, or many cases to an answer, one thing stands in several bins and has no one way to go.
        copies = Counter(case for held in sorting.bins for case in held.listed)
        self.fallen, self._chip_moves, self._every_chip = [], [], []
        self.scene().clear()
        figure = bins_figure(sorting, self.viewport().width() / self._zoom - 2 * _MARGIN)
        for held, bin_box in zip(sorting.bins, figure.boxes, strict=True):
            frame = self._add(bin_box.frame, layer=0)
            chips = {case: self._add(inset, layer=1) for case, inset in bin_box.chips.items()}
            self.fallen += [frame, *chips.values()] if bin_box.fallen else []
            self._every_chip += chips.items()
            for case, chip in chips.items():
                chip.setToolTip(f"<p>{escape(chip_phrase(held, case))}</p>")
                if copies[case] == 1:
                    self._chip_moves.append((chip, earlier.get(case, chip.pos()), chip.pos()))
        self.setSceneRect(self._add(Inset(figure.line, 0, 0), layer=2).boundingRect())
        self.setTransform(QTransform.fromScale(self._zoom, self._zoom))

    def _add(self, inset: Inset, layer: int) -> QGraphicsItem:
        item = drawing_item(inset)
        item.setZValue(layer)
        self.scene().addItem(item)
        return item

    def _start(self, *, animate: bool) -> None:
        """Move the chips; and then, once the beam has swung, fade the outcomes that did not occur."""
        duration = _MOVE_MILLISECONDS + (_BEAM_MILLISECONDS + _MOVE_MILLISECONDS if self.fallen else 0)
        self._animation.setDuration(duration)
        self._animation.setKeyValues([(0.0, 0.0), (1.0, float(duration))])
        self._show_moment(0 if animate else duration)
        if animate:
            self._animation.start()

    def _show_moment(self, milliseconds: float) -> None:
        arrived = 1 - (1 - min(1, milliseconds / _MOVE_MILLISECONDS)) ** 3
        for chip, origin, goal in self._chip_moves:
            chip.setPos(origin + (goal - origin) * arrived)
        gone = min(1, max(0, milliseconds - _MOVE_MILLISECONDS - _BEAM_MILLISECONDS) / _MOVE_MILLISECONDS)
        for item in self.fallen:
            item.setOpacity(1 - (1 - _FADED) * gone)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._room != self._drawn_in:
            self._draw(animate=False)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._room != self._drawn_in:
            self._draw(animate=False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self.mapToScene(event.position().toPoint())
        under = (case for case, chip in self._every_chip if chip.sceneBoundingRect().contains(point))
        self.pointed.emit(BallSet(ball for case in under for ball in case.fakes))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(BallSet())
