"""The export's layout of a tree as a scene, with what only a window needs: knobs to fold, and two rings."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Generic

from PySide6.QtCore import QMarginsF, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem, QGraphicsScene

from balance_app.drawing import palette
from balance_app.drawing.outline import Entry
from balance_app.drawing.shapes import Box, Drawing, Inset, Line, Shape
from balance_app.drawing.tree_layout import TreeLayout
from balance_app.gui.balls.tree.fold_state import T
from balance_app.gui.common.drawing_items import drawing_item
from balance_app.gui.common.theme import colours
from balance_app.search import Control

MARGINS = QMarginsF(8, 8, 16, 8)

_KNOB = 13
_KNOB_REACH = 3


def _knob(*, folded: bool) -> Drawing:
    middle = _KNOB / 2
    shapes: list[Shape] = [
        Box(0, 0, _KNOB, _KNOB, palette.PAPER, palette.RULE, radius=middle),
        Line([(4, middle), (_KNOB - 4, middle)], palette.INK, 1.3),
    ]
    upright = [Line([(middle, 4), (middle, _KNOB - 4)], palette.INK, 1.3)] if folded else []
    return Drawing(_KNOB, _KNOB, [*shapes, *upright])


class TreeScene(QGraphicsScene, Generic[T]):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setBackgroundBrush(QColor(colours().surface))
        self.entries: Mapping[T, Entry] = {}
        self.cards: dict[T, QRectF] = {}
        self._drawn: dict[Hashable, tuple[Drawing, QGraphicsItem]] = {}
        self._branches: QGraphicsItem | None = None
        self.here_ring = self._ring(QPen(QColor(colours().accent), 3))
        self.focus_ring = self._ring(QPen(QColor(colours().text), 1.4, Qt.PenStyle.DashLine))

    def _ring(self, pen: QPen) -> QGraphicsPathItem:
        ring = self.addPath(QPainterPath(), pen)
        ring.setZValue(2)
        return ring

    def put_ring(self, ring: QGraphicsPathItem, node: T | None, gap: float) -> None:
        path = QPainterPath()
        if node in self.cards:
            radius = gap + (4 if node.place.weighing or not node.place.knowledge.solved else 12)
            path.addRoundedRect(self.cards[node].adjusted(-gap, -gap, gap, gap), radius, radius)
        ring.setPath(path)

    def lay_out(self, tops: Sequence[T], entries: Mapping[T, Entry]) -> None:
        """Show these trees. A card that has not changed is only moved, since making one is slow."""
        layout = TreeLayout([entries[top] for top in tops], Control())
        insets = {id(entry): inset for entry, inset in layout.cards}
        earlier, self._drawn, self.cards, self.entries = self._drawn, {}, {}, entries
        for node, entry in entries.items():
            inset = insets[id(entry)]
            self.cards[node] = QRectF(inset.x, inset.y, inset.drawing.width, inset.drawing.height)
            self._put((node.key, "card"), inset, earlier, layer=1)
            if node.place.weighing:
                area = self.knob(node)
                knob = Inset(_knob(folded=not entry.children), area.x(), area.y())
                self._put((node.key, "knob"), knob, earlier, layer=3)
        for item in filter(None, [self._branches, *(item for _drawing, item in earlier.values())]):
            self.removeItem(item)
        self._branches = drawing_item(Inset(Drawing(layout.width, layout.height, layout.branches), 0, 0))
        self.addItem(self._branches)
        self.setSceneRect(QRectF(0, 0, layout.width, layout.height) + MARGINS)

    def _put(
        self, key: Hashable, inset: Inset, earlier: dict[Hashable, tuple[Drawing, QGraphicsItem]], layer: int
    ) -> None:
        if key in earlier and earlier[key][0] == inset.drawing:
            _drawing, item = earlier.pop(key)
            item.setPos(inset.x, inset.y)
        else:
            item = drawing_item(inset)
            # So that painting skips the whole of a card that is out of view.
            item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemContainsChildrenInShape)
            item.setZValue(layer)
            self.addItem(item)
        self._drawn[key] = inset.drawing, item

    def knob(self, node: T) -> QRectF:
        card = self.cards[node]
        return QRectF(card.right() - 3, card.center().y() - _KNOB / 2, _KNOB, _KNOB)

    def knob_at(self, point: QPointF) -> T | None:
        forks = (node for node in self.cards if node.place.weighing)
        reach = QMarginsF() + _KNOB_REACH
        return next((node for node in forks if (self.knob(node) + reach).contains(point)), None)

    def card_at(self, point: QPointF) -> T | None:
        return next((node for node, card in self.cards.items() if card.contains(point)), None)
