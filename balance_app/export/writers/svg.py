"""SVG, with text kept as text so that it can be edited."""

from math import ceil
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from balance_app.drawing import palette
from balance_app.drawing.lettering import FAMILIES
from balance_app.drawing.shapes import Box, Drawing, Gradient, Inset, Line, LinearGradient, Text
from balance_app.export.formats import Format
from balance_app.export.options import Options
from balance_app.export.picture import picture
from balance_app.export.subject import Subject
from balance_app.search import Control
from balance_app.text.wording import wording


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
    svg.set("xml:lang", wording().language)
    SubElement(svg, "title").text = options.title or subject.title
    SubElement(svg, "rect", _attributes(width=width, height=height, fill=palette.PAPER))
    gradients: dict[Gradient, str] = {}
    _add(svg, drawing, 0, 0, gradients, control)
    if gradients:
        svg.insert(1, _definitions(gradients))
    indent(svg, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(svg, "unicode")}\n'.encode()


def _add(
    parent: Element, drawing: Drawing, x: float, y: float, gradients: dict[Gradient, str], control: Control
) -> None:
    """Offsets are worked into the coordinates, which leaves a flat file that is easy to edit.

    Only what is scaled or turned becomes a group. `gradients` collects an id for each one that is used.
    """
    for shape in drawing.shapes:
        control.tick()
        match shape:
            case Inset(scale=1, degrees=0):
                _add(parent, shape.drawing, x + shape.x, y + shape.y, gradients, control)
            case Inset():
                origin = f"{_number(x + shape.x)} {_number(y + shape.y)}"
                transform = f"translate({origin}) scale({shape.scale:.4g}) rotate({shape.degrees:g})"
                _add(SubElement(parent, "g", transform=transform), shape.drawing, 0, 0, gradients, control)
            case Box():
                place = _attributes(
                    x=x + shape.x, y=y + shape.y, width=shape.width, height=shape.height, rx=shape.radius
                )
                SubElement(parent, "rect", place | _ink(shape, gradients))
            case Line():
                points = " ".join(
                    f"{_number(x + across)},{_number(y + down)}" for across, down in shape.points
                )
                SubElement(parent, "polyline", _ink(shape, gradients), points=points)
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


def _definitions(gradients: dict[Gradient, str]) -> Element:
    definitions = Element("defs")
    for gradient, name in gradients.items():
        if isinstance(gradient, LinearGradient):
            (x1, y1), (x2, y2) = gradient.start, gradient.end
            tag, shares = "linearGradient", {"x1": x1, "y1": y1, "x2": x2, "y2": y2}
        else:
            (cx, cy), (fx, fy) = gradient.centre, gradient.focus
            tag, shares = "radialGradient", {"cx": cx, "cy": cy, "r": gradient.radius, "fx": fx, "fy": fy}
        element = SubElement(definitions, tag, {key: f"{share:g}" for key, share in shares.items()}, id=name)
        for position, colour in gradient.stops:
            SubElement(element, "stop", _attributes(offset=f"{position:g}", stop_color=colour))
    return definitions


def _ink(shape: Box | Line, gradients: dict[Gradient, str]) -> dict[str, str]:
    fill = shape.fill or "none"
    if not isinstance(fill, str):
        fill = f"url(#{gradients.setdefault(fill, f'gradient{len(gradients) + 1}')})"
    return _attributes(
        fill=fill,
        stroke=shape.stroke,
        stroke_width=shape.weight if shape.stroke else None,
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
