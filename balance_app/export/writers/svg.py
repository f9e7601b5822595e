"""SVG, with text kept as text so that it can be edited."""

from math import ceil
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from balance_app.drawing import palette
from balance_app.drawing.lettering import FAMILIES
from balance_app.drawing.shapes import Box, Drawing, Inset, Line, Text
from balance_app.export.formats import Format
from balance_app.export.options import Options
from balance_app.export.picture import picture
from balance_app.export.subject import Subject
from balance_app.search import Control
from balance_app.text.language import current_language


def write(subject: Subject, options: Options, control: Control) -> bytes:
    drawing = picture(subject, Format.SVG, options, control)
    width, height = ceil(drawing.width), ceil(drawing.height)
    svg = Element(
        "svg",
        _attributes(
            xmlns="http://www.w3.org/2000/svg",
            width=width,
            height=height,
            viewBox=f"0 0 {width} {height}",
            font_family=", ".join([*(f"'{family}'" for family in FAMILIES), "sans-serif"]),
            stroke_linecap="round",
            stroke_linejoin="round",
        ),
    )
    svg.set("xml:lang", current_language())
    SubElement(svg, "title").text = options.title or subject.title
    SubElement(svg, "rect", _attributes(width=width, height=height, fill=palette.PAPER))
    _add(svg, drawing, 0, 0, control)
    indent(svg, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(svg, "unicode")}\n'.encode()


def _add(parent: Element, drawing: Drawing, x: float, y: float, control: Control) -> None:
    """Offsets are worked into the coordinates, which leaves a flat file that is easy to edit."""
    for shape in drawing.shapes:
        control.tick()
        match shape:
            case Inset():
                assert shape.scale == 1, "Only pages are scaled."
                _add(parent, shape.drawing, x + shape.x, y + shape.y, control)
            case Box():
                place = _attributes(
                    x=x + shape.x, y=y + shape.y, width=shape.width, height=shape.height, rx=shape.radius
                )
                SubElement(parent, "rect", place | _ink(shape))
            case Line():
                points = " ".join(
                    f"{_number(x + across)},{_number(y + down)}" for across, down in shape.points
                )
                SubElement(parent, "polyline", _ink(shape), points=points)
            case Text():
                look = _attributes(
                    x=x + shape.x,
                    y=y + shape.baseline,
                    font_size=shape.font.size,
                    font_weight="bold" if shape.font.bold else None,
                    text_anchor=shape.anchor,
                    fill=shape.colour,
                )
                SubElement(parent, "text", look).text = shape.text


def _ink(shape: Box | Line) -> dict[str, str]:
    return _attributes(
        fill=shape.fill or "none",
        stroke=shape.stroke,
        stroke_width=shape.weight,
        stroke_dasharray=f"{4 * shape.weight:g} {3 * shape.weight:g}" if shape.dashed else None,
    )


def _attributes(**values: str | float | None) -> dict[str, str]:
    return {
        name.replace("_", "-"): value if isinstance(value, str) else _number(value)
        for name, value in values.items()
        if value is not None
    }


def _number(value: float) -> str:
    return f"{round(value, 1):g}"
