"""Drawings on Qt's paint devices. This is the only part of export that needs Qt."""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from math import ceil, sqrt

from balance_app.drawing import palette
from balance_app.drawing.lettering import FAMILIES
from balance_app.drawing.shapes import Box, Drawing, Fill, Inset, Line, LinearGradient, Text
from balance_app.errors import UnsupportedError
from balance_app.export.options import Paper
from balance_app.search import Control
from balance_app.system_libraries import FOR_DRAWING, point_to_fonts

try:
    from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
    from PySide6.QtGui import (
        QBrush,
        QColor,
        QFont,
        QFontDatabase,
        QFontMetricsF,
        QGradient,
        QImage,
        QImageWriter,
        QLinearGradient,
        QPagedPaintDevice,
        QPageSize,
        QPainter,
        QPdfWriter,
        QPen,
        QRadialGradient,
    )
    from PySide6.QtWidgets import QApplication
except ImportError as error:
    raise UnsupportedError(
        "PNG and PDF are drawn by Qt, which could not be loaded: {cause}. Export as .svg instead, or install "
        "what is missing (on Debian or Ubuntu: {packages}).",
        cause=error,
        packages=" ".join(FOR_DRAWING.values()),
    ) from error

PAGE_SIZES = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}

_SHARPNESS = 2.0
_MOST_PIXELS = 24_000_000
_DOTS_PER_METRE = 96 / 0.0254
# Qt takes only whole pixel sizes, so text is set at one size and scaled.
_EM = 100


def image(drawing: Drawing, control: Control, scale: float = _SHARPNESS) -> QImage:
    _start_qt()
    scale = min(scale, sqrt(_MOST_PIXELS / (drawing.width * drawing.height)))
    canvas = QImage(ceil(drawing.width * scale), ceil(drawing.height * scale), QImage.Format.Format_RGB32)
    canvas.fill(QColor(palette.PAPER))
    with QPainter(canvas) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _paint(painter, drawing.scaled(scale), control)
    canvas.setDotsPerMeterX(round(_DOTS_PER_METRE * scale))
    canvas.setDotsPerMeterY(round(_DOTS_PER_METRE * scale))
    return canvas


def png(drawing: Drawing, control: Control) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    if not writer.write(image(drawing, control)):
        raise MemoryError(writer.errorString())
    return bytes(buffer.data().data())


def pdf(pages: Sequence[Drawing], paper: Paper, title: str, control: Control) -> bytes:
    _start_qt()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(96)
    writer.setPageSize(QPageSize(PAGE_SIZES[paper]))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator("Balance Lab")
    with QPainter(writer) as painter:
        paint_pages(painter, writer, pages, control)
    # Qt 6.8.0 leaves the Info dictionary unclosed. The repair is as long, so every offset stays true.
    return bytes(buffer.data().data()).replace(b"/Trapped /False\n2\n", b"/Trapped /False>>\n", 1)


def paint_pages(
    painter: QPainter, device: QPagedPaintDevice, pages: Sequence[Drawing], control: Control
) -> None:
    """Each page is fitted to the device's paper, which on a printer may be of any size."""
    for number, page in enumerate(pages):
        control.fraction = (1 + number / len(pages)) / 2
        if number:
            device.newPage()
        _paint(painter, page.scaled(min(device.width() / page.width, device.height() / page.height)), control)


@cache
def _start_qt() -> object:
    """Start Qt, unless it is running. The cache keeps the application alive.

    It is a `QApplication`, though none of this needs widgets: a process can never start a second.
    """
    point_to_fonts()
    # Only Linux may lack a display. Elsewhere the usual platform knows the fonts best.
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    application = QApplication.instance() or QApplication(["balance-app", *platform])
    if not QFontDatabase.families():
        raise UnsupportedError(
            "No font is installed, so text cannot be drawn. Install one, such as fonts-liberation, "
            "or export as .svg."
        )
    return application


def _paint(painter: QPainter, drawing: Drawing, control: Control) -> None:
    for shape in drawing.shapes:
        control.tick()
        painter.save()
        try:
            match shape:
                case Inset():
                    painter.translate(shape.x, shape.y)
                    painter.scale(shape.scale, shape.scale)
                    painter.rotate(shape.degrees)
                    _paint(painter, shape.drawing, control)
                case Box():
                    _set_ink(painter, shape)
                    painter.drawRoundedRect(QRectF(*shape[:4]), shape.radius, shape.radius)
                case Line():
                    _set_ink(painter, shape)
                    draw = painter.drawPolygon if shape.fill else painter.drawPolyline
                    draw([QPointF(*point) for point in shape.points])
                case Text():
                    _paint_text(painter, shape)
        finally:
            painter.restore()


def _set_ink(painter: QPainter, shape: Box | Line) -> None:
    painter.setPen(pen_for(shape))
    painter.setBrush(brush_for(shape.fill))


def pen_for(shape: Box | Line, colour: Callable[[str], QColor] = QColor) -> QPen:
    """The pen for a shape's stroke. The window passes a `colour` that follows its theme."""
    if shape.stroke is None:
        return QPen(Qt.PenStyle.NoPen)
    pen = QPen(colour(shape.stroke), shape.weight)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if shape.dashed:
        pen.setDashPattern([4, 3])
    return pen


def brush_for(fill: Fill | None, colour: Callable[[str], QColor] = QColor) -> QBrush:
    """The brush for a shape's fill. A flat fill goes through `colour`, and a gradient is left as it is."""
    if fill is None:
        return QBrush()
    if isinstance(fill, str):
        return QBrush(colour(fill))
    gradient = (
        QLinearGradient(*fill.start, *fill.end)
        if isinstance(fill, LinearGradient)
        else QRadialGradient(*fill.centre, fill.radius, *fill.focus)
    )
    gradient.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
    for position, shade in fill.stops:
        gradient.setColorAt(position, QColor(shade))
    return QBrush(gradient)


def _paint_text(painter: QPainter, text: Text) -> None:
    font = QFont(list(FAMILIES))
    font.setPixelSize(_EM)
    font.setBold(text.font.bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    scale = text.font.size / _EM
    natural = QFontMetricsF(font).horizontalAdvance(text.text) * scale
    # A font that is wider than the layout allowed for is narrowed to fit.
    width = min(natural, text.font.width(text.text))
    painter.translate(text.left(width), text.baseline)
    painter.scale(scale * width / natural if width < natural else scale, scale)
    painter.setFont(font)
    painter.setPen(QColor(text.colour))
    painter.drawText(QPointF(), text.text)
